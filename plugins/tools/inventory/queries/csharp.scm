(invocation_expression
  function: [(identifier) @name (member_access_expression expression: (_) @receiver name: (_) @name)]
  arguments: (_) @arguments (#wanted?)) @call
(attribute name: (_) @name (attribute_argument_list)? @arguments (#wanted?)) @decorator

(variable_declarator name: (_) @name (_) @value .) @variable
(method_declaration name: (_) @name parameters: (_) @parameters) @function
(class_declaration name: (_) @name) @class
(comment) @comment
