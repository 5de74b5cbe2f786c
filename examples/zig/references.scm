(identifier) @reference

(call_expression function: (_) @callee) @term.call
(field_expression object: (_)? @receiver member: (_) @name) @term.member
(struct_initializer . (_) @part) @term.same
