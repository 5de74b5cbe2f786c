(identifier) @reference
(field name: (identifier) @ignore)
(function_declaration name: (_) @ignore)

(function_call name: (_) @callee) @term.call
(function_call arguments: (arguments (_) @argument)) @term
((function_call name: (identifier) @_function arguments: (arguments . (string) @field)) @term.import
  (#eq? @_function "require"))
((function_call name: (identifier) @_function arguments: (arguments . (_) . (_) @type)) @term
  (#eq? @_function "setmetatable"))
[(dot_index_expression table: (_) @receiver field: (_) @name) (method_index_expression table: (_) @receiver method: (_) @name)] @term.member
((identifier) @term.self (#eq? @term.self "self"))
(binary_expression left: (_) @part operator: "or" right: (_) @part) @term.either
(nil) @term.either
(expression_list (_) @part) @term.tuple
(table_constructor (field name: (identifier)) @part) @term.record
(field name: (identifier) @field value: (_) @part) @term.field
[(string) (number)] @term.literal
