(import_specification uri: (_) @module alias: (_) @alias) @import
(import_specification uri: (_) @module !alias) @import @is.wildcard
(library_export uri: (_) @module) @import @is.wildcard @is.re-export
; The parts of a library share their names, and none loads another.
[(part_directive uri: (_) @module) (part_of_directive (uri) @module) @is.type-only] @import @is.wildcard @is.re-export
