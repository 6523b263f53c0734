(class name: (_) @name) @class
(module name: (_) @name) @module
(method name: (_) @name) @function
(singleton_method name: (_) @name) @method
(assignment left: (constant) @name) @constant

(comment) @comment

(superclass [(constant) (scope_resolution)] @base)
((call !receiver method: (_) @_m arguments: (argument_list [(constant) (scope_resolution)] @base))
  (#any-of? @_m "include" "extend" "prepend"))
(call receiver: (_)? @receiver method: (_) @call)
; A call without arguments looks like a local variable.
(call receiver: (identifier) @call)
(program (identifier) @call)
(body_statement (identifier) @call)
(block_body (identifier) @call)
(then (identifier) @call)
(else (identifier) @call)
(do (identifier) @call)
(begin (identifier) @call)
(ensure (identifier) @call)
((call receiver: [(constant) (scope_resolution)] @call method: (_) @_m) (#any-of? @_m "new"))

((call method: (_) @_m arguments: (argument_list (string) @import))
  (#any-of? @_m "require" "require_relative" "load" "autoload"))
