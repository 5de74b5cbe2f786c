(call_expression
  function: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)]
  arguments: (arguments) @arguments (#wanted?)) @call
(new_expression
  constructor: [(identifier) @name (member_expression property: (_) @name)]
  arguments: (arguments) @arguments (#wanted?)) @call
(member_expression
  object: (member_expression object: (_) @receiver property: (_) @name)
  property: (_) @key (#wanted?)) @call
(subscript_expression
  object: (member_expression object: (_) @receiver property: (_) @name)
  index: (_) @argument (#wanted?)) @call
(variable_declarator
  name: (object_pattern [
    (shorthand_property_identifier_pattern) @key
    (pair_pattern key: (_) @key)
    (object_assignment_pattern left: (_) @key)])
  value: (member_expression object: (_) @receiver property: (_) @name) (#wanted?)) @call
; An entry in a table of mounts, named by its second key.
(object . (pair key: (_) @_path) . (pair key: (_) @name)
  (#any-of? @_path "path" "prefix") (#wanted?)) @call @arguments

(variable_declarator name: (identifier) @name value: (_) @value) @variable
(assignment_expression left: [(identifier) (member_expression)] @name right: (_) @value) @variable
(function_declaration name: (_) @name parameters: (_) @parameters) @function
(method_definition name: (_) @name parameters: (_) @parameters) @function
(function_expression parameters: (_) @parameters) @function
(arrow_function parameters: (_) @parameters) @function
(arrow_function parameter: (_) @parameters) @function
(class_declaration name: (_) @name) @class
(for_in_statement left: (_) @name "of" right: (_) @value) @loop
(call_expression
  function: (member_expression object: (_) @value property: (_) @_method)
  arguments: (arguments . (arrow_function . [(identifier) (formal_parameters)] @name))
  (#eq? @_method "forEach")) @loop
(comment) @comment
