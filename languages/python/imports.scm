(import_statement name: (dotted_name) @module @import)
(import_statement name: (aliased_import name: (_) @module alias: (_) @alias) @import)
(import_from_statement module_name: (_) @module) @import.group
(import_from_statement name: (dotted_name) @name @import)
(import_from_statement name: (aliased_import name: (_) @name alias: (_) @alias) @import)
(wildcard_import) @import @is.wildcard

((if_statement condition: (_) @_condition consequence: (_) @import.group @is.type-only)
  (#match? @_condition "TYPE_CHECKING$"))
; `from m import a as a` is how typed Python re-exports; a package's front file implies it.
((aliased_import name: (_) @_name alias: (_) @_alias) @import @is.re-export (#eq? @_name @_alias))
((module (import_from_statement) @import.group @is.re-export) (#path-match? "__init__\\.py$"))
