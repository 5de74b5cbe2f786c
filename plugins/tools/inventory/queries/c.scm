(call_expression function: (identifier) @name arguments: (_) @arguments (#wanted?)) @call

(preproc_def name: (_) @name value: (_) @value) @variable
(function_definition
  declarator: [
    (function_declarator declarator: (_) @name parameters: (_) @parameters)
    (pointer_declarator (function_declarator declarator: (_) @name parameters: (_) @parameters))]) @function
(comment) @comment
