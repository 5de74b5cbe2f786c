(class name: (_) @name) @definition.class @is.exported
(module name: (_) @name) @definition.module @is.exported
(scope_resolution scope: (_)? @qualifier name: (_) @name) @declarator
(singleton_class) @scope.class
(class superclass: (superclass (_) @base)) @definition
((class superclass: (superclass (_) @_base)) @definition @is.test (#match? @_base "(::Test|TestCase)$"))
((_ body: (body_statement (call !receiver method: (_) @_method arguments: (argument_list [(constant) (scope_resolution)] @base))))
  @definition (#any-of? @_method "include" "extend" "prepend"))

[(method name: (_) @name) (alias name: (_) @name)] @definition.method
(program (method) @definition.function)
(singleton_method object: (constant)? @qualifier name: (_) @name) @definition.method @is.exported
((method name: (_) @_name) @definition @is.test (#match? @_name "^test_") (#test-file?))
(assignment left: (constant) @name) @definition.constant @is.exported @is.item

((body_statement (identifier) @section.private) (#eq? @section.private "private"))
((body_statement (identifier) @section.exported) (#any-of? @section.exported "public" "protected"))
((call method: (_) @_word arguments: (argument_list (method) @definition @is.private)) (#eq? @_word "private"))
((call method: (_) @_word arguments: (argument_list (method) @definition @is.exported)) (#any-of? @_word "public" "protected"))

; Much that other languages declare is a call.
((call !receiver method: (_) @_method arguments: (argument_list (simple_symbol) @name @definition.field))
  (#any-of? @_method "attr_reader" "attr_writer" "attr_accessor"))
((call !receiver method: (_) @_method arguments: (argument_list . (simple_symbol) @name)) @definition.method
  (#any-of? @_method "define_method" "alias_method"))
((call !receiver method: (_) @_method arguments: (argument_list . (string) @name) block: (_)) @definition.function @is.test @is.free
  (#any-of? @_method "it" "test" "specify"))
(assignment left: (instance_variable) @name) @definition.field @is.assigned @is.private
