; A bare name is a variable, unless it is called, piped into, captured or an attribute.
[
  (call target: (identifier) @reference)
  (dot right: (identifier) @reference)
  (binary_operator operator: "|>" right: (identifier) @reference)
  (unary_operator operator: "&" operand: (binary_operator left: (identifier) @reference operator: "/"))
  (unary_operator operator: "@" operand: (identifier) @reference)
]
(alias) @reference.module
((call target: (identifier) @_macro) @ignore (#any-of? @_macro "alias" "import" "require"))
((call target: (identifier) @ignore)
  (#any-of? @ignore "def" "defp" "defdelegate" "defguard" "defguardp" "defimpl" "defmacro" "defmacrop"
    "defmodule" "defprotocol" "defstruct" "use"))
(unary_operator operator: "@" operand: (call target: (_) @ignore))
; A specification repeats the name of its function.
((unary_operator operand: (call target: (_) @_attribute (arguments (binary_operator left: [(call target: (_) @ignore) (identifier) @ignore]))))
  (#eq? @_attribute "spec"))

(call target: (identifier) @name) @term.call
(call target: (dot left: (_) @receiver right: (identifier) @name)) @term.call
; `value.name` with no brackets reads a field.
(call target: (dot left: (identifier) @part right: (identifier) @ignore) .) @term.unknown
(binary_operator operator: "|>" right: (identifier) @as.call)
((identifier) @term.self (#eq? @term.self "__MODULE__"))
(atom) @term.literal
