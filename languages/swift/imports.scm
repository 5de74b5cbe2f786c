(import_declaration (identifier) @module) @import @is.wildcard
