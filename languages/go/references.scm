[(identifier) (field_identifier)] @reference
(package_identifier) @reference.module
(type_identifier) @reference.type
[(package_clause) (import_spec)] @ignore
; A method's receiver is where it belongs, not a use that keeps the type alive.
(method_declaration receiver: (_) @ignore)
(field_declaration name: (_) @ignore)

(selector_expression operand: (_) @receiver field: (_) @name) @term.member
(qualified_type package: (_) @receiver name: (_) @name) @term.member
(composite_literal
  type: [(type_identifier) (qualified_type) (generic_type)] @receiver
  body: (literal_value (keyed_element key: (literal_element (identifier) @name) @term.member)))
(call_expression function: (_) @callee) @term.call
(call_expression arguments: (argument_list (_) @argument)) @term
; `f[T](x)` cannot be told from a conversion without knowing what `f` is.
(type_conversion_expression type: (_) @callee operand: (_) @argument) @term.call
(variadic_argument) @term.spread
[(composite_literal type: (_) @part) (type_assertion_expression type: (_) @part)] @term.same
(slice_expression operand: (_) @part) @term.same
(index_expression operand: (_) @part) @term.element
(unary_expression operator: "<-" operand: (_) @part) @term.element
[(interpreted_string_literal) (raw_string_literal) (int_literal) (float_literal)] @term.literal
(nil) @term.either

(generic_type type: (_) @inner) @term.generic
(generic_type type_arguments: (type_arguments (_) @part)) @term
[
  (slice_type element: (_) @part)
  (array_type element: (_) @part)
  (implicit_length_array_type element: (_) @part)
  (channel_type value: (_) @part)
] @term.list
(map_type key: (_) @part value: (_) @part) @term.map
[(struct_type) (interface_type)] @term.unknown
(expression_list (_) @part) @term.tuple
(_ result: (parameter_list (parameter_declaration type: (_) @part)) @term.tuple)
