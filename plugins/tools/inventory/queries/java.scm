(method_invocation object: (_)? @receiver name: (_) @name arguments: (_) @arguments (#wanted?)) @call
(annotation name: (_) @name arguments: (_) @arguments (#wanted?)) @decorator
(marker_annotation name: (_) @name (#wanted?)) @decorator

(variable_declarator name: (_) @name value: (_) @value) @variable
(method_declaration name: (_) @name parameters: (_) @parameters) @function
(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @class
[(line_comment) (block_comment)] @comment
