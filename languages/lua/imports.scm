((function_call name: (identifier) @_function arguments: (arguments . (string) @module)) @import
  (#eq? @_function "require"))
((assignment_statement (variable_list . (identifier) @alias .) (expression_list . [
  (function_call name: (identifier) @_function arguments: (arguments . (string) @module))
  (dot_index_expression table: (function_call name: (identifier) @_function arguments: (arguments . (string) @module)) field: (_) @name)
] .)) @import (#eq? @_function "require"))
((assignment_statement (expression_list . [
  (function_call name: (identifier) @_function) (dot_index_expression table: (function_call name: (identifier) @_function))
] .)) @definition.none (#eq? @_function "require"))

(chunk (return_statement (expression_list . (_) @value)) @export)
