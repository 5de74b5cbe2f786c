[(function_type) (constructor_type) (call_signature) (construct_signature)] @scope

[(function_signature) (method_signature) (abstract_method_signature) (function_type)] @term.function
(_ return_type: (_) @type) @term
(required_parameter pattern: (_) @pattern type: (_)? @type) @binding
(optional_parameter pattern: (_) @pattern type: (_)? @type) @binding @is.optional
(type_parameter name: (_) @pattern constraint: (_)? @type) @binding @is.type-parameter

(variable_declarator type: (_) @type) @binding
[
  (public_field_definition name: (_) @pattern type: (_)? @type value: (_)? @value)
  (property_signature name: (_) @pattern type: (_) @type)
  (type_alias_declaration name: (_) @pattern value: (_) @type)
] @binding @is.member
