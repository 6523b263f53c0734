(class_definition name: (identifier) @name body: (block) @body) @class
(function_definition name: (identifier) @name body: (block) @body) @function
((assignment left: (identifier) @name) @constant (#upper-case? @name))
(type_alias_statement left: (type) @name) @type

(comment) @comment
(expression_statement . (string) @docstring .)
(decorator) @decorator

(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base))
(call function: (identifier) @call)
(call function: (attribute object: (_) @receiver attribute: (identifier) @call))
(decorator (identifier) @call)

(import_statement name: (dotted_name) @import)
(import_statement name: (aliased_import name: (_) @import alias: (_) @import.alias))
(import_from_statement module_name: (_) @import name: (dotted_name) @import.member)
(import_from_statement
  module_name: (_) @import
  name: (aliased_import name: (_) @import.member alias: (_) @import.alias))
(import_from_statement module_name: (_) @import (wildcard_import) @import.member)
