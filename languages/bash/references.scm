(variable_name) @reference
((command_name (word) @reference) (#match? @reference "^[A-Za-z_][A-Za-z0-9_:-]*$"))
; These run a function that an argument names.
((command name: (_) @_command argument: (word) @reference)
  (#any-of? @_command "trap" "complete" "export" "run" "time" "xargs") (#match? @reference "^[a-z_][A-Za-z0-9_:-]*$"))

(command name: (command_name (word) @name)) @term.call
