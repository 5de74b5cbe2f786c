[
  (block) (for_statement) (foreach_statement) (catch_clause) (using_statement) (lambda_expression)
  (anonymous_method_expression) (switch_section) (switch_expression_arm)
] @scope

[
  (method_declaration returns: (_) @type) (local_function_statement type: (_) @type)
  (constructor_declaration) (lambda_expression)
] @term.function
(_ parameters: [(parameter_list (parameter) @parameter) (implicit_parameter) @parameter]) @term
(lambda_expression body: (_) @returned)
(parameter type: (_)? @type name: (_) @pattern) @binding
(parameter "=") @binding @is.optional
((parameter) @binding @is.variadic (#match? @binding "^params "))
(parameter_list type: (_) @type name: (_) @pattern @binding @is.variadic)
(_ parameters: (parameter_list name: (_) @parameter)) @term
(type_parameter name: (_) @pattern) @binding @is.type-parameter
(type_parameter_constraints_clause . (_) @name (type_parameter_constraint type: (_) @type)) @binding.bounded

(property_declaration type: (_) @type name: (_) @pattern) @binding @is.member
(variable_declaration type: (_) @type (variable_declarator name: (_) @pattern) @binding)
(variable_declarator "=" (_) @value) @binding
(foreach_statement type: (_) @type left: (_) @pattern) @binding
(foreach_statement type: (implicit_type) right: (_) @value) @binding.element
[
  (catch_declaration type: (_) @type name: (_) @pattern) (declaration_pattern type: (_) @type name: (_) @pattern)
  (declaration_expression type: (_) @type name: (_) @pattern)
] @binding
