[(statements) (if_statement) (for_statement) (while_statement) (switch_entry) (catch_block)] @scope

[(function_declaration) (protocol_function_declaration) (init_declaration) (lambda_literal)] @term.function
(_ "->" . (_) @type) @term
(_ [(parameter) @parameter (lambda_function_type (lambda_function_type_parameters (_) @parameter))]) @term
[(parameter name: (simple_identifier) @pattern (_) @type .) (lambda_parameter name: (simple_identifier) @pattern (_)? @type .)] @binding
(type_parameter . (type_identifier) @pattern (user_type)? @type) @binding @is.type-parameter

[
  (property_declaration name: (_) @pattern (type_annotation)? @type value: (_)? @value)
  (protocol_property_declaration name: (_) @pattern (type_annotation) @type)
] @binding
(pattern bound_identifier: (_) @pattern) @binding
[
  (if_statement bound_identifier: (_) @pattern @binding . "=" . (_) @value)
  (guard_statement bound_identifier: (_) @pattern @binding . "=" . (_) @value)
  (while_statement bound_identifier: (_) @pattern @binding . "=" . (_) @value)
]
(for_statement item: (_) @pattern collection: (_) @value) @binding.element
(typealias_declaration "typealias" . (type_identifier) @pattern (_) @type .) @binding @is.member
