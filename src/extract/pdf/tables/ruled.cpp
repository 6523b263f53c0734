#include "extract/pdf/tables/ruled.hpp"

#include <algorithm>
#include <utility>

namespace silica::extract {
namespace {

/// Rules this near to each other, in points, touch or are one double rule.
constexpr double k_rule_slack = 3;

Box transposed(const Box& box) {
  return {box.top, box.left, box.bottom, box.right};
}

std::vector<Box> join_level_rules(std::vector<Box> rules) {
  std::ranges::sort(rules, {}, &Box::top);
  for (size_t i = 1; i < rules.size(); ++i) {
    if (rules[i].top - rules[i - 1].top <= k_rule_slack) rules[i].top = rules[i].bottom = rules[i - 1].top;
  }
  std::ranges::sort(rules, {}, [](const Box& rule) { return std::pair(rule.top, rule.left); });
  std::vector<Box> joined;
  for (const Box& rule : rules) {
    if (!joined.empty() && joined.back().top == rule.top && rule.left <= joined.back().right + k_rule_slack) {
      joined.back() = joined.back().joined(rule);
    } else {
      joined.push_back(rule);
    }
  }
  return joined;
}

bool touch(const Box& a, const Box& b) {
  return a.left <= b.right + k_rule_slack && b.left <= a.right + k_rule_slack && a.top <= b.bottom + k_rule_slack &&
         b.top <= a.bottom + k_rule_slack;
}

/// Returns the sets of rules that hang together.
std::vector<PageRules> lattices_of(PageRules rules) {
  const auto take_touching = [](std::vector<Box>& from, const Box& rule, std::vector<Box>& into) {
    std::erase_if(from, [&](const Box& other) {
      if (touch(rule, other)) into.push_back(other);
      return touch(rule, other);
    });
  };
  std::vector<PageRules> lattices;
  while (!rules.upright.empty()) {
    PageRules lattice{{}, {rules.upright.back()}};
    rules.upright.pop_back();
    for (size_t level = 0, upright = 0; upright < lattice.upright.size();) {
      while (upright < lattice.upright.size()) take_touching(rules.level, lattice.upright[upright++], lattice.level);
      while (level < lattice.level.size()) take_touching(rules.upright, lattice.level[level++], lattice.upright);
    }
    if (!lattice.level.empty()) lattices.push_back(std::move(lattice));
  }
  return lattices;
}

/// Returns the distinct positions of the rules, between the two ends.
std::vector<double> edges_of(const std::vector<Box>& rules, double Box::* position, double first, double last) {
  std::vector<double> edges{first, last};
  for (const Box& rule : rules) {
    if (rule.*position > first + k_rule_slack && rule.*position < last - k_rule_slack) edges.push_back(rule.*position);
  }
  std::ranges::sort(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  return edges;
}

class Lattice {
 public:
  explicit Lattice(const PageRules& rules) : rules_(rules), frame_(rules.level.front()) {
    for (const Box& rule : rules.level) frame_ = frame_.joined(rule);
    for (const Box& rule : rules.upright) frame_ = frame_.joined(rule);
    columns_ = edges_of(rules.upright, &Box::left, frame_.left, frame_.right);
    bands_ = edges_of(rules.level, &Box::top, frame_.top, frame_.bottom);
  }

  /// Returns no rows if the rules are not a table's.
  Table read(const std::vector<TableWord>& words) const {
    if (columns_.size() < 3) return {};
    std::vector<std::vector<TableWord>> bands(bands_.size() - 1);
    for (const TableWord& word : words) {
      const double y = word.word->baseline - word.word->size / 3;
      if (frame_.holds(word.box.middle_x(), y) && y < frame_.bottom)
        bands[std::ranges::upper_bound(bands_, y) - bands_.begin() - 1].push_back(word);
    }
    Table table;
    for (size_t band = 0; band < bands.size(); ++band) {
      if (!bands[band].empty()) add_band(band, lines_of_words(std::move(bands[band])), table);
    }
    return is_filled(table) ? table : Table{};
  }

 private:
  /// A cell that spans columns has no rule through it, and goes to the first of them.
  void add_band(size_t band, const std::vector<WordLine>& lines, Table& table) const {
    const double middle = (bands_[band] + bands_[band + 1]) / 2;
    std::vector<double> edges{frame_.left};
    std::vector<size_t> places{0};
    for (size_t column = 1; column + 1 < columns_.size(); ++column) {
      if (std::ranges::none_of(rules_.upright, [&](const Box& rule) { return rule.holds(columns_[column], middle); }))
        continue;
      edges.push_back(columns_[column]);
      places.push_back(column);
    }
    edges.push_back(frame_.right);
    Table rows = rows_of(lines, edges);
    const bool is_one_row = !holds_rows(rows, band);
    for (size_t row = 0; row < rows.size(); ++row) {
      if (row == 0 || !is_one_row) table.emplace_back(columns_.size() - 1);
      for (size_t cell = 0; cell < places.size(); ++cell) {
        TableCell& whole = table.back()[places[cell]];
        whole.insert(whole.end(), rows[row][cell].begin(), rows[row][cell].end());
      }
    }
  }

  /// Whether the space between two rules has several rows, as when only the header or groups of rows are ruled off.
  bool holds_rows(const Table& rows, size_t band) const {
    const auto is_whole = [](const TableRow& row) {
      return count_filled(row) >= 2 && 2 * count_filled(row) > row.size();
    };
    const auto whole = static_cast<size_t>(std::ranges::count_if(rows, is_whole));
    const bool has_few_rules = bands_.size() <= 3 && band + 2 == bands_.size();
    if (has_few_rules) return whole >= 2;
    const auto is_figures = [](const TableRow& row) {
      return row.size() >= 3 && std::ranges::all_of(row.begin() + 1, row.end(), [](const TableCell& cell) {
               return !cell.empty() && cell.front().word->text.find_first_of("0123456789") != std::string::npos;
             });
    };
    return (whole >= 3 && whole + 1 >= rows.size()) || std::ranges::count_if(rows, is_figures) >= 2;
  }

  /// The boxes of a diagram and the grid of a chart are mostly empty.
  static bool is_filled(const Table& table) {
    if (table.empty()) return false;
    size_t filled = 0;
    size_t widest = 0;
    size_t whole_rows = 0;
    for (const TableRow& row : table) {
      filled += count_filled(row);
      widest = std::max(widest, count_filled(row));
      whole_rows += count_filled(row) >= 2 ? 1 : 0;
    }
    return whole_rows >= 2 && 2 * whole_rows >= table.size() && 3 * filled >= table.size() * table.front().size() &&
           2 * widest >= table.front().size();
  }

  const PageRules& rules_;
  Box frame_;
  std::vector<double> columns_;
  std::vector<double> bands_;
};

}  // namespace

PageRules joined_rules(const std::vector<Box>& rules) {
  PageRules all;
  for (const Box& rule : rules) {
    if (rule.height() == 0) {
      all.level.push_back(rule);
    } else {
      all.upright.push_back(transposed(rule));
    }
  }
  all = {join_level_rules(std::move(all.level)), join_level_rules(std::move(all.upright))};
  for (Box& rule : all.upright) rule = transposed(rule);
  return all;
}

std::vector<FoundTable> find_ruled_tables(const std::vector<TableWord>& words, const PageRules& rules) {
  constexpr size_t k_most_rules = 2000;  // A page with more is a drawing.
  if (rules.level.size() + rules.upright.size() > k_most_rules) return {};
  std::vector<FoundTable> tables;
  for (const PageRules& lattice : lattices_of(rules)) {
    if (Table table = Lattice(lattice).read(words); !table.empty()) tables.push_back({std::move(table)});
  }
  return tables;
}

}  // namespace silica::extract
