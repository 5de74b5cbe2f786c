[
  (dot_index_expression table: (_) @qualifier field: (_) @name)
  (method_index_expression table: (_) @qualifier method: (_) @name)
] @declarator

(function_declaration name: (_) @name) @definition.function
(function_declaration "local") @definition @is.private
(function_definition) @scope.function
(field name: (identifier) @name value: (function_definition)) @definition.method

(variable_declaration (assignment_statement (variable_list (identifier) @name)) @definition.variable @is.private @is.constant-if-upper-case)
(chunk (assignment_statement (variable_list . (identifier) @name .)) @definition.variable @is.constant-if-upper-case)
(assignment_statement
  (variable_list . [(identifier) (dot_index_expression)] @name .)
  (expression_list . (function_definition) .)) @definition.function

((function_call name: (identifier) @_function arguments: (arguments . (string) @name (function_definition)))
  @definition.function @is.test (#any-of? @_function "it" "test"))
