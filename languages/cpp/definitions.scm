(reference_declarator (_) @name) @declarator.value
(function_declarator (virtual_specifier)) @declarator.function @is.override
[(qualified_identifier scope: (_)? @qualifier name: (_) @name) (template_function name: (_) @name) (template_type name: (_) @name)] @declarator
[(declaration declarator: (operator_cast)) (field_declaration declarator: (operator_cast))] @definition.function @is.declaration
(friend_declaration (_) @definition @is.free)
(template_declaration (_) @definition .) @span
(lambda_expression) @scope.function
; Only the class says whether a member that is defined apart from it is public.
(function_definition declarator: [
  (function_declarator declarator: (qualified_identifier))
  (_ (function_declarator declarator: (qualified_identifier)))
]) @definition @is.internal
(function_definition declarator: [
  (template_function) (qualified_identifier name: [(identifier) (template_function)])
]) @definition.none
(translation_unit (declaration !type) @definition.none)

(namespace_definition name: (_) @name) @definition.module
(namespace_definition !name) @scope.module @members.private
(class_specifier name: (_) @name body: (_)) @definition.class @members.private
((class_specifier) @definition @is.private (#path-match? "\\.(cc|cpp|cxx)$"))
(_ (base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)) @definition
[(alias_declaration name: (_) @name) (concept_definition name: (_) @name)] @definition.type
((field_declaration_list (access_specifier) @section.private) (#eq? @section.private "private"))
((field_declaration_list (access_specifier) @section.exported) (#not-eq? @section.exported "private"))

; `TEST(Suite, Name) { … }`
((function_definition !type declarator: (function_declarator
  declarator: (identifier) @_macro
  parameters: (parameter_list . (_) @qualifier . (_ type: (_) @alias)))) @definition @is.test @is.internal
  (#match? @_macro "^[A-Z_]*TEST[A-Z_]*$"))
