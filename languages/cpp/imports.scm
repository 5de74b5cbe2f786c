(using_declaration "namespace"? @is.wildcard (_) @path .) @import
