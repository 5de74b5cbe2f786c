((variable_declaration (identifier) @alias (builtin_function (builtin_identifier) @_name (arguments (string) @module)))
  @import (#eq? @_name "@import"))
((variable_declaration (builtin_function (builtin_identifier) @_name)) @definition.none (#eq? @_name "@import"))
