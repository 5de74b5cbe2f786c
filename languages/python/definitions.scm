(function_definition name: (_) @name) @definition.function
((function_definition name: (_) @_name) @definition @is.test (#match? @_name "^test") (#test-file?))
(function_definition body: (block . (expression_statement (ellipsis)) .)) @definition @is.declaration

(class_definition name: (_) @name) @definition.class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @base)) @definition
((class_definition superclasses: (argument_list [(identifier) (attribute)] @_base)) @definition.enum
  (#match? @_base "(Enum|IntFlag|enum\\.Flag)$"))
((class_definition superclasses: (argument_list [(identifier) (attribute)] @_base)) @definition @is.test
  (#match? @_base "TestCase$"))
(type_alias_statement left: (type [(identifier) @name (generic_type . (_) @name)])) @definition.type

(decorated_definition definition: (_) @definition @is.decorated)
((decorated_definition (decorator) @_text definition: (_) @definition @is.override) (#match? @_text "[@.]override$"))
((decorated_definition (decorator) @_text definition: (_) @definition @is.property) (#match? @_text "property$"))
((decorated_definition (decorator) @_text definition: (_) @definition @is.declaration)
  (#match? @_text "[@.](overload|abstractmethod)$"))

(assignment left: (identifier) @name) @definition.variable @is.constant-if-upper-case
; In `a = b = 1` and `a, b = pair` no one name owns the value.
(assignment right: (assignment)) @definition @is.listed
(assignment left: [(pattern_list (identifier) @name) (tuple_pattern (identifier) @name)])
  @definition.variable @is.constant-if-upper-case @is.listed
((class_definition
  superclasses: (argument_list [(identifier) (attribute)] @_base)
  body: (block (expression_statement (assignment left: (identifier)) @definition.variant)))
  (#match? @_base "(Enum|IntFlag|enum\\.Flag)$"))
; The first `self.name = …` in a constructor is as near as Python comes to declaring a field.
((assignment left: (attribute object: (identifier) @_self attribute: (_) @name)) @definition.field @is.assigned
  (#eq? @_self "self"))
