(use_declaration (visibility_modifier)? @is.re-export) @import.group
(scoped_use_list path: (_) @module) @import.group
[
  (use_declaration argument: [(identifier) (scoped_identifier) (use_wildcard)] @path @import)
  (use_list [(identifier) (scoped_identifier) (self) (use_wildcard)] @path @import)
]
(use_as_clause path: (_) @path alias: (_) @alias) @import
(extern_crate_declaration (visibility_modifier)? @is.re-export name: (_) @module alias: (_)? @alias) @import
