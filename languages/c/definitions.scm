; A declarator buries its name, and the one nearest to the name decides what it is.
(function_declarator declarator: (_) @name) @declarator.function
[(pointer_declarator declarator: (_) @name) (array_declarator declarator: (_) @name)] @declarator.value
[(init_declarator declarator: (_) @name) (parenthesized_declarator (_) @name .) (attributed_declarator . (_) @name)] @declarator

(function_definition declarator: (_) @name) @definition.function @is.outer
; A macro that the parser does not know can make a type read as a function with no parameters.
(function_definition declarator: [(identifier) (field_identifier)]) @definition.none
[(declaration declarator: (_) @name) (field_declaration declarator: (_) @name)] @definition.variable @is.listed
((declaration (type_qualifier) @_word) @definition.constant (#any-of? @_word "const" "constexpr"))
((field_declaration (type_qualifier) @_word) @definition.constant (#eq? @_word "constexpr"))
((declaration (storage_class_specifier) @_word) @definition @is.declaration (#eq? @_word "extern"))
; `DEFINE_LOCK(name);` is a macro's use, though it reads as a prototype.
((declaration declarator: (function_declarator declarator: (identifier) @_name)) @definition.none
  (#match? @_name "^[A-Z0-9_]+$"))
(compound_statement) @scope.function

[(struct_specifier name: (_) @name body: (_)) (union_specifier name: (_) @name body: (_))] @definition.struct @members.same
(enum_specifier name: (_) @name body: (_)) @definition.enum @members.same
[(struct_specifier body: (_)) (union_specifier body: (_))] @scope.struct @members.same
(enumerator name: (_) @name) @definition.variant
(type_definition declarator: (_) @name) @definition.type @is.listed @is.outer
; `typedef struct { … } name;` goes by the name that follows it.
(type_definition type: [(struct_specifier !name body: (_)) (union_specifier !name body: (_))] @definition.struct @members.same declarator: (type_identifier) @name)
(type_definition type: (enum_specifier !name body: (_)) @definition.enum @members.same declarator: (type_identifier) @name)
(type_definition type: (_ !name body: (_)) . declarator: (type_identifier) .) @definition.none
((type_definition type: (_ name: (_) @_tag body: (_)) . declarator: (_) @_name .) @definition.none (#eq? @_tag @_name))
[(preproc_def name: (_) @name) (preproc_function_def name: (_) @name)] @definition.macro

; Macros, types and what is static have no linkage: only a header can share them.
([
  (preproc_def) (preproc_function_def) (type_definition) (struct_specifier) (union_specifier) (enum_specifier)
] @definition @is.private (#path-match? "\\.(c|cc|cpp|cxx)$"))
([(function_definition (storage_class_specifier) @_word) (declaration (storage_class_specifier) @_word)] @definition @is.private
  (#eq? @_word "static") (#path-match? "\\.(c|cc|cpp|cxx)$"))
(attribute_declaration) @decorator
