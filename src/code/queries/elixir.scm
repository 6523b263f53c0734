; Every definition is a call to the grammar.

((call target: (identifier) @_d (arguments . (alias) @name) (do_block) @body) @module (#any-of? @_d "defmodule"))
((call target: (identifier) @_d (arguments . (alias) @name) (do_block) @body) @interface (#any-of? @_d "defprotocol"))
((call target: (identifier) @_d (arguments . (alias) @name @base) (do_block) @body) @impl (#any-of? @_d "defimpl"))
((call
  target: (identifier) @_d
  (arguments . [(identifier) @name (call target: (identifier) @name) (binary_operator left: (call target: (identifier) @name))])
  (do_block)? @body) @function @clause
  (#any-of? @_d "def" "defp" "defmacro" "defmacrop" "defguard" "defguardp" "defdelegate"))
((unary_operator operator: "@" operand: (call target: (identifier) @_a (arguments (binary_operator left: (identifier) @name)))) @type
  (#any-of? @_a "type" "typep" "opaque"))
((unary_operator operator: "@" operand: (call target: (identifier) @name)) @constant
  (#not-any-of? @name "doc" "moduledoc" "typedoc" "spec" "impl" "type" "typep" "opaque" "callback" "macrocallback"
    "behaviour" "derive" "enforce_keys" "compile" "deprecated" "dialyzer" "tag" "moduletag" "before_compile"))

(comment) @comment
((unary_operator operator: "@" operand: (call target: (identifier) @_a)) @comment (#any-of? @_a "doc" "moduledoc" "typedoc"))
((unary_operator operator: "@" operand: (call target: (identifier) @_a)) @decorator (#any-of? @_a "spec" "impl"))

((unary_operator operator: "@" operand: (call target: (identifier) @_a (arguments (alias) @base))) (#any-of? @_a "behaviour"))
(call target: (identifier) @call)
(call target: (dot left: (_) @receiver right: (identifier) @call))

((call target: (identifier) @_i (arguments . [(alias) (dot)] @import.list)) (#any-of? @_i "alias" "import" "use" "require"))
