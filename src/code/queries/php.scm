(class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(trait_declaration name: (_) @name body: (_) @body) @trait
(enum_declaration name: (_) @name body: (_) @body) @enum
(function_definition name: (_) @name body: (_) @body) @function
(method_declaration name: (_) @name body: (_)? @body) @method
(const_declaration (const_element . (name) @name)) @constant

(comment) @comment
(attribute_list) @decorator

(base_clause (_) @base)
(class_interface_clause (_) @base)
(use_declaration [(name) (qualified_name)] @base)
(function_call_expression function: [(name) (qualified_name)] @call)
(member_call_expression object: (_) @receiver name: (name) @call)
(nullsafe_member_call_expression object: (_) @receiver name: (name) @call)
(scoped_call_expression scope: (_) @receiver name: (name) @call)
(object_creation_expression [(name) (qualified_name)] @call)

(namespace_definition name: (_) @package)
(namespace_use_declaration) @import.list
(require_expression [(string) @import (encapsed_string) @import (_ [(string) (encapsed_string)] @import)])
(require_once_expression [(string) @import (encapsed_string) @import (_ [(string) (encapsed_string)] @import)])
(include_expression [(string) @import (encapsed_string) @import (_ [(string) (encapsed_string)] @import)])
(include_once_expression [(string) @import (encapsed_string) @import (_ [(string) (encapsed_string)] @import)])
