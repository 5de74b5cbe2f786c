(function_definition name: (_) @name) @definition.function
[
  (program (variable_assignment name: (variable_name) @name) @definition.variable @is.constant-if-upper-case @is.first-only)
  (declaration_command (variable_assignment name: (variable_name) @name) @definition.variable @is.constant-if-upper-case @is.first-only)
]
