; Every declaration is a call of a macro.
((call target: (identifier) @_macro (arguments . (alias) @name)) @definition.module @is.dotted
  (#any-of? @_macro "defmodule" "defprotocol"))
((call target: (identifier) @_macro (arguments . (alias) @base (keywords (pair value: (alias) @name)))) @scope.module
  (#eq? @_macro "defimpl"))
((_ (do_block (unary_operator operand: (call target: (_) @_attribute (arguments (alias) @base))))) @definition
  (#eq? @_attribute "behaviour"))

((call target: (identifier) @_macro (arguments . [
  (identifier) @name
  (call target: (identifier) @name)
  (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
])) @definition.function
  (#any-of? @_macro "def" "defp" "defdelegate" "defguard" "defguardp" "defmacro" "defmacrop"))
((call target: (identifier) @_macro) @definition.macro (#any-of? @_macro "defmacro" "defmacrop"))
((call target: (identifier) @_macro) @definition @is.private (#any-of? @_macro "defp" "defguardp" "defmacrop"))
((call target: (identifier) @_macro (arguments . (_) .) .) @definition @is.declaration (#eq? @_macro "def"))
((unary_operator operand: (call target: (_) @_attribute (arguments (binary_operator left: (call target: (_) @name)))))
  @definition.function @is.declaration (#any-of? @_attribute "callback" "macrocallback"))
((unary_operator operand: (call target: (_) @_attribute)) . (unary_operator)* . (call) @definition @is.override
  (#eq? @_attribute "impl"))
((call target: (identifier) @_macro (arguments . (string) @name) (do_block)) @definition.function @is.test
  (#eq? @_macro "test"))
(anonymous_function) @scope.function

((unary_operator operator: "@" operand: (call target: (identifier) @name)) @definition.constant @is.private
  (#not-any-of? @name "after_compile" "before_compile" "behaviour" "callback" "compile" "deprecated" "derive"
    "describetag" "dialyzer" "doc" "enforce_keys" "external_resource" "impl" "macrocallback" "moduledoc"
    "moduletag" "opaque" "optional_callbacks" "primary_key" "spec" "tag" "type" "typedoc" "typep"))
