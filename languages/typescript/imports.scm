[(import_statement "type") (export_statement "type" source: (_))] @import.group @is.type-only
[(import_specifier "type") (export_specifier "type")] @import @is.type-only
(import_require_clause (identifier) @alias source: (_) @module) @import
(export_statement "=" (_) @value) @export
