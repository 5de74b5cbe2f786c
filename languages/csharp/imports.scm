; Without an alias, `using` brings in all that a namespace or a class holds.
(using_directive !name (_) @module .) @import @is.wildcard
(using_directive name: (_) @alias (_) @module .) @import
