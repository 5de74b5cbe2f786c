[(block) (do_block) (lambda)] @scope

[(method) (singleton_method) (block) (do_block) (lambda)] @term.function
(_ parameters: (_ (_) @parameter)) @term
[(return (argument_list . (_) @returned)) (method body: (body_statement (_) @returned .)) (singleton_method body: (body_statement (_) @returned .))]
[
  (optional_parameter name: (_) @pattern) (keyword_parameter name: (_) @pattern) (splat_parameter name: (_) @pattern)
  (hash_splat_parameter name: (_) @pattern) (block_parameter name: (_) @pattern) (destructured_parameter (_) @pattern)
  (left_assignment_list (_) @pattern) (rest_assignment (_) @pattern) (exception_variable (_) @pattern)
] @binding.unknown

[(assignment left: (_) @pattern right: (_) @value) (operator_assignment left: (_) @pattern right: (_) @value)] @binding @is.assignment
(for pattern: (_) @pattern value: (_) @value) @binding.element
