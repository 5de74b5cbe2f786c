((call !receiver method: (_) @_method arguments: (argument_list (string . (string_content) @module .))) @import
  (#any-of? @_method "require" "require_relative" "load" "autoload"))
; The leading dot is all that keeps a relative path apart from one on the load path.
((call !receiver method: (_) @_method arguments: (argument_list (string . (string_content) .))) @import @is.relative
  (#eq? @_method "require_relative"))
