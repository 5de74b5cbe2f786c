(call receiver: (_)? @receiver method: (_) @name arguments: (_)? @arguments block: (_)? @block (#wanted?)) @call
(element_reference object: (constant) @name . (_) @argument (#wanted?)) @call

(assignment left: [(identifier) (constant)] @name right: (_) @value) @variable
(method name: (_) @name parameters: (_)? @parameters) @function
(singleton_method name: (_) @name parameters: (_)? @parameters) @function
; A block that is named, to be used elsewhere.
(call method: (_) @_method arguments: (argument_list . (simple_symbol) @name) block: (_)
  (#eq? @_method "concern")) @function
(call receiver: (_) @value method: (_) @_method block: (_ parameters: (_) @name) (#eq? @_method "each")) @loop
(comment) @comment
