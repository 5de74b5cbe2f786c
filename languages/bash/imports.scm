; Of `"$DIR/lib.sh"`, the part that is written out.
((command name: (_) @_command . argument: [
  (word) @module
  (raw_string) @module
  (string . (string_content) @module .)
  (string (_) (string_content) @module .) @is.relative
  (concatenation (word) @module .) @is.relative
]) @import @is.wildcard (#any-of? @_command "source" "."))
