[(identifier) (identifier_dollar_escaped)] @reference
(type_identifier) @reference.type
[(import_or_export) (part_directive) (part_of_directive) (label)] @ignore
(annotation name: (_) @as.call)

[(call_expression function: (_) @callee) (new_expression type: (_) @callee) (const_object_expression type: (_) @callee)] @term.call
(_ arguments: (arguments (_) @argument)) @term
(cascade . (_) @receiver (cascade_section . (cascade_call_expression property: (_) @name) @term.call))
(cascade . (_) @part) @term.same
[(member_expression object: _ @receiver property: (_) @name) (null_aware_member_expression object: _ @receiver property: (_) @name)] @term.member
"this" @term.self
"super" @term.super
(type_cast_expression (type_cast (_) @part)) @term.same
(index_expression object: _ @part) @term.element
(list_literal) @term.list
[(string_literal) (decimal_integer_literal)] @term.literal

(type . (type_identifier) @inner . (type_arguments (_) @part)) @term.generic
(type (type_identifier) @receiver . (type_identifier) @name) @term.member
