; C++ is this file followed by cpp.scm.

(function_definition declarator: (_) @declarator body: (_)? @body) @function
(declaration declarator: [(function_declarator) (pointer_declarator)] @declarator) @prototype
(struct_specifier name: (_) @name body: (_) @body) @struct
(union_specifier name: (_) @name body: (_) @body) @struct
(enum_specifier name: (_) @name body: (_) @body) @enum
(type_definition declarator: (_) @declarator) @type
(preproc_function_def name: (_) @name value: (_)? @body) @macro
(preproc_def name: (_) @name value: (_)) @macro
((declaration (type_qualifier) @_qualifier declarator: (init_declarator value: (_) @body) @declarator) @constant
  (#any-of? @_qualifier "const" "constexpr"))

(comment) @comment

(call_expression function: (identifier) @call)
(call_expression function: (field_expression argument: (_) @object field: (_) @call))

(preproc_include path: (_) @import)
