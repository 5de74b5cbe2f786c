(type_identifier) @reference.type
(extends_clause value: (_) @as.type)
[(property_signature name: (_) @ignore) (index_signature name: (_) @ignore)]

(nested_type_identifier module: (_) @receiver name: (_) @name) @term.member
(nested_identifier object: (_) @receiver property: (_) @name) @term.member
(this_type) @term.self
[(as_expression (_) @part .) (satisfies_expression . (_) @part) (type_assertion . (_) @part)] @term.same
(instantiation_expression . (_) @inner) @term.same
(generic_type name: (_) @inner) @term.generic
(generic_type type_arguments: (type_arguments (_) @part)) @term
[(union_type (_) @part) (intersection_type (_) @part)] @term.either
(array_type (_) @part) @term.list
(tuple_type (_) @part) @term.tuple
(lookup_type . (_) @receiver (literal_type (string (string_fragment) @name @reference.variable))) @term.member
(object_type [(property_signature) (method_signature)] @part) @term.record
(object_type (index_signature type: (_) @part) .) @term.list
(object_type [(property_signature name: (_) @field type: (_) @part) (method_signature name: (_) @field)] @term.field)
((predefined_type) @term.literal (#not-any-of? @term.literal "any" "unknown" "object" "void" "never"))
((predefined_type) @term.either (#any-of? @term.either "void" "never"))
(index_type_query) @term.literal
