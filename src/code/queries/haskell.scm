; A function's signature and its equations are one symbol.

(declarations [(signature name: (_) @name) (function name: (_) @name) (bind name: (_) @name)] @function @clause)
(declarations (function (infix operator: (_) @name)) @function @clause)
(class_declarations [(signature name: (_) @name) (function name: (_) @name) (bind name: (_) @name)] @method @clause)
(instance_declarations [(function name: (_) @name) (bind name: (_) @name)] @method @clause)
(data_type name: (_) @name) @type
(field name: (field_name) @name) @variable
(newtype name: (_) @name) @type
(type_synonym name: (_) @name) @type
(type_family name: (_) @name) @type
(class name: (_) @name declarations: (_)? @body) @trait
(instance name: (_) @base patterns: (_) @name declarations: (_)? @body) @impl

[(comment) (haddock)] @comment

(apply function: [(variable) (qualified)] @call)
(infix left_operand: (variable) @call)
(infix right_operand: (variable) @call)

(import module: (_) @import alias: (_)? @import.alias)
