(function_declaration name: (_) @name body: (_)? @body) @function
(test_declaration [(string) (identifier)] @name (block) @body) @function
(variable_declaration . (identifier) @name [(struct_declaration "{" @body) (union_declaration "{" @body) (opaque_declaration "{" @body)]) @struct
(variable_declaration . (identifier) @name [(enum_declaration "{" @body) (error_set_declaration "{" @body)]) @enum
(variable_declaration ["const" "var"] . (identifier) @name) @constant

(comment) @comment

(call_expression function: (identifier) @call)
(call_expression function: (field_expression object: (_) @receiver member: (_) @call))

((builtin_function (builtin_identifier) @_f (arguments (string) @import)) (#any-of? @_f "@import"))
((variable_declaration . (identifier) @import.alias (builtin_function (builtin_identifier) @_f (arguments (string) @import)))
  (#any-of? @_f "@import"))
((variable_declaration . (identifier) @import.alias
  (field_expression object: (builtin_function (builtin_identifier) @_f (arguments (string) @import)) member: (_) @import.member))
  (#any-of? @_f "@import"))
