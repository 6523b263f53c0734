(function_definition name: (_) @name body: (_) @body) @function
((program (variable_assignment name: (variable_name) @name) @constant) (#upper-case? @name))
((program (declaration_command (variable_assignment name: (variable_name) @name)) @constant) (#upper-case? @name))

(comment) @comment

(command name: (command_name (word) @call))

((command name: (command_name) @_c . argument: (_) @import) (#any-of? @_c "source" "." "load"))
