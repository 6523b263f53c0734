#include "extract/pdf/tables/grid.hpp"

#include <algorithm>
#include <limits>

#include "extract/pdf/page_text.hpp"
#include "extract/pdf/text_direction.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// Whether each cell of `line` could be the rest of the one above: its first word would not have fitted there.
bool continues(const TableRow& above, const TableRow& line, std::span<const double> text_ends) {
  for (size_t column = 0; column < line.size(); ++column) {
    if (line[column].empty()) continue;
    if (above[column].empty()) return false;
    const TableWord& next = line[column].front();
    const bool would_fit = above[column].back().box.right + next.word->size / 2 + next.box.width() < text_ends[column];
    if (would_fit && !above[column].back().word->text.ends_with('-')) return false;
  }
  return true;
}

/// Whether each cell reads as the middle of a phrase. A column of single words or figures never wraps.
bool reads_on(const TableRow& above, const TableRow& line) {
  for (size_t column = 0; column < line.size(); ++column) {
    if (line[column].empty()) continue;
    const std::string& last = above[column].back().word->text;
    const char next = line[column].front().word->text.front();
    if (!last.ends_with('-') && !last.ends_with(',') && next != '(' && (above[column].size() < 2 || !is_lower(next)))
      return false;
  }
  return true;
}

/// Returns the distance between baselines above which a line begins a row, if rows lie further apart than a cell's
/// lines.
double row_spacing(std::span<const WordLine> lines, const Table& cells) {
  double wrapped = std::numeric_limits<double>::infinity();
  std::vector<double> between_rows;
  for (size_t i = 1; i < lines.size(); ++i) {
    const double step = lines[i].baseline - lines[i - 1].baseline;
    if (step < 0.8 * lines[i].size) continue;
    if (2 * count_filled(cells[i]) <= cells[i].size() || cells[i].front().empty()) {
      wrapped = std::min(wrapped, step);
    } else {
      between_rows.push_back(step);
    }
  }
  if (between_rows.empty()) return 0;
  std::ranges::sort(between_rows);
  return between_rows[between_rows.size() / 2] > wrapped + 1.5 ? wrapped + 1 : 0;
}

}  // namespace

std::vector<WordLine> lines_of_words(std::vector<TableWord> words) {
  std::ranges::stable_sort(words, {}, [](const TableWord& word) { return word.word->baseline; });
  std::vector<WordLine> lines;
  for (const TableWord& word : words) {
    const double size = word.word->size;
    if (!lines.empty()) {
      WordLine& line = lines.back();
      const bool differs_in_size = std::min(size, line.size) < 0.85 * std::max(size, line.size);
      if (word.word->baseline - line.baseline <= (differs_in_size ? 0.5 : 0.3) * std::max(size, line.size)) {
        line.words.push_back(word);
        line.box = line.box.joined(word.box);
        if (size > line.size) line.baseline = word.word->baseline;
        line.size = std::max(line.size, size);
        continue;
      }
    }
    lines.push_back({{word}, word.box, word.word->baseline, size});
  }
  for (WordLine& line : lines)
    std::ranges::stable_sort(line.words, {}, [](const TableWord& word) { return word.box.left; });
  return lines;
}

TableRow cells_of(const WordLine& line, std::span<const double> edges) {
  TableRow cells(edges.size() - 1);
  const std::span<const double> inner = edges.subspan(1, edges.size() - 2);
  for (const TableWord& word : line.words) {
    // A word that is too long for its cell runs into the next.
    const double place = word.box.left + std::min(word.box.width() / 2, word.word->size / 2);
    cells[std::ranges::upper_bound(inner, place) - inner.begin()].push_back(word);
  }
  return cells;
}

size_t count_filled(const TableRow& row) {
  return row.size() - static_cast<size_t>(std::ranges::count_if(row, &TableCell::empty));
}

Table rows_of(std::span<const WordLine> lines, std::span<const double> edges) {
  Table cells;
  std::vector<double> text_ends(edges.begin(), edges.end() - 1);
  for (const WordLine& line : lines) {
    const TableRow& row = cells.emplace_back(cells_of(line, edges));
    for (size_t column = 0; column < row.size(); ++column) {
      if (!row[column].empty()) text_ends[column] = std::max(text_ends[column], row[column].back().box.right);
    }
  }
  const double spacing = row_spacing(lines, cells);
  const auto joins_row = [&](size_t i) {
    const double step = lines[i].baseline - lines[i - 1].baseline;
    if (step < 0.8 * lines[i].size) return true;  // A cell is centred between two lines of its neighbour.
    if (spacing > 0) return step < spacing;
    if (step > 1.5 * lines[i].size || count_filled(cells[i]) == cells[i].size()) return false;
    if (!continues(cells[i - 1], cells[i], text_ends)) return false;
    return reads_on(cells[i - 1], cells[i]) || (cells[i].front().empty() && count_filled(cells[i]) == 1);
  };
  Table rows;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (i == 0 || !joins_row(i)) rows.emplace_back(cells[i].size());
    for (size_t column = 0; column < cells[i].size(); ++column)
      rows.back()[column].insert(rows.back()[column].end(), cells[i][column].begin(), cells[i][column].end());
  }
  return rows;
}

std::string text_of(const TableCell& cell) {
  std::string text;
  for (const WordLine& line : lines_of_words(cell)) {
    std::string drawn;
    for (size_t i = 0; i < line.words.size(); ++i) {
      const bool is_apart = i > 0 && (line.words[i - 1].word->space_after ||
                                      line.words[i].box.left - line.words[i - 1].box.right >= line.size / 8);
      drawn += is_apart ? ' ' + line.words[i].word->text : line.words[i].word->text;
    }
    const bool is_hyphenated = text.size() > 1 && text.ends_with('-') && text[text.size() - 2] != ' ';
    if (!text.empty()) text += is_hyphenated ? k_break_in_cell : " ";
    text += in_logical_order(std::move(drawn));
  }
  return text;
}

std::string text_of(const FoundTable& table) {
  std::vector<size_t> columns;
  for (size_t column = 0; column < table.rows.front().size(); ++column) {
    if (std::ranges::any_of(table.rows, [&](const TableRow& row) { return !row[column].empty(); }))
      columns.push_back(column);
  }
  std::vector<std::string> lines;
  for (const TableRow& row : table.rows) {
    std::vector<std::string> cells;
    for (const size_t column : columns) {
      if (!table.is_plain || !row[column].empty()) cells.push_back(text_of(row[column]));
    }
    lines.push_back(table.is_plain ? join(cells, " ") : str_cat("| ", join(cells, " | "), " |"));
  }
  return join(lines, "\n");
}

}  // namespace silica::extract
