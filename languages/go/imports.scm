(import_spec name: [(package_identifier) (blank_identifier)]? @alias path: (_) @module) @import
(import_spec name: (dot)) @import @is.wildcard
