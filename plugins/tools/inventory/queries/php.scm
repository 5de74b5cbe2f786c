(function_call_expression function: (_) @name arguments: (_) @arguments (#wanted?)) @call
(scoped_call_expression scope: (_) @receiver name: (_) @name arguments: (_) @arguments (#wanted?)) @call
(member_call_expression object: (_) @receiver name: (_) @name arguments: (_) @arguments (#wanted?)) @call
(subscript_expression . (variable_name) @name . (_) @argument (#wanted?)) @call

(assignment_expression left: (variable_name) @name right: (_) @value) @variable
(const_element . (name) @name . (_) @value) @variable
(function_definition name: (_) @name parameters: (_) @parameters) @function
(method_declaration name: (_) @name parameters: (_) @parameters) @function
(comment) @comment
