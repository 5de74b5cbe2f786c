(namespace_declaration name: (_) @name) @definition.module @is.internal @members.internal
(file_scoped_namespace_declaration name: (_) @name) @definition.module @is.internal @is.open-ended @members.internal
(compilation_unit) @scope.module @members.internal

[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @definition.class
(struct_declaration name: (_) @name) @definition.struct
(interface_declaration name: (_) @name) @definition.interface @members.exported
(enum_declaration name: (_) @name) @definition.enum @members.exported
(enum_member_declaration name: (_) @name) @definition.variant
(delegate_declaration name: (_) @name) @definition.type
(_ (base_list [(identifier) (generic_name) (qualified_name)] @base)) @definition
(_ (base_list (primary_constructor_base_type . (_) @base))) @definition

[(method_declaration name: (_) @name) (constructor_declaration name: (_) @name) (destructor_declaration name: (_) @name)] @definition.method
(method_declaration !body) @definition @is.declaration
((method_declaration parameters: (parameter_list . (parameter type: (_) @owner) @_first)) @definition @is.extension
  (#match? @_first "^(\\[.*\\] *)?this "))
(local_function_statement name: (_) @name) @definition.function

[(property_declaration name: (_) @name) (event_declaration name: (_) @name)] @definition.field
(record_declaration (parameter_list (parameter name: (_) @name) @definition.field @is.exported))
(variable_declarator name: (_) @name) @declarator
[
  (field_declaration (variable_declaration (variable_declarator) @name))
  (event_field_declaration (variable_declaration (variable_declarator) @name))
] @definition.field @is.listed
((field_declaration (modifier) @_word) @definition.constant (#eq? @_word "const"))

(attribute_list) @decorator
(_ (attribute_list)) @definition @is.decorated
((_ (attribute_list (attribute name: (_) @_name))) @definition @is.test
  (#any-of? @_name "Fact" "Theory" "Test" "TestCase" "TestMethod" "TestFixture" "TestClass"))
((_ (modifier) @is.private) @definition (#any-of? @is.private "private" "file"))
((_ (modifier) @is.internal) @definition (#eq? @is.internal "internal"))
((_ (modifier) @is.exported) @definition (#any-of? @is.exported "public" "protected"))
((_ (modifier) @is.override) @definition (#eq? @is.override "override"))
(_ (explicit_interface_specifier)) @definition @is.override
