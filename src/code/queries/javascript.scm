; Also the first half of TypeScript, TSX, Vue and Svelte.

(function_declaration name: (_) @name body: (_) @body) @function
(generator_function_declaration name: (_) @name body: (_) @body) @function
(class_declaration name: (_) @name body: (_) @body) @class
(method_definition name: (_) @name body: (_) @body) @method
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body) (generator_function body: (_) @body)]) @function
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @class
(pair key: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @method
(assignment_expression
  left: [(identifier) (member_expression)] @name
  right: [(arrow_function body: (_) @body) (function_expression !name body: (_) @body)]) @function
(function_expression name: (_) @name body: (_) @body) @function
(class name: (_) @name body: (_) @body) @class
(export_statement "default" @name value: [(arrow_function body: (_) @body) (function_expression !name body: (_) @body)]) @function
(program (lexical_declaration (variable_declarator name: (identifier) @name) @constant))
(program (variable_declaration (variable_declarator name: (identifier) @name) @variable))
(export_statement declaration: (_ (variable_declarator name: (identifier) @name) @constant))

(comment) @comment
(decorator) @decorator

(call_expression function: (identifier) @call)
(call_expression function: (member_expression object: (_) @receiver property: (_) @call))
(new_expression constructor: [(identifier) (member_expression)] @call)

(import_statement . source: (_) @import)
(import_statement (import_clause (identifier) @import.default) source: (_) @import)
(import_statement (import_clause (namespace_import (identifier) @import.alias)) source: (_) @import)
(import_statement
  (import_clause (named_imports (import_specifier name: _ @import.member alias: _? @import.alias)))
  source: (_) @import)
(export_statement (export_clause (export_specifier name: _ @import.member alias: _? @import.alias)) source: (_) @import)
(export_statement "*" @import.member source: (_) @import)
(export_statement (namespace_export (identifier) @import.alias) source: (_) @import)
((call_expression function: [(identifier) (import)] @_f arguments: (arguments . (string) @import))
  (#any-of? @_f "require" "import"))
((variable_declarator
  name: [(identifier) @import.alias (object_pattern (shorthand_property_identifier_pattern) @import.member)]
  value: (call_expression function: (identifier) @_f arguments: (arguments . (string) @import)))
  (#any-of? @_f "require"))
((variable_declarator
  name: (object_pattern (pair_pattern key: (property_identifier) @import.member value: (identifier) @import.alias))
  value: (call_expression function: (identifier) @_f arguments: (arguments . (string) @import)))
  (#any-of? @_f "require"))
((variable_declarator
  name: (identifier) @import.alias
  value: (member_expression
    object: (call_expression function: (identifier) @_f arguments: (arguments . (string) @import))
    property: (_) @import.member))
  (#any-of? @_f "require"))

(export_statement "default" declaration: (_ name: (_) @export))
(export_statement "default" value: (identifier) @export)
(export_statement (export_clause (export_specifier name: (_) @export alias: _ @import.alias)) !source)
((assignment_expression
  left: (member_expression) @_left
  right: [(identifier) @export (function_expression name: (_) @export) (class name: (_) @export)])
  (#any-of? @_left "module.exports"))
