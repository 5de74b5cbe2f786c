[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope

[(function_definition return_type: (_)? @type) (lambda)] @term.function
(_ parameters: [(parameters (_) @parameter) (lambda_parameters (_) @parameter)]) @term
[(return_statement (_) @returned) (yield (_) @returned) (lambda body: (_) @returned)]
(typed_parameter . (_) @pattern type: (_) @type) @binding
(typed_default_parameter name: (_) @pattern type: (_) @type) @binding @is.optional
(default_parameter name: (_) @pattern) @binding @is.optional
[(list_splat_pattern (_) @pattern) (dictionary_splat_pattern (_) @pattern)] @binding.list @is.variadic

(assignment left: (_) @pattern type: (_)? @type right: (_)? @value) @binding @is.assignment
(assignment left: (attribute attribute: (_) @pattern) @binding @is.member)
(named_expression name: (_) @pattern value: (_) @value) @binding @is.assignment
(for_statement left: (_) @pattern right: (_) @value) @binding.element
(for_in_clause left: (_) @pattern right: (_) @value) @binding.element @is.hoisted
(as_pattern . (_) @value alias: (as_pattern_target (_) @pattern)) @binding
[(pattern_list (_) @pattern) (tuple_pattern (_) @pattern) (list_pattern (_) @pattern)] @binding.tuple
(type_alias_statement left: (type (identifier) @pattern) right: (_) @type) @binding @is.member
