(simple_identifier) @reference
(type_identifier) @reference.type
[(import_declaration) (value_argument_label) (statement_label)] @ignore
(_ external_name: (_) @ignore)
(attribute (user_type) @as.call)

[(call_expression . (_) @callee) (constructor_expression constructed_type: (_) @callee)] @term.call
(call_expression (call_suffix [(value_arguments (_) @argument) (lambda_literal) @argument])) @term
(call_expression . (_) @part (call_suffix (value_arguments "["))) @term.element
(value_argument value: (_) @inner) @term.same
(navigation_expression . target: (_) @receiver suffix: (navigation_suffix suffix: (_) @name)) @term.member
; The type that `.name` belongs to is implied by its place.
(prefix_expression operation: "." target: (simple_identifier) @name) @term.member
(self_expression) @term.self
((type_identifier) @term.self (#eq? @term.self "Self"))
((simple_identifier) @term.self (#eq? @term.self "Self"))
(super_expression) @term.super
[(try_expression expr: (_) @inner) (await_expression expr: (_) @inner) (postfix_expression target: (_) @inner) (as_expression (_) @part .)] @term.same
[(nil_coalescing_expression (_) @part) (ternary_expression if_true: (_) @part if_false: (_) @part)] @term.either
[(array_type (_) @part) (array_literal . (_)? @part)] @term.list
[(dictionary_type (_) @part) (dictionary_literal . (_) @part . (_) @part)] @term.map
[(line_string_literal) (multi_line_string_literal) (integer_literal)] @term.literal

(user_type . (type_identifier) @inner . (type_arguments (_) @part)) @term.generic
(user_type (type_identifier) @receiver . (type_identifier) @name) @term.member
(function_type (_) @type .) @term.function
(function_type (tuple_type (_) @part)) @term
(tuple_type_item (_) @part .) @term.same
