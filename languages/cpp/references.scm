(namespace_identifier) @reference.type
[(using_declaration) (destructor_name) (nested_namespace_specifier)] @ignore
(function_definition !type declarator: (function_declarator declarator: (identifier) @as.call))

(new_expression type: (_) @callee) @term.call
(qualified_identifier scope: (_)? @receiver name: (_) @name) @term.path
((qualified_identifier scope: (_) @_scope name: (template_type) @part) @term.same (#eq? @_scope "std"))
(this) @term.self
[(template_function name: (_) @inner) (template_method name: (_) @inner)] @term.same
(template_type name: (_) @inner) @term.generic
(template_type arguments: (template_argument_list (_) @part)) @term
((call_expression function: [
  (template_function name: (_) @_name arguments: (template_argument_list . (_) @type))
  (qualified_identifier name: (template_function name: (_) @_name arguments: (template_argument_list . (_) @type)))
]) @term (#match? @_name "^(make_unique|make_shared|[a-z_]+_cast)$"))
(subscript_expression argument: (_) @part) @term.element
(placeholder_type_specifier) @term.unknown
