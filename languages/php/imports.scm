(namespace_use_declaration (namespace_name) @module) @import.group
(namespace_use_clause . (_) @path alias: (_)? @alias) @import

; A literal path, or one that follows `__DIR__`.
([
  (require_expression [(_ . (string_content) @module .) (parenthesized_expression (_ . (string_content) @module .))])
  (require_once_expression [(_ . (string_content) @module .) (parenthesized_expression (_ . (string_content) @module .))])
  (include_expression [(_ . (string_content) @module .) (parenthesized_expression (_ . (string_content) @module .))])
  (include_once_expression [(_ . (string_content) @module .) (parenthesized_expression (_ . (string_content) @module .))])
] @import)
([
  (require_expression (binary_expression left: (_) @_start right: (_ . (string_content) @module .)))
  (require_once_expression (binary_expression left: (_) @_start right: (_ . (string_content) @module .)))
  (include_expression (binary_expression left: (_) @_start right: (_ . (string_content) @module .)))
  (include_once_expression (binary_expression left: (_) @_start right: (_ . (string_content) @module .)))
] @import @is.relative (#eq? @_start "__DIR__"))
