(call_expression
  function: [
    (identifier) @name
    (field_expression value: (_) @receiver field: (_) @name)
    (scoped_identifier path: (_) @receiver name: (_) @name)]
  arguments: (_) @arguments (#wanted?)) @call
(macro_invocation
  macro: [(identifier) @name (scoped_identifier name: (_) @name)] (token_tree) @arguments (#wanted?)) @call
; Nothing within a macro's arguments is parsed, so a call there is a name before brackets.
(token_tree (identifier) @receiver . (identifier) @name . (token_tree) @arguments (#wanted?))
(attribute
  [(identifier) @name (scoped_identifier name: (_) @name)] arguments: (_) @arguments (#wanted?)) @decorator

(let_declaration pattern: (identifier) @name value: (_) @value) @variable
(assignment_expression left: (identifier) @name right: (_) @value) @variable
(const_item name: (_) @name value: (_) @value) @variable
(static_item name: (_) @name value: (_) @value) @variable
(function_item name: (_) @name parameters: (_) @parameters) @function
(closure_expression parameters: (_) @parameters) @function
(struct_item name: (_) @name) @class
(enum_item name: (_) @name) @class
(field_declaration name: (_) @name type: (_) @value) @field
(enum_variant name: (_) @name) @variant
((attribute_item (attribute) @_text) . (mod_item) @tests (#eq? @_text "cfg(test)"))
[(line_comment) (block_comment)] @comment
