[(function_item name: (_) @name) (function_signature_item name: (_) @name)] @definition.function
[(struct_item name: (_) @name) (union_item name: (_) @name)] @definition.struct
(enum_item name: (_) @name) @definition.enum @members.same
(enum_variant name: (_) @name) @definition.variant @members.same
(trait_item name: (_) @name) @definition.trait @members.same
[(type_item name: (_) @name) (associated_type name: (_) @name)] @definition.type
[(const_item name: (_) @name) (static_item name: (_) @name)] @definition.constant @is.item
(static_item (mutable_specifier)) @definition.variable
(field_declaration name: (_) @name) @definition.field
(mod_item name: (_) @name) @definition.module
(macro_definition name: (_) @name) @definition.macro

[(function_signature_item) (associated_type) (mod_item !body)] @definition @is.declaration
(_ bounds: (trait_bounds [(type_identifier) (scoped_type_identifier) (generic_type)] @base)) @definition
(_ (visibility_modifier) @is.internal) @definition
((_ (visibility_modifier) @is.exported) @definition (#eq? @is.exported "pub"))

(impl_item type: (_) @name) @scope.type
(impl_item trait: (_) @base) @scope.type @members.internal
[
  (generic_type type: (_) @name) (reference_type type: (_) @name) (pointer_type type: (_) @name)
  (scoped_type_identifier name: (_) @name) (dynamic_type trait: (_) @name)
] @declarator

; Most attributes give something else a way to reach the item. These do not.
((attribute_item (attribute . (_) @_name)) . (attribute_item)* . (_) @definition @is.decorated
  (#not-any-of? @_name "allow" "cfg" "cfg_attr" "cold" "default" "deny" "deprecated" "derive" "doc" "expect"
    "forbid" "inline" "macro_use" "must_use" "non_exhaustive" "path" "repr" "rustfmt::skip" "track_caller" "warn"))
((attribute_item (attribute) @_text) . (attribute_item)* . (_) @definition @is.test
  (#match? @_text "^(([a-z_]+::)*(test|bench|rstest|test_case)($|\\()|cfg\\((test\\)|all\\(test,))"))
((attribute_item (attribute . (_) @_name)) . (attribute_item)* . (macro_definition) @definition @is.exported
  (#eq? @_name "macro_export"))
((inner_attribute_item (attribute) @_text) @section.test (#eq? @_text "cfg(test)"))

; Crates wrap whole items in macros of their own, such as `cfg_unix! { pub fn … }`.
[(source_file (macro_invocation (token_tree) @embedded)) (declaration_list (macro_invocation (token_tree) @embedded))]
