(class_definition name: (_) @name body: (_)? @body) @class
(object_definition name: (_) @name body: (_)? @body) @class
(package_object name: (_) @name body: (_)? @body) @module
(trait_definition name: (_) @name body: (_)? @body) @trait
(enum_definition name: (_) @name body: (_)? @body) @enum
(function_definition name: (_) @name body: (_) @body) @function
(function_declaration name: (_) @name) @prototype
(type_definition name: (_) @name) @type
(given_definition name: (_) @name) @constant
(template_body (val_definition pattern: (identifier) @name value: (_) @body) @constant)
(compilation_unit (val_definition pattern: (identifier) @name value: (_) @body) @constant)

[(comment) (block_comment)] @comment
(annotation) @decorator

(extends_clause [(type_identifier) (stable_type_identifier) (generic_type)] @base)
(call_expression function: (identifier) @call)
(call_expression function: (generic_function function: (identifier) @call))
(call_expression function: (field_expression value: (_) @receiver field: (_) @call))
(instance_expression [(type_identifier) (stable_type_identifier) (generic_type)] @call)

(package_clause name: (_) @package)
(import_declaration) @import.list
