[(block) (indented_block) (for_expression) (case_clause)] @scope

[(function_definition return_type: (_)? @type) (function_declaration return_type: (_)? @type) (lambda_expression)] @term.function
(_ parameters: [(parameters (_) @parameter) (bindings (_) @parameter) (identifier) @parameter]) @term
(function_definition body: (_) @returned)
[(parameter name: (_) @pattern type: (_) @type) (class_parameter name: (_) @pattern type: (_) @type) (binding name: (_) @pattern type: (_)? @type)] @binding
(type_parameters name: (_) @pattern @binding @is.type-parameter . bound: (upper_bound)? @type)

[
  (val_definition pattern: (_) @pattern type: (_)? @type value: (_) @value)
  (var_definition pattern: (_) @pattern type: (_)? @type value: (_) @value)
  (val_declaration name: (_) @pattern type: (_) @type) (var_declaration name: (_) @pattern type: (_) @type)
  (typed_pattern pattern: (_) @pattern type: (_) @type)
] @binding
(type_definition name: (_) @pattern type: (_) @type) @binding @is.member
(enumerator . (_) @pattern "<-" (_) @value) @binding.element
(enumerator . (_) @pattern "=" (_) @value) @binding
(tuple_pattern (_) @pattern) @binding.tuple
([(case_class_pattern pattern: (identifier) @pattern) (case_clause pattern: (identifier) @pattern)] @binding.unknown
  (#match? @pattern "^[a-z]"))
