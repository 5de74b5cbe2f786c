(import_declaration path: (identifier) @name @import .)
(import_declaration path: (identifier) @module . (_)) @import.group
(import_declaration [
  (namespace_wildcard) @import @is.wildcard
  (as_renamed_identifier name: (_) @name alias: (_) @alias) @import
  (namespace_selectors [
    (identifier) @name
    (namespace_wildcard) @is.wildcard
    (arrow_renamed_identifier name: (_) @name alias: (_) @alias)
    (as_renamed_identifier name: (_) @name alias: (_) @alias)
  ] @import)
])
