#include "extract/pdf/tables/lookalikes.hpp"

#include <algorithm>

#include "util/strings.hpp"

namespace silica::extract {
namespace {

bool is_figure(const TableCell& cell) {
  const std::string text = text_of(cell);
  const auto digits = std::ranges::count_if(text, is_digit);
  return digits > 0 && std::ranges::count_if(text, is_letter) <= digits;
}

/// Returns the share of the filled cells, in the columns from `first` and before `end`, that pass the test.
template <class Test>
double share_of_cells(const Table& table, size_t first, size_t end, const Test& test) {
  double filled = 0;
  double passing = 0;
  for (const TableRow& row : table) {
    for (size_t column = first; column < end; ++column) {
      if (row[column].empty()) continue;
      ++filled;
      passing += test(row[column]) ? 1 : 0;
    }
  }
  return filled == 0 ? 0 : passing / filled;
}

bool has_leader(const TableCell& cell) {
  const std::string text = text_of(cell);
  return contains(text, ". . .") || contains(text, "....");
}

/// Whether the cell ends as an index's entry does, in a comma and a page.
bool is_index_entry(const TableCell& cell) {
  return cell.size() > 1 && cell[cell.size() - 2].word->text.ends_with(',') && is_digit(cell.back().word->text[0]);
}

bool is_code(const TableCell& cell) {
  return std::ranges::all_of(cell, [](const TableWord& word) { return word.word->is_monospace; });
}

bool is_prose(const TableCell& cell) {
  return cell.size() > 5;
}

bool is_sign(const TableCell& cell) {
  const std::string text = text_of(cell);
  return text.size() <= 3 && std::ranges::none_of(text, [](char c) { return is_letter(c) || is_digit(c); });
}

/// Whether the cell is a list's marker, or the number of a section or a formula.
bool is_marker(const TableCell& cell) {
  const std::string& text = cell.front().word->text;
  return is_sign(cell) ||
         (cell.size() == 1 && text.size() <= 12 && (text.ends_with('.') || text.ends_with(')') || text.ends_with(']')));
}

/// Whether titles are followed by page numbers that never fall.
bool is_contents(const Table& table) {
  std::string last;
  for (const TableRow& row : table) {
    if (row.back().empty()) continue;
    const std::string page = text_of(row.back());
    if (page.find_first_not_of("ivx") == std::string::npos) continue;
    if (!std::ranges::all_of(page, is_digit) || std::pair(page.size(), page) < std::pair(last.size(), last))
      return false;
    last = page;
  }
  return share_of_cells(table, 0, table.front().size() - 1, is_figure) <= 0.6;
}

}  // namespace

bool reads_as_table(const Table& table, TableSigns signs) {
  const size_t width = table.front().size();
  const auto share = [&](const auto& test) { return share_of_cells(table, 0, width, test); };
  const auto column_share = [&](size_t column, const auto& test) {
    return share_of_cells(table, column, column + 1, test);
  };
  size_t filled = 0;
  size_t whole_rows = 0;
  for (const TableRow& row : table) {
    filled += count_filled(row);
    whole_rows += count_filled(row) >= std::max<size_t>(2, (2 * width + 2) / 3) ? 1 : 0;
  }
  if (whole_rows < 2 || share(has_leader) > 0.05 || share(is_index_entry) > 0.3 || is_contents(table)) return false;
  if (signs.is_ruled) return share(is_code) < 0.95;
  if (whole_rows < 3 || 5 * filled < 3 * width * table.size() || share(is_code) > 0.7) return false;

  size_t plain_columns = 0;
  size_t prose_columns = 0;
  for (size_t column = 0; column < width; ++column) {
    plain_columns += column_share(column, is_marker) < 0.6 ? 1 : 0;
    prose_columns += column_share(column, is_prose) > 0.6 ? 1 : 0;
  }
  if (signs.has_header) return plain_columns >= 2;
  if (prose_columns >= 2) return false;
  return plain_columns >= 3 || (plain_columns == 2 && whole_rows >= 4 && column_share(width - 1, is_figure) > 0.7);
}

bool reads_as_labelled_values(const Table& table) {
  const size_t width = table.front().size();
  const auto is_labelled = [](const TableRow& row) {
    return !row[0].empty() && row[0].size() <= 4 && !is_marker(row[0]) && count_filled(row) >= 2;
  };
  const auto labelled = static_cast<size_t>(std::ranges::count_if(table, is_labelled));
  return labelled >= 3 && 5 * labelled >= 4 * table.size() && share_of_cells(table, 0, width, has_leader) == 0 &&
         share_of_cells(table, 0, width, is_index_entry) <= 0.3 && !is_contents(table);
}

}  // namespace silica::extract
