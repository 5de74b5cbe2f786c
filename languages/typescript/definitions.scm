(function_signature name: (_) @name) @definition.function @is.declaration
(abstract_class_declaration name: (_) @name) @definition.class @members.exported
(interface_declaration name: (_) @name) @definition.interface @members.exported
(type_alias_declaration name: (_) @name) @definition.type @members.exported
(enum_declaration name: (_) @name) @definition.enum @members.exported
(enum_body [(property_identifier) @name (enum_assignment name: (_) @name)] @definition.variant)
[(internal_module name: (_) @name) (module name: (_) @name)] @definition.module
(_ [
  (class_heritage [(extends_clause value: (_) @base) (implements_clause (_) @base)])
  (extends_type_clause (_) @base)
]) @definition

[(method_signature name: (_) @name) (abstract_method_signature name: (_) @name)] @definition.method @is.declaration
(public_field_definition name: [(property_identifier) (private_property_identifier) (string)] @name) @definition.field
(public_field_definition name: (property_identifier) value: [(arrow_function) (function_expression)]) @definition.method
(property_signature name: [(property_identifier) (string)] @name) @definition.field @is.in-type
[
  (required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name)
  (optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name)
] @definition.field @is.exported
; Fields are declared, so assigning one defines nothing.
(assignment_expression
  left: (member_expression object: (this))
  right: [(new_expression) (identifier) (call_expression) (array) (object)]) @definition.none

((_ (accessibility_modifier) @is.private) @definition (#eq? @is.private "private"))
(_ (override_modifier)) @definition @is.override
(export_statement declaration: (ambient_declaration [(_) @definition @is.exported (_ (variable_declarator) @definition @is.exported)]))
