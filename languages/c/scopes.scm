[(for_statement) (if_statement) (while_statement) (parameter_list)] @scope
; Only a function with a body lets its parameters out of their list.
(function_definition declarator: [
  (function_declarator parameters: (_) @scope.none)
  (_ (function_declarator parameters: (_) @scope.none))
  (_ (_ (function_declarator parameters: (_) @scope.none)))
])

(function_definition type: (_)? @type) @term.function
(preproc_params (identifier) @pattern) @binding.unknown
[
  (declaration type: (_) @type declarator: (_) @pattern) (field_declaration type: (_) @type declarator: (_) @pattern)
  (parameter_declaration type: (_) @type declarator: (_) @pattern) (type_definition type: (_) @type declarator: (_) @pattern)
] @binding
[
  (pointer_declarator declarator: (_) @pattern) (array_declarator declarator: (_) @pattern)
  (init_declarator declarator: (_) @pattern) (parenthesized_declarator (_) @pattern .)
] @binding
(function_declarator declarator: (_) @pattern) @binding.result
(compound_statement (function_definition declarator: (function_declarator declarator: (_) @binding @is.member)))
