(public_field_definition name: (_) @name value: (_) @value) @variable
(enum_assignment name: (_) @name value: (_) @value) @variable
