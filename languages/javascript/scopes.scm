[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope

[
  (function_declaration) (generator_function_declaration) (function_expression) (generator_function)
  (arrow_function) (method_definition)
] @term.function
[(_ parameters: (formal_parameters (_) @parameter)) (arrow_function parameter: (_) @parameter)] @term
(return_statement (_) @returned)
((arrow_function body: (_) @returned) (#not-match? @returned "^\\{"))

(variable_declarator name: (_) @pattern value: (_)? @value) @binding @is.hoisted
(for_in_statement left: (_) @pattern operator: "of" right: (_) @value) @binding.element
(for_in_statement left: (_) @pattern operator: "in") @binding.unknown
(catch_clause parameter: (_) @pattern) @binding.unknown
[
  (field_definition property: (_) @pattern value: (_) @value)
  (pair key: (_) @pattern value: (_) @value)
  (assignment_expression left: (member_expression property: (_) @pattern) right: (_) @value)
] @binding @is.member

[(assignment_pattern left: (_) @pattern) (rest_pattern (_) @pattern)] @binding
(array_pattern (_) @pattern) @binding.tuple
(object_pattern (_) @pattern) @binding.fields
(pair_pattern key: (_) @field value: (_) @pattern) @binding.field
(object_assignment_pattern left: (_) @pattern) @binding.field
(if_statement
  condition: (_ (binary_expression left: (identifier) @name operator: "instanceof" right: (_) @type))
  consequence: (statement_block) @binding.narrowed)
