(block) @scope

(function_declaration type: (_) @type) @term.function
(function_declaration (parameters (parameter) @parameter)) @term
(parameter name: (_) @pattern type: (_) @type) @binding
(container_field name: (_) @pattern type: (_) @type) @binding @is.member
(variable_declaration ["const" "var"] . (identifier) @pattern type: (_)? @type "=" (_) @value) @binding
