(call_expression
  function: [(identifier) @name (selector_expression operand: (_) @receiver field: (_) @name)]
  arguments: (_) @arguments (#wanted?)) @call
(composite_literal
  type: (qualified_type package: (_) @receiver name: (_) @name) body: (_) @arguments (#wanted?)) @call
; A field's tag, such as `env:"PORT"`.
(field_declaration name: (_) @name tag: (_) @value) @field

(short_var_declaration left: (expression_list . (_) @name) right: (expression_list . (_) @value)) @variable
(assignment_statement left: (expression_list . (_) @name) right: (expression_list . (_) @value)) @variable
(var_spec name: (_) @name value: (_) @value) @variable
(const_spec name: (_) @name value: (_) @value) @variable
(function_declaration name: (_) @name parameters: (_) @parameters) @function
(method_declaration name: (_) @name parameters: (_) @parameters) @function
(func_literal parameters: (_) @parameters) @function
(for_statement (range_clause left: (expression_list (_) @name .) right: (_) @value)) @loop
(comment) @comment
