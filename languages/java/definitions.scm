(package_declaration [(identifier) (scoped_identifier)] @package)

[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @definition.class
[(interface_declaration name: (_) @name) (annotation_type_declaration name: (_) @name)] @definition.interface @members.exported
(enum_declaration name: (_) @name) @definition.enum
(enum_constant name: (_) @name) @definition.variant @is.exported
(object_creation_expression type: (_) @base (class_body) @definition.class @is.anonymous)
(_ [
  (superclass (_) @base)
  (super_interfaces (type_list (_) @base))
  (extends_interfaces (type_list (_) @base))
]) @definition

[
  (method_declaration name: (_) @name) (constructor_declaration name: (_) @name)
  (compact_constructor_declaration name: (_) @name) (annotation_type_element_declaration name: (_) @name)
] @definition.method
[(method_declaration !body) (annotation_type_element_declaration)] @definition @is.declaration

(variable_declarator name: (_) @name) @declarator
(field_declaration declarator: (_) @name) @definition.field @is.listed
(field_declaration (modifiers "static" "final")) @definition.constant
(constant_declaration declarator: (_) @name) @definition.constant @is.listed
(record_declaration parameters: (formal_parameters (formal_parameter name: (_) @name) @definition.field))

[(annotation) (marker_annotation)] @decorator
(_ (modifiers [["public" "protected"] @is.exported "private" @is.private])) @definition
((_ (modifiers (_ name: (_) @_name))) @definition @is.override (#eq? @_name "Override"))
((_ (modifiers (_ name: (_) @_name))) @definition @is.test (#match? @_name "Test$"))
((_ (modifiers (_ name: (_) @_name))) @definition @is.decorated
  (#not-any-of? @_name "Override" "Deprecated" "SuppressWarnings" "SafeVarargs" "Nullable" "NonNull"))
