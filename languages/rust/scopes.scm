[(block) (match_arm) (if_expression) (while_expression) (for_expression) (closure_expression)] @scope

[(function_item return_type: (_)? @type) (function_signature_item return_type: (_)? @type) (closure_expression return_type: (_)? @type)] @term.function
(_ parameters: [(parameters (parameter) @parameter) (closure_parameters (_) @parameter)]) @term
(closure_expression body: (_) @returned)
(parameter pattern: (_) @pattern type: (_) @type) @binding
(type_parameter name: (_) @pattern bounds: (_)? @type) @binding @is.type-parameter
(const_parameter name: (_) @pattern) @binding
(where_predicate left: (type_identifier) @name bounds: (_) @type) @binding.bounded

[
  (field_declaration name: (_) @pattern type: (_) @type) (type_item name: (_) @pattern type: (_) @type)
  (const_item name: (_) @pattern type: (_) @type) (static_item name: (_) @pattern type: (_) @type)
  (enum_variant name: (_) @pattern body: (ordered_field_declaration_list) @type)
] @binding @is.member

(let_declaration pattern: (_) @pattern type: (_)? @type value: (_)? @value) @binding
(let_condition pattern: (_) @pattern value: (_) @value) @binding
(for_expression pattern: (_) @pattern value: (_) @value) @binding.element
(match_expression value: (_) @value body: (match_block (match_arm pattern: (match_pattern . (_) @pattern) @binding)))

[(mut_pattern (_) @pattern .) (ref_pattern (_) @pattern) (reference_pattern (_) @pattern .) (or_pattern (_) @pattern) (captured_pattern (_) @pattern)] @binding
(slice_pattern (_) @pattern) @binding.element
(tuple_pattern [(_) "_"] @pattern) @binding.tuple
(tuple_struct_pattern type: (_) [(_) "_"] @pattern) @binding.tuple
((tuple_struct_pattern type: (_) @type) @binding (#not-any-of? @type "Some" "Ok"))
((tuple_struct_pattern type: (_) @_wrapper) @binding.whole (#any-of? @_wrapper "Some" "Ok"))
(struct_pattern type: (_) @type (field_pattern name: (_) @field pattern: (_) @pattern) @binding.field)
(struct_pattern type: (_) @type (field_pattern name: (shorthand_field_identifier) @pattern) @binding.field)
; In a pattern only the case of a name tells a constant or a variant from a new variable.
((identifier) @binding @is.member (#match? @binding "^[A-Z]"))
