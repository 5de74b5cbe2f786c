[(block) (for_statement)] @scope

[(function_declaration) (function_definition)] @term.function
(_ parameters: (parameters (identifier) @parameter)) @term
(return_statement (expression_list . (_) @returned))

(variable_declaration (assignment_statement (variable_list (identifier) @pattern) (expression_list) @value) @binding.names)
(variable_declaration (variable_list (identifier) @pattern)) @binding.unknown
[(for_generic_clause (variable_list (_) @pattern)) (for_numeric_clause name: (_) @pattern)] @binding.unknown
[
  (chunk (assignment_statement (variable_list . (identifier) @pattern .) (expression_list) @value) @binding @is.member)
  (assignment_statement (variable_list . (dot_index_expression field: (_) @pattern) .) (expression_list) @value) @binding @is.member
  (field name: (identifier) @pattern value: (_) @value) @binding @is.member
]
