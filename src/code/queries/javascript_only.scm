; Follows javascript.scm, with what TypeScript's grammar names otherwise.

(field_definition property: (_) @name value: (arrow_function body: (_) @body)) @method
(class_heritage [(identifier) (member_expression)] @base)
