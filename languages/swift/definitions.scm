(class_declaration declaration_kind: ["class" "actor"] name: (_) @name) @definition.class
(class_declaration declaration_kind: "struct" name: (_) @name) @definition.struct
(class_declaration declaration_kind: "enum" name: (_) @name) @definition.enum
(protocol_declaration name: (_) @name) @definition.interface @members.same
(enum_entry name: (simple_identifier) @name) @definition.variant
[(typealias_declaration "typealias" . (type_identifier) @name) (associatedtype_declaration "associatedtype" . (type_identifier) @name)] @definition.type
(_ (inheritance_specifier inherits_from: (_) @base)) @definition
((_ (inheritance_specifier) @_base) @definition @is.test (#match? @_base "TestCase$"))
(class_declaration declaration_kind: "extension" name: (_) @name) @scope.type
(class_declaration declaration_kind: "extension" (inheritance_specifier inherits_from: (_) @base)) @scope.type
(class_declaration declaration_kind: "extension" (modifiers (visibility_modifier "public"))) @scope.type @members.exported

(function_declaration "func" . _ @name) @definition.function
(protocol_function_declaration "func" . _ @name) @definition.method @is.declaration
[(init_declaration "init" @name) (deinit_declaration "deinit" @name) (subscript_declaration "subscript" @name)] @definition.method
[(lambda_literal) (computed_property) (willset_didset_block)] @scope.function

[
  (property_declaration name: (pattern bound_identifier: (_) @name))
  (protocol_property_declaration name: (pattern bound_identifier: (_) @name))
] @definition.variable
(source_file (property_declaration (value_binding_pattern "let") name: (pattern bound_identifier: (_))) @definition.constant)

(attribute) @decorator
(_ (modifiers [
  (visibility_modifier ["public" "open"] .) @is.exported
  (member_modifier "override") @is.override
])) @definition
((_ (modifiers (visibility_modifier) @is.private)) @definition (#any-of? @is.private "private" "fileprivate"))
((_ (modifiers (attribute) @_text)) @definition @is.test (#match? @_text "^@(Test|Suite)"))
((_ (modifiers (attribute) @_text)) @definition @is.decorated
  (#not-match? @_text "^@(available|discardableResult|inlinable|inline|usableFromInline|MainActor)"))
