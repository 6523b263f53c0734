(function_declaration name: (_) @name) @function
(assignment_statement (variable_list . (_) @name) (expression_list . (function_definition))) @function
(field name: (identifier) @name value: (function_definition)) @function
((assignment_statement (variable_list . (_) @name)) @constant (#upper-case? @name))

(comment) @comment

(function_call name: [(identifier) (dot_index_expression) (method_index_expression)] @call)

((function_call name: (identifier) @_f arguments: (arguments . (string) @import)) (#any-of? @_f "require" "dofile"))
((assignment_statement
  (variable_list . (identifier) @import.alias)
  (expression_list . (function_call name: (identifier) @_f arguments: (arguments . (string) @import))))
  (#any-of? @_f "require"))
