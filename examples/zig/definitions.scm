(function_declaration name: (_) @name) @definition.function
(test_declaration (string) @name) @definition.function @is.test
(container_field name: (_) @name) @definition.field

(variable_declaration "const" . (identifier) @name) @definition.constant
(variable_declaration "var" . (identifier) @name) @definition.variable
; A type is a constant whose value is a struct or an enum.
(variable_declaration [(struct_declaration) (union_declaration)]) @definition.struct
(variable_declaration (enum_declaration)) @definition.enum

(_ "pub") @definition @is.exported
