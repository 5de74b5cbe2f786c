[(identifier) (field_identifier)] @reference
(type_identifier) @reference.type
[(preproc_include) (attribute)] @ignore
; The grammar leaves a macro's body as text, though it may hold a function's only call.
(_ value: (preproc_arg) @text.code)
; A loop macro, `for_each(item) { … }`, reads as a function inside a function.
(compound_statement (function_definition declarator: (function_declarator declarator: (_) @as.call)))

(call_expression function: (_) @callee) @term.call
(call_expression arguments: (argument_list (_) @argument)) @term
(field_expression argument: (_) @receiver field: (_) @name) @term.member
[
  (cast_expression type: (_) @part) (type_descriptor type: (_) @part) (subscript_expression argument: (_) @part)
  (struct_specifier name: (_) @part) (union_specifier name: (_) @part) (enum_specifier name: (_) @part)
] @term.same
(conditional_expression consequence: (_) @part alternative: (_) @part) @term.either
[(string_literal) (primitive_type) (sized_type_specifier)] @term.literal
