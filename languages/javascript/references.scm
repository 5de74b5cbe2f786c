[
  (identifier) (property_identifier) (private_property_identifier) (shorthand_property_identifier)
  (shorthand_property_identifier_pattern)
] @reference
[(import_statement) (export_clause) (namespace_export) (jsx_closing_element) (string)] @ignore
[
  (pair key: (property_identifier) @ignore) (jsx_attribute . (_) @ignore)
  (function_expression name: (_) @ignore) (class name: (_) @ignore)
]
(class_heritage [(identifier) (member_expression)] @as.type)
(decorator (_) @as.call)
[(jsx_opening_element name: (_) @as.call) (jsx_self_closing_element name: (_) @as.call)]
([(jsx_opening_element name: (identifier) @ignore) (jsx_self_closing_element name: (identifier) @ignore)]
  (#match? @ignore "^[a-z]"))

[(call_expression function: (_) @callee) (new_expression constructor: (_) @callee)] @term.call
(_ arguments: (arguments (_) @argument)) @term
((call_expression function: (_) @_load arguments: (arguments . (string) @field)) @term.import
  (#any-of? @_load "require" "import"))
(member_expression object: (_) @receiver property: (_) @name) @term.member
(this) @term.self
(super) @term.super
(subscript_expression object: (_) @part) @term.element
(ternary_expression consequence: (_) @part alternative: (_) @part) @term.either
(binary_expression left: (_) @part operator: ["||" "??"] right: (_) @part) @term.either
[(null) (undefined)] @term.either
[
  (binary_expression operator: "&&" right: (_) @part) (assignment_expression right: (_) @part)
  (sequence_expression (_) @part .)
] @term.same
(array . (_)? @part) @term.list
(array (spread_element (_) @part) @term.element)
(arguments (spread_element) @term.spread)
(object (_) @part) @term.record
(object [
  (pair key: (_) @field value: (_) @part)
  (method_definition name: (_) @field)
] @term.field)
[(string) (template_string) (number) (regex) (true) (false) (unary_expression)] @term.literal
