(call_expression
  [(identifier) @name (navigation_expression . (_) @receiver (identifier) @name .)]
  (value_arguments) @arguments (#wanted?)) @call
(annotation (constructor_invocation (user_type) @name (value_arguments) @arguments) (#wanted?)) @decorator
(annotation (user_type) @name (#wanted?)) @decorator

(property_declaration (variable_declaration (identifier) @name) (string_literal) @value) @variable
(function_declaration name: (_) @name (function_value_parameters) @parameters) @function
(class_declaration name: (_) @name) @class
[(line_comment) (block_comment)] @comment
