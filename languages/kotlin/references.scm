(identifier) @reference
(user_type (identifier) @reference.type)
[(package_header) (import) (label)] @ignore
(value_argument . (identifier) @ignore "=")
(annotation (user_type) @as.call)

(call_expression . (_) @callee) @term.call
(call_expression [(value_arguments (_) @argument) (annotated_lambda) @argument]) @term
(constructor_invocation (user_type) @callee) @term.call
(infix_expression . (_) @receiver . (identifier) @name . (_) @argument) @term.call
(value_argument (_) @inner .) @term.same
(navigation_expression . (_) @receiver (identifier) @name .) @term.member
(callable_reference . (_) @receiver . (identifier) @name) @term.member
(this_expression) @term.self
(super_expression) @term.super
(as_expression right: (_) @part) @term.same
(binary_expression left: (_) @part operator: "?:" right: (_) @part) @term.either
((identifier) @ignore @term.either (#any-of? @ignore "null" "true" "false"))
[(return_expression) (throw_expression)] @term.either
(index_expression . (_) @part) @term.element
[(string_literal) (multiline_string_literal) (number_literal)] @term.literal
; The grammar can read `Box<T>(x)` as two comparisons.
((binary_expression left: (binary_expression left: (_) @callee operator: "<" right: (identifier) @_type) operator: ">" right: (parenthesized_expression))
  @term.call (#match? @_type "^[A-Z][a-z]"))

(user_type . (identifier) @inner . (type_arguments (_) @part)) @term.generic
(user_type (identifier) @receiver . (identifier) @name) @term.member
(function_type (_) @type .) @term.function
(function_type (function_type_parameters (_) @part)) @term
(parameter (_) @part .) @term.same
