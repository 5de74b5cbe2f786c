(identifier) @reference
(type_identifier) @reference.type
[(import_declaration) (package_declaration) (module_declaration) (break_statement) (continue_statement)] @ignore
[(element_value_pair key: (_) @ignore) (labeled_statement . (identifier) @ignore)]

(method_invocation object: (_)? @receiver name: (_) @name) @term.call
(object_creation_expression type: (_) @callee) @term.call
(_ arguments: (argument_list (_) @argument)) @term
[(annotation name: (_) @as.call) (marker_annotation name: (_) @as.call)]
(field_access object: (_) @receiver field: (_) @name) @term.member
(scoped_identifier scope: (_) @receiver name: (_) @name) @term.member
[(scoped_type_identifier . (_) @receiver (_) @name .) (method_reference . (_) @receiver (identifier) @name .)] @term.member
(this) @term.self
(super) @term.super
(field_access object: (_) @part field: (this)) @term.same
(cast_expression type: (_) @part) @term.same
(assignment_expression left: (_) @part) @term.same
(ternary_expression consequence: (_) @part alternative: (_) @part) @term.either
(null_literal) @term.either
(array_access array: (_) @part) @term.element
[(string_literal) (class_literal) (integral_type) (boolean_type) (floating_point_type) (void_type)] @term.literal

(generic_type . (_) @inner) @term.generic
(generic_type (type_arguments (_) @part)) @term
(annotated_type (_) @part .) @term.same
[(array_type element: (_) @part) (array_creation_expression type: (_) @part)] @term.list
((type_identifier) @_var @term.unknown (#eq? @_var "var"))
