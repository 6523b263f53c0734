; Using a component is calling it.

(jsx_opening_element name: (_) @call (#capitalised? @call))
(jsx_self_closing_element name: (_) @call (#capitalised? @call))
