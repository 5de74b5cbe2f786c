[(block) (for_statement) (try_statement)] @scope

[(function_declaration) (method_declaration) (getter_declaration) (local_function_declaration) (function_expression) (declaration [(function_signature) (getter_signature)])] @term.function
(_ [(_ return_type: (_) @type) (method_signature (_ return_type: (_) @type))]) @term
(function_expression parameters: (formal_parameter_list (formal_parameter) @parameter)) @term
(formal_parameter (type)? @type (identifier) @pattern .) @binding
(type_parameter name: (_) @pattern bound: (_)? @type) @binding @is.type-parameter

(initialized_variable_declaration (type)? @type name: (_) @pattern value: (_)? @value) @binding
(_ (type)? @type (_ [(initialized_identifier name: (_) @pattern value: (_)? @value) (static_final_declaration name: (_) @pattern value: (_)? @value)] @binding))
(for_statement name: (_) @pattern value: (_) @value) @binding.element
(type_alias (type_identifier) @pattern (type) @type) @binding @is.member
