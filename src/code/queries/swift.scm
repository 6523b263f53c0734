(class_declaration declaration_kind: "struct" name: (_) @name body: (_) @body) @struct
(class_declaration declaration_kind: "enum" name: (_) @name body: (_) @body) @enum
(class_declaration declaration_kind: "extension" name: (_) @name body: (_) @body) @impl
(class_declaration declaration_kind: ["class" "actor"] name: (_) @name body: (_) @body) @class
(protocol_declaration name: (_) @name body: (_) @body) @interface
(function_declaration "func" . _ @name body: (_) @body) @function
(protocol_function_declaration "func" . _ @name) @prototype
(init_declaration "init" @name body: (_)? @body) @method
(deinit_declaration "deinit" @name body: (_) @body) @method
(subscript_declaration "subscript" @name (computed_property) @body) @method
(typealias_declaration "typealias" . (_) @name) @type
(property_declaration name: (_) @name computed_value: (_) @body) @variable
(source_file (property_declaration name: (_) @name) @constant)
(property_declaration (modifiers (property_modifier)) name: (_) @name) @constant

[(comment) (multiline_comment)] @comment
(attribute) @decorator

(inheritance_specifier inherits_from: (_) @base)
(call_expression . (simple_identifier) @call)
(call_expression . (navigation_expression target: (_) @receiver suffix: (navigation_suffix suffix: (_) @call)))

(import_declaration (identifier) @import)
