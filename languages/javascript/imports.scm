(import_statement source: (_) @module) @import.group
(import_statement . source: (_) @import)
(import_clause (identifier) @alias @import @is.default)
(namespace_import (identifier) @alias) @import
(import_specifier name: _ @name alias: (_)? @alias) @import

(export_statement source: (_) @module) @import.group @is.re-export
(export_statement (export_clause (export_specifier name: _ @name alias: _? @alias) @import) source: (_))
(export_statement (namespace_export (_) @alias) @import)
(export_statement . source: (_) @import @is.wildcard)
(export_statement !source (export_clause (export_specifier name: (_) @value alias: _? @name) @export))
(export_statement !source (export_clause (export_specifier !alias name: (_) @name) @export))
(export_statement "default" [declaration: (_) value: (_)] @value) @export

; CommonJS, and `import()`.
((call_expression function: (_) @_load arguments: (arguments . (string) @module)) @import
  (#any-of? @_load "require" "import"))
((variable_declarator name: (identifier) @alias value: [
  (call_expression function: (_) @_load arguments: (arguments . (string) @module))
  (await_expression (call_expression function: (_) @_load arguments: (arguments . (string) @module)))
  (member_expression object: (call_expression function: (_) @_load arguments: (arguments . (string) @module)) property: (_) @name)
]) @import (#any-of? @_load "require" "import"))
((variable_declarator value: [
  (call_expression function: (_) @_load) (await_expression (call_expression function: (_) @_load))
  (member_expression object: (call_expression function: (_) @_load))
]) @definition.none (#any-of? @_load "require" "import"))
((variable_declarator
  name: (object_pattern [
    (shorthand_property_identifier_pattern) @name
    (object_assignment_pattern left: (_) @name)
    (pair_pattern key: (_) @name value: (identifier)? @alias)
  ] @import)
  value: [
    (call_expression function: (_) @_load arguments: (arguments . (string) @module))
    (await_expression (call_expression function: (_) @_load arguments: (arguments . (string) @module)))
  ]) (#any-of? @_load "require" "import"))
((assignment_expression left: (_) @_target right: [(call_expression) (member_expression)]) @import.group @is.re-export
  (#match? @_target "^(module\\.exports|exports\\.)"))

((assignment_expression left: (member_expression) @_target right: (_) @value) @export (#eq? @_target "module.exports"))
((assignment_expression left: (member_expression object: (_) @_owner property: (_) @name) right: (identifier) @value) @export
  (#any-of? @_owner "exports" "module.exports"))
((assignment_expression left: (member_expression) @_target right: (object [
  (shorthand_property_identifier) @name @value
  (pair key: (_) @name value: (identifier) @value)
] @export)) (#eq? @_target "module.exports"))
