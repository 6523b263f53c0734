#pragma once

#include "extract/pdf/tables/grid.hpp"

namespace silica::extract {

/// What speaks for a table, besides its alignment.
struct TableSigns {
  bool has_header = false;  ///< Its first row is bold or ruled off.
  bool is_ruled = false;    ///< It has a rule under its header, and one above or below it.
};

/// Tells a table from other text that lines up: contents, an index, a list, code, formulas and columns of prose.
bool reads_as_table(const Table& table, TableSigns signs);

/// Whether short labels have values beside them. Poppler would read all the labels first, and then all the values.
bool reads_as_labelled_values(const Table& table);

}  // namespace silica::extract
