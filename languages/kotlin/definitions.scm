(package_header (qualified_identifier) @package)

[(class_declaration name: (_) @name) (object_declaration name: (_) @name)] @definition.class
(class_declaration "interface") @definition.interface
(class_declaration (enum_class_body)) @definition.enum
(enum_entry (identifier) @name) @definition.variant
(object_literal) @definition.class @is.anonymous
(type_alias type: (_) @name) @definition.type
(_ (delegation_specifiers (delegation_specifier [(user_type) @base (_ . (user_type) @base)]))) @definition

(function_declaration name: (_) @name) @definition.function
(function_declaration [(user_type) (nullable_type)] @owner name: (_)) @definition @is.extension
(function_declaration (function_value_parameters) .) @definition @is.declaration
(function_declaration (function_value_parameters) . [(user_type) (nullable_type) (function_type)] .) @definition @is.declaration
(secondary_constructor "constructor" @name) @definition.method
[(lambda_literal) (anonymous_function) (anonymous_initializer) (getter) (setter)] @scope.function

(property_declaration (variable_declaration . (identifier) @name)) @definition.variable
((property_declaration (modifiers (property_modifier) @_word)) @definition.constant (#eq? @_word "const"))
(property_declaration (user_type) @owner (variable_declaration)) @definition @is.extension
(class_parameter ["val" "var"] . (identifier) @name) @definition.field

(annotation) @decorator
((_ (modifiers (visibility_modifier) @is.private)) @definition (#eq? @is.private "private"))
((_ (modifiers (visibility_modifier) @is.internal)) @definition (#eq? @is.internal "internal"))
((_ (modifiers (member_modifier) @is.override)) @definition (#eq? @is.override "override"))
((_ (modifiers (annotation) @_text)) @definition @is.test (#match? @_text "^@[A-Za-z.]*Test($|\\()"))
((_ (modifiers (annotation) @_text)) @definition @is.decorated
  (#not-match? @_text "^@(Deprecated|Suppress|Jvm|Throws|OptIn|Volatile|Synchronized)"))
