(function_item name: (_) @name body: (_) @body) @function
(function_signature_item name: (_) @name) @prototype
(struct_item name: (_) @name body: (field_declaration_list)? @body) @struct
(union_item name: (_) @name body: (_) @body) @struct
(enum_item name: (_) @name body: (_) @body) @enum
(trait_item name: (_) @name body: (_) @body) @trait
(impl_item type: (reference_type type: (_) @name) body: (_) @body) @impl
(impl_item type: (_) @name body: (_) @body) @impl
(type_item name: (_) @name) @type
(mod_item name: (_) @name body: (_) @body) @module
(const_item name: (_) @name) @constant
(static_item name: (_) @name) @constant
(macro_definition name: (_) @name ["{" "("] @body) @macro

; Items inside a macro's braces, such as `cfg_if!`, are only tokens to the grammar.
(source_file (macro_invocation (token_tree) @items))
(declaration_list (macro_invocation (token_tree) @items))

[(line_comment) (block_comment)] @comment
(attribute_item) @decorator

(impl_item trait: (_) @base)
(trait_item bounds: (trait_bounds [(type_identifier) (scoped_type_identifier) (generic_type)] @base))
(call_expression function: [(identifier) (scoped_identifier)] @call)
(call_expression function: (field_expression value: (_) @receiver field: (_) @call))
(generic_function function: [(identifier) (scoped_identifier)] @call)
(generic_function function: (field_expression value: (_) @receiver field: (_) @call))
(macro_invocation macro: (_) @call)
(token_tree (identifier) @call.token)
(struct_expression name: (_) @call)

(use_declaration argument: (_) @import.list)
(mod_item name: (_) @import !body)
