((call target: (identifier) @_macro (arguments . (alias) @path (keywords (pair value: (alias) @alias))?)) @import
  (#any-of? @_macro "alias" "require"))
((call target: (identifier) @_macro (arguments . (dot left: (_) @module right: (tuple (alias) @path @import))))
  (#eq? @_macro "alias"))
((call target: (identifier) @_macro (arguments . (alias) @module)) @import @is.wildcard
  (#any-of? @_macro "import" "use"))
