(class_declaration name: (_) @name) @definition.class
(mixin_declaration name: (_) @name) @definition.trait
(enum_declaration name: (_) @name) @definition.enum
(enum_entry name: (_) @name) @definition.variant
(type_alias (type_identifier) @name) @definition.type
(extension_declaration class: (_) @name) @scope.type
(_ [(superclass [(type) @base (mixins (type) @base)]) (interfaces (type) @base)]) @definition

[
  (function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)
  (constructor_signature name: (identifier) @name . parameters: (_))
  (constant_constructor_signature (identifier) @name . (formal_parameter_list))
  (factory_constructor_signature name: (identifier) @name . parameters: (_))
  (method_signature . (_) @name)
] @declarator
[(function_declaration signature: (_) @name) (method_declaration signature: (_) @name) (getter_declaration signature: (_) @name)] @definition.function
(local_function_declaration (function_signature) @name) @definition.function
(declaration [(constructor_signature) (constant_constructor_signature)] @name) @definition.method
(declaration [(function_signature) (getter_signature) (setter_signature)] @name) @definition.method @is.declaration
[(_ signature: (method_signature [(getter_signature) (setter_signature)])) (_ (getter_signature))] @definition @is.property
(function_expression) @scope.function

[(initialized_identifier name: (_) @name) (static_final_declaration name: (_) @name)] @declarator
[
  (declaration (_ [(initialized_identifier) (static_final_declaration)] @name))
  (top_level_variable_declaration (_ [(initialized_identifier) (static_final_declaration)] @name))
] @definition.variable @is.listed
[(declaration "const" (static_final_declaration_list)) (top_level_variable_declaration "const")] @definition.constant

(annotation) @decorator
((_ (annotation name: (_) @_name)) @definition @is.override (#eq? @_name "override"))
((_ (annotation name: (_) @_name)) @definition @is.decorated
  (#not-any-of? @_name "override" "deprecated" "Deprecated" "immutable" "protected" "visibleForTesting"))
((call_expression function: (identifier) @_function arguments: (arguments . (string_literal) @name (function_expression)))
  @definition.function @is.test (#any-of? @_function "test" "testWidgets"))
