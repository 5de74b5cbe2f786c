[(for_range_loop) (catch_clause) (template_declaration)] @scope

(optional_parameter_declaration type: (_) @type declarator: (_) @pattern) @binding @is.optional
[(reference_declarator (_) @pattern) (variadic_declarator (_) @pattern) (qualified_identifier name: (_) @pattern) @is.member] @binding
(structured_binding_declarator (_) @pattern) @binding.tuple
(declaration type: (placeholder_type_specifier) declarator: (init_declarator value: (_) @value) @binding)
(for_range_loop type: (_) @type declarator: (_) @pattern) @binding
(for_range_loop type: (placeholder_type_specifier) right: (_) @value) @binding.element
(alias_declaration name: (_) @pattern type: (_) @type) @binding @is.member
[
  (type_parameter_declaration (type_identifier) @pattern) (variadic_type_parameter_declaration (type_identifier) @pattern)
  (optional_type_parameter_declaration name: (_) @pattern)
] @binding @is.type-parameter
