(namespace_definition name: (_) @name) @definition.module @is.internal
; Without braces it lasts until the next one.
(namespace_definition name: (_) !body) @definition @is.open-ended

(class_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(trait_declaration name: (_) @name) @definition.trait
(enum_declaration name: (_) @name) @definition.enum
(enum_case name: (_) @name) @definition.variant
(anonymous_class) @definition.class @is.anonymous
; The traits that a class uses are among its bases.
(_ [
  (base_clause (_) @base) (class_interface_clause (_) @base)
  body: (_ (use_declaration [(name) (qualified_name)] @base))
]) @definition
((class_declaration (base_clause (_) @_base)) @definition @is.test (#match? @_base "TestCase$"))

(function_definition name: (_) @name) @definition.function
(method_declaration name: (_) @name) @definition.method
(method_declaration !body) @definition @is.declaration
((method_declaration name: (_) @_name) @definition @is.test (#match? @_name "^test") (#test-file?))

[(const_element . (name) @name) (property_element name: (variable_name (name) @name))] @declarator
(const_declaration (const_element) @name) @definition.constant @is.listed @is.item
(property_declaration (property_element) @name) @definition.field @is.listed
(property_promotion_parameter name: (variable_name (name) @name)) @definition.field

(attribute_list) @decorator
(_ (attribute_list)) @definition @is.decorated
((_ (attribute_list) @_text) @definition @is.override (#match? @_text "[\\[\\\\ ]Override[\\](,]"))
((_ (attribute_list) @_text) @definition @is.test (#match? @_text "[\\[\\\\ ]Test[\\](,]"))
((_ (visibility_modifier) @is.private) @definition (#eq? @is.private "private"))
