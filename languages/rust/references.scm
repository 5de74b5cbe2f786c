[(identifier) (field_identifier) (shorthand_field_identifier)] @reference
(type_identifier) @reference.type
(scoped_identifier path: (identifier) @reference.module)
(scoped_type_identifier path: (identifier) @reference.module)
((scoped_identifier path: (identifier) @reference.type) (#match? @reference.type "^[A-Z]"))
(scoped_identifier path: [(crate) (self) (super)] @reference.variable)
(scoped_type_identifier path: [(crate) (self) (super)] @reference.variable)
[(token_tree (identifier) @reference.token) (token_repetition (identifier) @reference.token)]
(token_tree (string_literal (string_content) @text.format))
[
  (use_declaration) (extern_crate_declaration) (visibility_modifier) (inner_attribute_item)
  (lifetime) (label) (token_tree_pattern)
] @ignore
((attribute_item (attribute . (_) @_name)) @ignore
  (#any-of? @_name "allow" "cfg" "cfg_attr" "cold" "default" "deny" "deprecated" "doc" "expect" "forbid"
    "inline" "macro_use" "must_use" "non_exhaustive" "path" "repr" "rustfmt::skip" "track_caller" "warn"))

(call_expression function: (_) @callee) @term.call
(call_expression arguments: (arguments (_) @argument)) @term
(macro_invocation macro: (_) @name) @term.call
(attribute . (_) @as.call)
(field_expression value: (_) @receiver field: (field_identifier) @name) @term.member
[(scoped_identifier path: (_)? @receiver name: (_) @name) (scoped_type_identifier path: (_)? @receiver name: (_) @name)] @term.path
(struct_expression name: (_) @receiver body: (_ (field_initializer field: (_) @name) @term.member))
(generic_function function: (_) @inner) @term.same
([(identifier) (type_identifier)] @term.self (#eq? @term.self "Self"))
[(field_expression value: (self) @term.self) (arguments (self) @term.self) (block (self) @term.self) (let_declaration value: (self) @term.self)]
[
  (struct_expression name: (_) @part) (type_cast_expression type: (_) @part)
  (reference_expression value: (_) @part) (reference_type type: (_) @part) (pointer_type type: (_) @part)
  (qualified_type type: (_) @part) (abstract_type trait: (_) @part) (block (_) @part .)
] @term.same
(if_expression consequence: (_) @part alternative: (_)? @part) @term.either
(match_expression body: (match_block (match_arm value: (_) @part))) @term.either
[(return_expression) (continue_expression) (break_expression)] @term.either
(index_expression . (_) @part) @term.element
[(tuple_expression (_) @part) (tuple_type (_) @part) (ordered_field_declaration_list type: (_) @part)] @term.tuple
[(string_literal) (raw_string_literal) (integer_literal) (primitive_type) (range_expression)] @term.literal

[(generic_type type: (_) @inner) (generic_type_with_turbofish type: (_) @inner)] @term.generic
(generic_type type_arguments: (type_arguments [
  (type_identifier) (scoped_type_identifier) (generic_type) (reference_type) (dynamic_type) (abstract_type)
  (primitive_type) (tuple_type) (array_type) (unit_type) (type_binding)
] @part)) @term
(type_binding type: (_) @part) @term.same
(bounded_type . (_) @part) @term.same
(trait_bounds [(type_identifier) (scoped_type_identifier) (generic_type) (function_type)] @part) @term.either
[(array_type element: (_) @part) (array_expression . (_) @part)] @term.list
(function_type return_type: (_)? @type) @term.function
(function_type parameters: (parameters (_) @part)) @term
