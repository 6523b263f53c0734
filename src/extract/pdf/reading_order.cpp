#include "extract/pdf/reading_order.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <span>
#include <utility>

namespace silica::extract {
namespace {

constexpr size_t k_fewest_column_lines = 4;

/// One line of text: the adjacent words in `[begin, end)`.
struct Line {
  Box box;
  size_t begin = 0;
  size_t end = 0;
  int region = 0;

  double width() const { return box.width(); }
  /// Whether the line is longer than a label or a typical table cell.
  bool is_prose() const { return width() > 10 * box.height(); }
};

using Region = std::vector<Line>;

/// The lines between two horizontal gaps that cross a whole region.
struct Strip {
  Region lines;
  bool follows_wide_gap = false;
};

enum class Side { left, right, both };

Region lines_of(const std::vector<PlacedWord>& words) {
  Region lines;
  for (size_t i = 0; i < words.size(); ++i) {
    const Box box = upright(words[i]);
    if (i == 0 || !words[i - 1].space_after) {
      // A change of font ends a word without a space.
      const Box last = i == 0 ? Box{} : upright(words[i - 1]);
      const bool touches = i > 0 && words[i - 1].quarter_turns == words[i].quarter_turns && box.top < last.bottom &&
                           last.top < box.bottom && std::abs(box.left - last.right) < last.height() / 2;
      if (!touches) lines.push_back({box, i, i});
    }
    lines.back().box = lines.back().box.joined(box);
    lines.back().end = i + 1;
  }
  return lines;
}

Side side_of(const Line& line, double gutter) {
  const double height = line.box.height();
  if (line.box.left >= gutter) return Side::right;
  const bool is_overfull = line.is_prose() && line.box.right < gutter + 2 * height;
  return line.box.right <= gutter || is_overfull || line.width() < 2 * height ? Side::left : Side::both;
}

size_t count_prose(const Region& lines, double gutter, Side side) {
  return static_cast<size_t>(
      std::ranges::count_if(lines, [&](const Line& line) { return line.is_prose() && side_of(line, gutter) == side; }));
}

/// Returns the x position with the most prose on both sides of it, if the region has columns.
std::optional<double> find_gutter(const Region& lines) {
  std::set<double> places;
  for (const Line& line : lines) {
    if (line.is_prose()) places.insert(std::floor(line.box.left - line.box.height() / 2));
  }
  std::optional<double> best;
  size_t most = 0;
  for (const double place : places) {
    const size_t left = count_prose(lines, place, Side::left);
    const size_t right = count_prose(lines, place, Side::right);
    if (std::min(left, right) < k_fewest_column_lines || left * right <= most) continue;
    most = left * right;
    best = place;
  }
  return best;
}

std::vector<Strip> strips_of(Region lines) {
  std::ranges::sort(lines, {}, [](const Line& line) { return line.box.top; });
  std::vector<Strip> strips;
  double bottom = 0;
  for (const Line& line : lines) {
    const double gap = line.box.top - bottom;
    if (strips.empty() || gap > line.box.height() / 2) {
      strips.push_back({{}, gap > 1.5 * line.box.height()});
      bottom = line.box.bottom;
    }
    strips.back().lines.push_back(line);
    bottom = std::max(bottom, line.box.bottom);
  }
  return strips;
}

Region joined(std::span<const Strip> strips) {
  Region lines;
  for (const Strip& strip : strips) lines.insert(lines.end(), strip.lines.begin(), strip.lines.end());
  return lines;
}

/// Detects a table by its cells being aligned at the top, row after row. Paragraphs in two columns seldom are.
bool is_table(std::span<const Strip> strips, double gutter) {
  const auto rows = std::ranges::count_if(strips, [&](const Strip& strip) {
    const Line& first = strip.lines.front();
    return std::ranges::any_of(strip.lines, [&](const Line& line) {
      return side_of(line, gutter) != side_of(first, gutter) && line.box.top - first.box.top < 1;
    });
  });
  return rows >= 4 && 4 * rows >= 3 * std::ssize(strips);
}

/// Orders lines by recursively splitting a page at column gutters, and horizontally where a line crosses the gutter.
class Cutter {
 public:
  Region order;
  bool found_columns = false;

  void cut(const Region& lines, int depth, bool is_column) {
    constexpr int k_deepest = 6;
    const std::optional<double> gutter = depth < k_deepest ? find_gutter(lines) : std::nullopt;
    if (!gutter && !is_column) return keep(lines);
    const std::vector<Strip> strips = strips_of(lines);
    const auto is_undivided = [&](const Strip& strip) {
      return !gutter ||
             std::ranges::any_of(strip.lines, [&](const Line& line) { return side_of(line, *gutter) == Side::both; });
    };
    for (auto strip = strips.begin(); strip != strips.end();) {
      const auto end = std::find_if(strip, strips.end(), is_undivided);
      if (end == strip) {
        keep((strip++)->lines);
      } else {
        cut_columns({strip, end}, *gutter, depth);
        strip = end;
      }
    }
  }

  /// Appends the lines in poppler's original order.
  void keep(Region lines) {
    std::ranges::sort(lines, {}, &Line::begin);
    for (Line& line : lines) line.region = region_;
    order.insert(order.end(), lines.begin(), lines.end());
  }

 private:
  int region_ = 0;

  void cut_columns(std::span<const Strip> strips, double gutter, int depth) {
    // Leave out running headers, footers and wide tables, which a wide gap separates from the columns.
    const auto has_paragraph = [](const Strip& strip) {
      return std::ranges::count_if(strip.lines, &Line::is_prose) > 2;
    };
    size_t begin = 0;
    size_t end = strips.size();
    for (size_t i = 0; i < strips.size(); ++i) {
      if (strips[i].follows_wide_gap) begin = i;
      if (has_paragraph(strips[i])) break;
    }
    for (size_t i = strips.size(); i > begin && !has_paragraph(strips[i - 1]); --i) {
      if (strips[i - 1].follows_wide_gap) end = i - 1;
    }
    const std::span<const Strip> body = strips.subspan(begin, end - begin);
    std::array<Region, 2> columns;
    for (const Line& line : joined(body)) columns[side_of(line, gutter) == Side::left ? 0 : 1].push_back(line);
    const auto is_column = [](const Region& lines) {
      return std::cmp_greater_equal(std::ranges::count_if(lines, &Line::is_prose), k_fewest_column_lines);
    };
    if (!std::ranges::all_of(columns, is_column) || is_table(body, gutter)) return keep(joined(strips));
    found_columns = true;
    keep(joined(strips.first(begin)));
    for (const Region& column : columns) {
      ++region_;
      cut(column, depth + 1, true);
    }
    ++region_;
    keep(joined(strips.subspan(end)));
  }
};

}  // namespace

std::vector<PlacedWord> in_reading_order(std::vector<PlacedWord> words) {
  const int usual = usual_rotation(words);
  Region level;
  Region turned;
  for (const Line& line : lines_of(words)) {
    const bool is_placed = std::isfinite(line.width() + line.box.height());
    (is_placed && words[line.begin].quarter_turns == usual ? level : turned).push_back(line);
  }
  Cutter cutter;
  cutter.cut(level, 0, false);
  if (!cutter.found_columns) return words;
  cutter.keep(std::move(turned));
  std::vector<PlacedWord> ordered;
  ordered.reserve(words.size());
  for (const Line& line : cutter.order) {
    for (size_t i = line.begin; i < line.end; ++i) ordered.emplace_back(std::move(words[i])).region = line.region;
  }
  return ordered;
}

}  // namespace silica::extract
