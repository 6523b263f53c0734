(function_declaration name: (_) @name body: (_)? @body) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @scope)) name: (_) @name body: (_)? @body) @method
(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @struct
(type_spec name: (_) @name type: (interface_type "{" @body)) @interface
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(method_elem name: (_) @name) @prototype
(const_spec name: (identifier) @name) @constant
(var_spec name: (identifier) @name) @variable

(comment) @comment

(field_declaration !name type: (_) @base)
(interface_type (type_elem [(type_identifier) (qualified_type)] @base))
(call_expression function: (identifier) @call)
(call_expression function: (selector_expression operand: (_) @receiver field: (_) @call))
; To the grammar, `Map[int](1)` is an index or a conversion.
(call_expression function: (index_expression operand: [(identifier) (selector_expression)] @call))
(type_conversion_expression type: (generic_type type: (_) @call))
(composite_literal type: [(type_identifier) (qualified_type)] @call)

(package_clause (package_identifier) @package)
(import_spec name: (_)? @import.alias path: (_) @import)
