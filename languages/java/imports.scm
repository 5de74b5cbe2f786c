(import_declaration . (_) @path (asterisk)? @is.wildcard) @import
