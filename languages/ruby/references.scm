; A bare name is a call, unless it is a local variable.
(identifier) @reference.call
[(constant) (simple_symbol)] @reference
(instance_variable) @reference.variable
(setter) @ignore
[(superclass (_) @as.type) (exceptions (_) @as.type)]
((call receiver: [(constant) (scope_resolution)] @as.call method: (_) @_method) (#eq? @_method "new"))

(call receiver: (_)? @receiver method: (_) @name) @term.call
(call arguments: (argument_list (_) @argument)) @term
(call block: (_) @argument) @term
(scope_resolution scope: (_)? @receiver name: (_) @name) @term.path
(self) @term.self
(element_reference object: (_) @part) @term.element
(conditional consequence: (_) @part alternative: (_) @part) @term.either
(binary left: (_) @part operator: "||" right: (_) @part) @term.either
(nil) @term.either
[(assignment right: (_) @part) (operator_assignment right: (_) @part)] @term.same
(array . (_)? @part) @term.list
(hash) @term.map
[(string) (integer) (float) (regex)] @term.literal
