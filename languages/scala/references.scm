(identifier) @reference
(type_identifier) @reference.type
[(package_identifier) (import_declaration)] @ignore
(arguments (assignment_expression left: (identifier) @ignore))
(annotation name: (_) @as.call)

[(call_expression function: (_) @callee) (instance_expression . (_) @callee)] @term.call
(_ arguments: [(arguments (_) @argument) (block) @argument]) @term
(infix_expression left: (_) @receiver operator: (identifier) @name right: (_) @argument) @term.call
(field_expression value: (_) @receiver field: (_) @name) @term.member
[(stable_type_identifier . (_) @receiver (_) @name .) (stable_identifier . (_) @receiver (_) @name .)] @term.member
((identifier) @term.self @reference.variable (#eq? @term.self "this"))
((identifier) @term.super @reference.variable (#eq? @term.super "super"))
[(generic_function function: (_) @inner) (ascription_expression (_) @part .) (block (_) @inner .) (indented_block (_) @part .)] @term.same
[(string) (interpolated_string_expression) (integer_literal)] @term.literal

(generic_type type: (_) @inner) @term.generic
(generic_type type_arguments: (type_arguments (_) @part)) @term
(repeated_parameter_type type: (_) @part) @term.list
(function_type return_type: (_) @type) @term.function
(function_type parameter_types: (parameter_types (_) @part)) @term
