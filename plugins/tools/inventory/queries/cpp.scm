(call_expression function: (qualified_identifier name: (_) @name) arguments: (_) @arguments (#wanted?)) @call
