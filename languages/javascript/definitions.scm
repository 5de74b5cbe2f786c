; A script's top level is shared with every other script on the page.
((program) @scope.module @members.private (#match? @scope.module "export|import |require\\("))

[(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)] @definition.function
(class_declaration name: (_) @name) @definition.class
[(class_declaration) (class)] @definition @members.exported
(_ (class_heritage [(identifier) (member_expression) (call_expression)] @base)) @definition

(method_definition name: [(property_identifier) (private_property_identifier) (string)] @name) @definition.method
((method_definition name: (computed_property_name) @name) @definition.method (#match? @name "^\\[Symbol\\."))
(method_definition ["get" "set"]) @definition @is.property
(field_definition property: [(property_identifier) (private_property_identifier) (string)] @name) @definition.field
(field_definition property: (property_identifier) value: [(arrow_function) (function_expression)]) @definition.method
(pair key: [(property_identifier) (string)] @name value: [(arrow_function) (function_expression) (generator_function)]) @definition.method
; Whoever is handed the object can call it.
(object [(pair) (method_definition)] @definition @is.internal)
[(_ name: (private_property_identifier)) (_ property: (private_property_identifier))] @definition @is.private
(decorator) @decorator
(_ decorator: (_)) @definition @is.decorated
((decorator) . (decorator)* . (_) @definition @is.decorated)

(variable_declarator name: (identifier) @name) @definition.variable
(lexical_declaration kind: "const" (variable_declarator name: (identifier)) @definition.constant)
(for_statement initializer: (_ (variable_declarator) @definition.none))
(variable_declarator name: (identifier) value: [(arrow_function) (function_expression) (generator_function)]) @definition.function
(variable_declarator name: (identifier) value: (class (class_heritage [(identifier) (member_expression)] @base)?)) @definition.class @members.exported

; A function or a class in an expression is a definition if only it gives itself a name.
[(function_expression name: (_) @name) (generator_function name: (_) @name)] @definition.function @is.internal
(class name: (_) @name) @definition.class @is.internal
[(arrow_function) (function_expression) (generator_function)] @scope.function
(class) @scope.class @members.exported
[
  (variable_declarator value: [(function_expression) (generator_function) (class)] @definition.none)
  (pair value: [(function_expression) (generator_function)] @definition.none)
  (assignment_expression right: [(function_expression) (generator_function) (class)] @definition.none)
]

; Inside a function, `socket.onclose = …` sets a callback and defines nothing.
((assignment_expression
  left: (member_expression object: [(identifier) (member_expression)] @qualifier property: (_) @name) @_target
  right: [(arrow_function) (function_expression) (generator_function)]) @definition.method @is.outer
  (#not-match? @_target "^(module\\.exports|exports\\.)|\\.prototype\\.|[(\\[]"))
((assignment_expression
  left: (member_expression object: (member_expression object: (_) @qualifier property: (_) @_prototype) property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)]) @definition.method
  (#eq? @_prototype "prototype"))
(assignment_expression
  left: (member_expression object: (this) property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)]) @definition.method @is.internal
(assignment_expression
  left: (member_expression object: (this) property: (_) @name)
  right: [(new_expression) (identifier) (call_expression) (array) (object)]) @definition.field @is.assigned @is.internal

((assignment_expression left: (member_expression object: (_) @_owner property: (_) @name) right: (_) @_value)
  @definition.variable @is.exported @is.item
  (#any-of? @_owner "exports" "module.exports") (#not-eq? @name @_value))
((assignment_expression left: (member_expression object: (_) @_owner) right: [
  (arrow_function) (function_expression) (generator_function)
]) @definition.function (#any-of? @_owner "exports" "module.exports"))
((assignment_expression left: (member_expression object: (_) @_owner) right: (class)) @definition.class
  (#any-of? @_owner "exports" "module.exports"))
((assignment_expression left: (_) @_target right: [(function_expression name: (_)) (generator_function name: (_))] @definition.function @is.exported)
  (#eq? @_target "module.exports"))
((assignment_expression left: (_) @_target right: (class name: (_)) @definition.class @is.exported)
  (#eq? @_target "module.exports"))

; `it("does this", () => …)` is a function named by its description.
((call_expression
  function: (_) @_function
  arguments: (arguments . [(string) (template_string)] @name [(arrow_function) (function_expression)]))
  @definition.function @is.test @is.internal
  (#any-of? @_function "it" "test" "it.only" "test.only" "Deno.test"))

(export_statement [
  declaration: (_) @definition @is.exported
  value: (_) @definition @is.exported
  declaration: (_ (variable_declarator) @definition @is.exported)
])
