(package_clause (package_identifier) @package)

(function_declaration name: (_) @name) @definition.function
(function_declaration !body) @definition @is.declaration
((function_declaration name: (_) @_name) @definition @is.test
  (#test-file?) (#match? @_name "^(Test|Benchmark|Example|Fuzz)"))
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @qualifier))
  name: (_) @name) @definition.method
(method_elem name: (_) @name) @definition.method @is.declaration
(func_literal) @scope.function

[(type_spec name: (_) @name) (type_alias name: (_) @name)] @definition.type
(type_spec type: (struct_type)) @definition.struct
(type_spec type: (interface_type)) @definition.interface
; What a struct or an interface embeds is a base.
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @base)))) @definition
(type_spec type: (interface_type (type_elem . (_) @base .))) @definition

(field_declaration name: (_) @name) @definition.field @is.in-type
(const_spec name: (identifier) @name) @definition.constant
(var_spec name: (identifier) @name) @definition.variable
