[
  (block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
  (expression_case) (type_case) (default_case) (communication_case) (function_type)
] @scope

[
  (function_declaration result: (_)? @type) (method_declaration result: (_)? @type)
  (method_elem result: (_)? @type) (func_literal result: (_)? @type) (function_type result: (_)? @type)
] @term.function
(_ parameters: (parameter_list (_) @parameter)) @term
(parameter_declaration name: (_)? @pattern type: (_) @type) @binding @is.listed
(variadic_parameter_declaration name: (_)? @pattern type: (_) @type) @binding.list @is.variadic
(type_parameter_declaration name: (_) @pattern type: (_) @type) @binding @is.type-parameter

[(type_spec name: (_) @pattern type: (_) @type) (type_alias name: (_) @pattern type: (_) @type)] @binding @is.member
(field_declaration name: (_) @pattern type: (_) @type) @binding @is.member
[(var_spec name: (_) @pattern type: (_) @type) (const_spec name: (_) @pattern type: (_) @type)] @binding
[(var_spec !type name: (_) @pattern value: (_) @value) (const_spec !type name: (_) @pattern value: (_)? @value)] @binding.names
(short_var_declaration left: (expression_list (_) @pattern) right: (_) @value) @binding.names
(receive_statement left: (expression_list (_) @pattern) right: (_) @value) @binding.names
(range_clause left: (expression_list (_) @pattern) right: (_) @value) @binding.entries
; Within a case of one type, the variable has that type.
(type_switch_statement alias: (expression_list (_) @pattern) @binding.unknown)
(type_switch_statement alias: (expression_list (_) @name) (type_case . type: (_) @type . (statement_list)) @binding.narrowed)
