(class_declaration name: (_) @name body: (_)? @body) @class
(record_declaration name: (_) @name body: (_)? @body) @class
(struct_declaration name: (_) @name body: (_)? @body) @struct
(interface_declaration name: (_) @name body: (_)? @body) @interface
(enum_declaration name: (_) @name body: (_)? @body) @enum
(delegate_declaration name: (_) @name) @type
(method_declaration name: (_) @name body: (_)? @body) @method
(constructor_declaration name: (_) @name body: (_)? @body) @method
(destructor_declaration name: (_) @name body: (_)? @body) @method
(operator_declaration operator: _ @name body: (_)? @body) @method
(conversion_operator_declaration type: (_) @name body: (_)? @body) @method
(indexer_declaration "this" @name) @method
(local_function_statement name: (_) @name body: (_)? @body) @function
(property_declaration name: (_) @name accessors: (_)? @body) @variable
((field_declaration (modifier) @_m (variable_declaration (variable_declarator name: (_) @name))) @constant
  (#any-of? @_m "const" "static"))

[(comment) (documentation_comment)] @comment
(attribute_list) @decorator

(base_list [(identifier) (qualified_name) (generic_name)] @base)
(primary_constructor_base_type type: (_) @base)
(invocation_expression function: [(identifier) (generic_name)] @call)
(invocation_expression function: (member_access_expression expression: (_) @receiver name: (_) @call))
(object_creation_expression type: (_) @call)

(namespace_declaration name: (_) @package)
(file_scoped_namespace_declaration name: (_) @package)
(using_directive name: (_)? @import.alias [(identifier) (qualified_name)] @import .)
