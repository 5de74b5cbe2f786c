(identifier) @reference
(implicit_parameter) @reference
[(using_directive) (extern_alias_directive)] @ignore
[
  (namespace_declaration name: (_) @ignore) (file_scoped_namespace_declaration name: (_) @ignore)
  (argument name: (_) @ignore) (attribute_argument name: (_) @ignore) (labeled_statement . (_) @ignore)
]
[
  (_ type: (identifier) @reference.type) (_ returns: (identifier) @reference.type)
  (base_list (identifier) @reference.type) (type_argument_list (identifier) @reference.type)
  (as_expression right: (identifier) @reference.type) (is_expression right: (identifier) @reference.type)
]
[(_ type: (_) @as.type) (_ returns: (_) @as.type) (base_list) @as.type (explicit_interface_specifier) @as.type]
(attribute name: (_) @as.call)

[(invocation_expression function: (_) @callee) (object_creation_expression type: (_) @callee)] @term.call
(_ arguments: (argument_list (_) @argument)) @term
(argument (_) @inner .) @term.same
(member_access_expression expression: _ @receiver name: (_) @name) @term.member
(qualified_name qualifier: (_) @receiver name: (_) @name) @term.member
; In `a?.b().c`, the grammar puts `a` beside the whole of `.b().c`.
(conditional_access_expression condition: _ @receiver [
  (member_binding_expression name: (_) @name) @term.member
  (_ . (member_binding_expression name: (_) @name) @term.member)
  (_ . (_ . (member_binding_expression name: (_) @name) @term.member))
  (_ . (_ . (_ . (member_binding_expression name: (_) @name) @term.member)))
])
(conditional_access_expression (_) @part .) @term.same
(alias_qualified_name name: (_) @inner) @term.same
"this" @term.self
"base" @term.super
[(cast_expression type: (_) @part) (as_expression right: (_) @part) (default_expression type: (_) @part)] @term.same
(conditional_expression consequence: (_) @part alternative: (_) @part) @term.either
(binary_expression left: (_) @part operator: "??" right: (_) @part) @term.either
(null_literal) @term.either
(element_access_expression expression: (_) @part) @term.element
[(string_literal) (interpolated_string_expression) (verbatim_string_literal) (integer_literal) (typeof_expression)] @term.literal
((predefined_type) @term.literal (#not-eq? @term.literal "object"))
(implicit_type) @term.unknown

(generic_name . (_) @inner) @term.generic
(generic_name (type_argument_list (_) @part)) @term
(array_type type: (_) @part) @term.list
(array_creation_expression type: (_) @part) @term.same
