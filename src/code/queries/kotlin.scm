(class_declaration "interface" name: (_) @name (class_body)? @body) @interface
(class_declaration name: (_) @name (enum_class_body) @body) @enum
(class_declaration name: (_) @name (class_body)? @body) @class
(object_declaration name: (_) @name (class_body)? @body) @class
(function_declaration name: (_) @name (function_body)? @body) @function
(secondary_constructor "constructor" @name (block)? @body) @method
(type_alias type: (identifier) @name) @type
(source_file (property_declaration (variable_declaration . (identifier) @name)) @constant)
((class_body (property_declaration (variable_declaration . (identifier) @name)) @constant) (#upper-case? @name))

[(line_comment) (block_comment)] @comment
(annotation) @decorator
; Below an annotation with arguments, the grammar may read `enum class Name` as an infix call, and sees no error.
((infix_expression (identifier) @misread) (#any-of? @misread "class" "object" "interface" "fun"))

(delegation_specifier [(user_type) @base (constructor_invocation (user_type) @base) (explicit_delegation . (user_type) @base)])
(call_expression . (identifier) @call)
(call_expression . (navigation_expression . (_) @receiver (identifier) @call .))

(package_header (qualified_identifier) @package)
(import (qualified_identifier) @import "*"? @import.member (identifier)? @import.alias)
