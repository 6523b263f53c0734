#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "extract/pdf/page_layout.hpp"

// The parts that both ways of finding a table share. All positions are upright.
namespace silica::extract {

struct TableWord {
  const PlacedWord* word;
  Box box;
};

/// Words on one baseline, from left to right.
struct WordLine {
  std::vector<TableWord> words;
  Box box;
  double baseline = 0;
  double size = 0;
};

using TableCell = std::vector<TableWord>;
using TableRow = std::vector<TableCell>;
using Table = std::vector<TableRow>;

struct FoundTable {
  Table rows;
  bool is_plain = false;  ///< Labels and values line up, but nothing says that they are a table.
};

/// Returns the lines from the top down. Raised and lowered words join the line that they belong to.
std::vector<WordLine> lines_of_words(std::vector<TableWord> words);

/// Sorts a line's words into the columns between the ascending `edges`, which include the outer two.
TableRow cells_of(const WordLine& line, std::span<const double> edges);

size_t count_filled(const TableRow& row);

/// Groups lines that no rule separates into rows, by their spacing and by whether their text had to wrap.
Table rows_of(std::span<const WordLine> lines, std::span<const double> edges);

std::string text_of(const TableCell& cell);

/// Returns a line such as `| a | | c |` for each row. Columns with no text at all are left out. A plain
/// table has only spaces between its cells.
std::string text_of(const FoundTable& table);

}  // namespace silica::extract
