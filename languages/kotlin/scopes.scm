[(block) (for_statement) (catch_block) (when_expression)] @scope

[(function_declaration) (secondary_constructor) (anonymous_function) (lambda_literal)] @term.function
(function_declaration (function_value_parameters) . [(user_type) (nullable_type) (function_type)] @type) @term
(_ [(function_value_parameters (parameter) @parameter) (lambda_parameters (_) @parameter)]) @term
(function_body "=" (_) @returned)
[(parameter . (identifier) @pattern (_) @type .) (variable_declaration (identifier) @pattern . (_)? @type)] @binding
(class_parameter (identifier) @pattern . [(user_type) (nullable_type) (function_type)] @type) @binding
(type_parameter (identifier) @pattern (user_type)? @type) @binding @is.type-parameter

(property_declaration [(variable_declaration) (multi_variable_declaration)] @pattern) @binding
(property_declaration "=" . (_) @value) @binding
(property_declaration (property_delegate (call_expression (annotated_lambda (lambda_literal (_) @value .))))) @binding
(multi_variable_declaration (_) @pattern) @binding.unknown
(for_statement [(variable_declaration) (multi_variable_declaration)] @pattern "in" . (_) @value) @binding.element
(catch_block (identifier) @pattern . (_) @type) @binding
(type_alias type: (_) @pattern (_) @type .) @binding @is.member
