(declaration_command ["local" "declare" "typeset"] [(variable_name) @pattern (variable_assignment name: (_) @pattern)]) @binding.unknown
(for_statement variable: (_) @pattern) @binding.unknown
