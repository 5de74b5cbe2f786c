(name) @reference
; A variable is local, unless it is a static property.
(variable_name) @reference.variable
(variable_name (name) @reference.variable)
(scoped_property_access_expression name: (variable_name (name) @reference.property))
[(namespace_use_declaration) (namespace_name) (declare_directive) (named_label_statement) (goto_statement)] @ignore
(argument name: (_) @ignore)
((class_constant_access_expression (name) @ignore .) (#eq? @ignore "class"))
[
  (named_type (_) @as.type) (base_clause (_) @as.type) (class_interface_clause (_) @as.type)
  (use_declaration (_) @as.type) (_ scope: (_) @as.type) (class_constant_access_expression . (_) @as.type)
]
(attribute . (_) @as.call)

[(function_call_expression function: (_) @callee) (object_creation_expression . (_) @callee)] @term.call
[
  (member_call_expression object: (_) @receiver name: (_) @name)
  (nullsafe_member_call_expression object: (_) @receiver name: (_) @name)
  (scoped_call_expression scope: (_) @receiver name: (_) @name) @is.path
] @term.call
(function_call_expression function: (name) @name) @term
(_ arguments: (arguments (_) @argument)) @term
[(member_access_expression object: (_) @receiver name: (_) @name) (nullsafe_member_access_expression object: (_) @receiver name: (_) @name)] @term.member
[
  (class_constant_access_expression . (_) @receiver (_) @name .) (qualified_name (namespace_name)? @receiver (name) @name .)
  (scoped_property_access_expression scope: (_) @receiver name: (variable_name (name) @name))
] @term.path
(namespace_name) @reference.module
([(variable_name) (relative_scope) (named_type) (name)] @term.self (#any-of? @term.self "$this" "self" "static"))
((relative_scope) @term.super (#eq? @term.super "parent"))
(subscript_expression . (_) @part) @term.element
[(union_type (_) @part) (conditional_expression body: (_)? @part alternative: (_) @part)] @term.either
(binary_expression left: (_) @part operator: "??" right: (_) @part) @term.either
(null) @term.either
(array_creation_expression) @term.list
[(string) (encapsed_string) (integer)] @term.literal
((primitive_type) @term.either (#any-of? @term.either "null" "false" "void"))
