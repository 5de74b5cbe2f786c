(call
  function: [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)]
  arguments: (argument_list) @arguments (#wanted?)) @call
(decorator (attribute object: (_) @receiver attribute: (_) @name) @call (#wanted?))
(subscript
  value: [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)]
  subscript: (_) @argument (#wanted?)) @call
(comparison_operator . (_) @argument . [(identifier) @name (attribute attribute: (_) @name)]
  (#eq? @name "environ")) @call

(assignment left: [(identifier) (attribute)] @name right: (_)? @value) @variable
(function_definition name: (_) @name parameters: (_) @parameters) @function
(class_definition name: (_) @name) @class
(for_statement left: (_) @name right: (_) @value) @loop
(comment) @comment
