[
  (block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)
  (lambda_expression) (switch_block)
] @scope

[(method_declaration type: (_) @type) (constructor_declaration) (lambda_expression)] @term.function
(_ parameters: [(formal_parameters [(formal_parameter) (spread_parameter)] @parameter) (inferred_parameters (_) @parameter) (identifier) @parameter]) @term
(lambda_expression body: (_) @returned)
(formal_parameter type: (_) @type name: (_) @pattern) @binding
(spread_parameter (_) @type . (variable_declarator name: (_) @pattern)) @binding.list @is.variadic
(type_parameter (type_identifier) @pattern (type_bound . (_) @type)?) @binding @is.type-parameter

(_ type: (_) @type declarator: (variable_declarator name: (_) @pattern value: (_)? @value) @binding)
(resource type: (_) @type name: (_) @pattern value: (_) @value) @binding
(enhanced_for_statement type: (_) @type name: (_) @pattern) @binding
((enhanced_for_statement type: (_) @_var value: (_) @value) @binding.element (#eq? @_var "var"))
(catch_formal_parameter (catch_type) @type name: (_) @pattern) @binding
(instanceof_expression right: (_) @type name: (_) @pattern) @binding
(type_pattern . (_) @type (identifier) @pattern) @binding
