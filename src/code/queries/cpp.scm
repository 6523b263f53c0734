; Follows c.scm. A namespace is no symbol and adds nothing to a name.

(class_specifier name: (_) @name body: (_) @body) @class
(declaration declarator: (reference_declarator) @declarator) @prototype
(field_declaration declarator: [(function_declarator) (pointer_declarator) (reference_declarator)] @declarator) @prototype
((field_declaration (type_qualifier) @_qualifier declarator: (_) @declarator default_value: (_) @body) @constant
  (#any-of? @_qualifier "const" "constexpr"))
(alias_declaration name: (_) @name) @type
(concept_definition name: (_) @name) @interface

(template_declaration parameters: (_) @decorator)

(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)
(call_expression function: [(qualified_identifier) (template_function)] @call)
(new_expression type: (_) @call)
