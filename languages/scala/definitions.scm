(package_clause name: (_) @package)

[(class_definition name: (_) @name) (object_definition name: (_) @name)] @definition.class
(package_object name: (_) @name) @definition.module
(trait_definition name: (_) @name) @definition.trait
(enum_definition name: (_) @name) @definition.enum
[(simple_enum_case name: (_) @name) (full_enum_case name: (_) @name)] @definition.variant
(type_definition name: (_) @name) @definition.type
(instance_expression . (_) @base (template_body) @definition.class @is.anonymous)
(_ extend: (extends_clause [(type_identifier) (stable_type_identifier) (generic_type)] @base)) @definition

(function_definition name: (_) @name) @definition.function
(function_declaration name: (_) @name) @definition.function @is.declaration
(extension_definition (parameters . (parameter type: (_) @owner)) (function_definition) @definition @is.extension)
[(lambda_expression) (case_block)] @scope.function

[
  (val_definition pattern: (identifier) @name) (var_definition pattern: (identifier) @name)
  (val_declaration name: (_) @name) (var_declaration name: (_) @name) (given_definition name: (_) @name)
] @definition.variable
(class_parameter name: (_) @name) @definition.field

(annotation) @decorator
(_ (modifiers [(access_modifier "private" .) @is.private "override" @is.override "implicit" @is.decorated])) @definition
(_ (modifiers (access_modifier (access_qualifier)))) @definition @is.internal
(given_definition) @definition @is.decorated
((_ (annotation name: (_) @_name)) @definition @is.decorated (#not-any-of? @_name "inline" "tailrec" "deprecated" "volatile"))
((_ (annotation name: (_) @_name)) @definition @is.test (#eq? @_name "Test"))
((call_expression function: (call_expression function: (identifier) @_function arguments: (arguments . (string) @name)))
  @definition.function @is.test @is.free (#any-of? @_function "test" "it"))
