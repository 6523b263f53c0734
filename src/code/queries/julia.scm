(module_definition name: (_) @name) @module
(function_definition
  (signature
    [(identifier) @name
     (call_expression . (_) @name)
     (typed_expression . (call_expression . (_) @name))
     (where_expression . [(call_expression . (_) @name) (typed_expression . (call_expression . (_) @name))])])) @function
(assignment . [(call_expression . (_) @name) (where_expression . (call_expression . (_) @name))]) @function
(macro_definition (signature (call_expression . (_) @name))) @macro
(struct_definition (type_head [(identifier) @name (parametrized_type_expression . (_) @name) (binary_expression . (_) @name)])) @struct
(abstract_definition (type_head [(identifier) @name (parametrized_type_expression . (_) @name) (binary_expression . (_) @name)])) @type
(const_statement (assignment . (identifier) @name)) @constant

[(line_comment) (block_comment)] @comment
(source_file (string_literal) @comment)
(module_definition (string_literal) @comment)

(type_head (binary_expression (_) @base .))
(call_expression . [(identifier) (field_expression)] @call)

((call_expression . (identifier) @_f (argument_list . (string_literal) @import)) (#any-of? @_f "include"))
(using_statement [(identifier) @import (import_path) @import (selected_import . (_) @import)])
(import_statement [(identifier) @import (import_path) @import (selected_import . (_) @import)])
