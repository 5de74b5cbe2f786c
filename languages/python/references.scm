(identifier) @reference
[(import_statement) (import_from_statement) (future_import_statement) (global_statement) (nonlocal_statement)] @ignore
[(keyword_argument name: (_) @ignore) (keyword_pattern . (identifier) @ignore)]
(type) @as.type
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @as.type))
(decorator (_) @as.call)

(call function: (_) @callee) @term.call
(call arguments: (argument_list (_) @argument)) @term
(attribute object: (_) @receiver attribute: (_) @name) @term.member
((identifier) @term.self (#any-of? @term.self "self" "cls" "Self"))
((call function: (identifier) @_name) @term.super (#eq? @_name "super"))
(subscript value: (_) @part) @term.element
(class_definition superclasses: (argument_list (subscript) @term.generic))
(class_definition superclasses: (argument_list (subscript subscript: (_) @part) @term))
[(conditional_expression . (_) @part (_) @part .) (boolean_operator (_) @part) (union_type (_) @part)] @term.either
(binary_operator left: (_) @part operator: "|" right: (_) @part) @term.either
(none) @term.either
[(list . (_)? @part) (set . (_) @part) (list_comprehension body: (_) @part) (generator_expression body: (_) @part)] @term.list
[(dictionary) (dictionary_comprehension)] @term.map
[(tuple (_) @part) (expression_list (_) @part)] @term.tuple
[(string) (concatenated_string) (integer) (float) (not_operator)] @term.literal
[(list_splat) (dictionary_splat)] @term.spread
[(assignment right: (_) @part) (named_expression value: (_) @part)] @term.same

(generic_type . (_) @inner) @term.generic
(generic_type (type_parameter (_) @part)) @term
(type (subscript) @term.generic)
(type (subscript subscript: (_) @part) @term)
(member_type . (_) @receiver (identifier) @name .) @term.member
; A type in quotes names one that is defined later.
(type (string (string_content) @reference.variable @part) @term.same)
