#include "extract/pdf/tables/aligned.hpp"

#include <algorithm>
#include <optional>

#include "extract/pdf/tables/lookalikes.hpp"

namespace silica::extract {
namespace {

/// The least gaps, as shares of the type's size, that begin a column and that keep one apart.
constexpr double k_opening_gap = 0.85;
constexpr double k_narrowest_gutter = 0.4;

/// The width that a column's text takes, and the lines that have text there.
struct Column {
  double left = 0;
  double right = 0;
  std::vector<size_t> lines;
};
using Columns = std::vector<Column>;

size_t count_shared_lines(const Column& a, const Column& b) {
  return static_cast<size_t>(
      std::ranges::count_if(a.lines, [&](size_t line) { return std::ranges::binary_search(b.lines, line); }));
}

void absorb(Column& column, const Column& other) {
  std::vector<size_t> lines;
  std::ranges::set_union(column.lines, other.lines, std::back_inserter(lines));
  column = {std::min(column.left, other.left), std::max(column.right, other.right), std::move(lines)};
}

/// Splits a line at its wide gaps, and at narrower ones that lie between the columns found so far.
Columns phrases_of(const WordLine& line, size_t number, const Columns& columns) {
  const auto is_in_gutter = [&](double left, double right) {
    for (size_t i = 1; i < columns.size(); ++i) {
      if (std::min(right, columns[i].left) - std::max(left, columns[i - 1].right) >= k_narrowest_gutter * line.size)
        return true;
    }
    return false;
  };
  Columns phrases;
  for (const TableWord& word : line.words) {
    const double end = phrases.empty() ? 0 : phrases.back().right;
    if (phrases.empty() || word.box.left - end >= k_opening_gap * line.size || is_in_gutter(end, word.box.left)) {
      phrases.push_back({word.box.left, word.box.right, {number}});
    } else {
      phrases.back().right = std::max(end, word.box.right);
    }
  }
  return phrases;
}

/// Returns the columns with one more line, unless that line runs across a gutter that several others keep.
std::optional<Columns> with_line(Columns columns, const WordLine& line, size_t number) {
  const Columns phrases = phrases_of(line, number, columns);
  const size_t before = columns.size();
  columns.insert(columns.end(), phrases.begin(), phrases.end());
  std::ranges::sort(columns, {}, &Column::left);
  Columns merged;
  for (const Column& column : columns) {
    if (merged.empty() || column.left - merged.back().right >= k_narrowest_gutter * line.size) {
      merged.push_back(column);
    } else if (count_shared_lines(merged.back(), column) > 1) {
      return std::nullopt;
    } else {
      absorb(merged.back(), column);
    }
  }
  if (merged.size() < 2 || (phrases.size() == 1 && merged.size() < before)) return std::nullopt;
  return merged;
}

/// Returns the columns' edges. A title that is centred over its column, and a wide space in one cell, make no column.
std::vector<double> edges_between(Columns columns, size_t line_count) {
  for (size_t i = 1; i < columns.size();) {
    const size_t fewest = std::min(columns[i - 1].lines.size(), columns[i].lines.size());
    const bool is_title = fewest == 1 && line_count > 2 && count_shared_lines(columns[i - 1], columns[i]) == 0;
    if (is_title) {
      absorb(columns[i - 1], columns[i]);
      columns.erase(columns.begin() + static_cast<ptrdiff_t>(i));
    } else {
      ++i;
    }
  }
  std::vector<double> edges;
  for (const Column& column : columns) edges.push_back(column.left - 0.1);
  edges.push_back(columns.back().right);
  return edges;
}

/// A run of lines whose gaps line up.
class AlignedBlock {
 public:
  AlignedBlock(std::span<const WordLine> lines, const std::vector<Box>& rules) : rules_(rules) {
    Columns columns = phrases_of(lines[0], 0, {});
    // A heading has a gap after its number.
    const bool is_numbered = lines[0].words[0].word->text.find_first_not_of("0123456789.") == std::string::npos;
    const bool is_heading = lines.size() > 1 && (lines[0].size > 1.12 * lines[1].size ||
                                                 (is_numbered && columns.size() == 2 && is_bold(lines[0])));
    if (columns.size() < 2 || is_heading) return;
    for (size_t i = 1; i < lines.size(); ++i) {
      const double step = lines[i].baseline - lines[i - 1].baseline;
      if (step > 3 * lines[i].size) break;
      std::optional<Columns> wider = with_line(columns, lines[i], i);
      if (!wider) break;
      columns = *std::move(wider);
      // A last line with text in the first column alone is more often a caption or a paragraph.
      const bool is_first_column_alone = std::ranges::none_of(
          columns.begin() + 1, columns.end(), [&](const Column& column) { return column.lines.back() == i; });
      const bool is_alone =
          std::ranges::count_if(columns, [&](const Column& column) { return column.lines.back() == i; }) == 1;
      if (is_first_column_alone || (is_alone && (step > 1.5 * lines[i].size || lines_.size() < i))) {
        if (i > lines_.size() + 3) break;
        continue;
      }
      lines_ = lines.first(i + 1);
      columns_ = columns;
    }
  }

  size_t size() const { return lines_.size(); }

  /// Returns no rows if the block is no table.
  FoundTable read() const {
    if (lines_.size() < 2) return {};
    const std::vector<double> edges = edges_between(columns_, lines_.size());
    if (edges.size() < 3) return {};
    std::vector<size_t> ruled_off;  // The lines that have a rule above them.
    for (size_t i = 1; i < lines_.size(); ++i) {
      if (has_rule(lines_[i - 1].baseline, lines_[i].baseline)) ruled_off.push_back(i);
    }
    const double reach = 2 * lines_[0].size;
    const bool is_framed = has_rule(lines_.front().baseline - reach, lines_.front().baseline) ||
                           has_rule(lines_.back().baseline, lines_.back().baseline + reach);
    const bool has_ruled_header = !ruled_off.empty() && ruled_off.front() <= 3;
    Table table;
    size_t begin = 0;
    ruled_off.push_back(lines_.size());
    for (const size_t end : ruled_off) {
      const Table rows = rows_of(lines_.subspan(begin, end - begin), edges);
      table.insert(table.end(), rows.begin(), rows.end());
      begin = end;
    }
    const bool has_bold_header = is_bold(lines_[0]) && !is_bold(lines_.back());
    const TableSigns signs{.has_header = has_ruled_header || has_bold_header,
                           .is_ruled = has_ruled_header && is_framed};
    if (reads_as_table(table, signs)) return {std::move(table)};
    return reads_as_labelled_values(table) ? FoundTable{std::move(table), true} : FoundTable{};
  }

 private:
  static bool is_bold(const WordLine& line) {
    return std::ranges::all_of(line.words, [](const TableWord& word) { return word.word->is_bold; });
  }

  /// Whether a rule between the two heights reaches from the first column to the last.
  bool has_rule(double top, double bottom) const {
    for (auto rule = std::ranges::upper_bound(rules_, top, {}, &Box::top); rule != rules_.end() && rule->top < bottom;
         ++rule) {
      if (rule->left < columns_.front().right && rule->right > columns_.back().left) return true;
    }
    return false;
  }

  const std::vector<Box>& rules_;
  std::span<const WordLine> lines_;
  Columns columns_;
};

}  // namespace

std::vector<FoundTable> find_aligned_tables(std::vector<TableWord> words, const std::vector<Box>& level_rules) {
  constexpr size_t k_most_lines = 400;
  const std::vector<WordLine> lines = lines_of_words(std::move(words));
  std::vector<FoundTable> tables;
  for (size_t at = 0; at < lines.size();) {
    const std::span<const WordLine> rest(&lines[at], std::min(k_most_lines, lines.size() - at));
    const AlignedBlock block(rest, level_rules);
    FoundTable table = block.read();
    // A short block may be a stray line and the start of a table.
    at += table.rows.empty() && block.size() <= 3 ? 1 : block.size();
    if (!table.rows.empty()) tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace silica::extract
