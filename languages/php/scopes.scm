[(anonymous_function) (arrow_function)] @scope

[(function_definition) (method_declaration) (anonymous_function) (arrow_function)] @term.function
(_ return_type: (_) @type) @term
(_ parameters: (formal_parameters (_) @parameter)) @term
(return_statement (_) @returned)
[(simple_parameter type: (_)? @type name: (_) @pattern) (property_promotion_parameter type: (_)? @type name: (_) @pattern)] @binding
(variadic_parameter type: (_)? @type name: (_) @pattern) @binding.list @is.variadic
(property_promotion_parameter name: (variable_name (name) @pattern) @binding)
(property_declaration type: (_) @type (property_element name: (variable_name (name) @pattern))) @binding @is.member

(assignment_expression left: (variable_name) @pattern right: (_) @value) @binding @is.assignment
(catch_clause type: (_) @type name: (_) @pattern) @binding
(foreach_statement . (_) @value . [(variable_name) @pattern (pair (_) @pattern .)]) @binding.element
