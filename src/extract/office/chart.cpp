#include <map>

#include "extract/office/ooxml.hpp"
#include "extract/office/sheet.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// Returns `first`, and then each cached value at its index. A blank value has no point.
std::vector<std::string> chart_row(XmlNode holder, std::string first) {
  constexpr size_t k_most_points = 100000;
  NumberFormats formats;
  formats.define_format(0, text_of(descendant(holder, "formatCode")));
  const bool is_numeric = child(holder, "numRef") || child(holder, "numLit");
  std::vector<std::string> cells{std::move(first)};
  size_t index = 0;
  for (const XmlNode point : descendants(holder, "pt")) {
    index = number_attribute(point, "idx", index) + 1;
    if (index == 0 || index > k_most_points) continue;
    const std::string value = text_of(child(point, "v"));
    const auto number = is_numeric ? parse_decimal(value) : std::nullopt;
    cells.resize(std::max(cells.size(), index + 1));
    // Categories of several levels come with the innermost first.
    cells[index] = str_cat(number ? formats.show(*number, 0) : value, ' ', cells[index]);
  }
  return cells;
}

}  // namespace

void write_chart(const PackagePart& chart, DocumentWriter& writer) {
  if (!descendant(chart.root(), "ser") && !descendant(chart.root(), "plotArea")) return writer.leave_out("a chart");
  if (descendant(chart.root(), "chartData")) writer.leave_out("the values of a chart");
  for (const XmlNode title : descendants(chart.root(), "title")) {
    for (const XmlNode run : descendants(title, "t")) writer.add(text_of(run));
    writer.paragraph(text_of(descendant(title, "v")));
  }
  std::vector<XmlNode> all_series = descendants(chart.root(), "ser");
  std::ranges::stable_sort(all_series, {},
                           [](XmlNode series) { return number_attribute(child(series, "order"), "val"); });
  std::vector<std::string> last_categories;
  for (const XmlNode series : all_series) {
    const auto either = [&](const char* name, const char* other) {
      return child(series, child(series, name) ? name : other);
    };
    if (auto categories = chart_row(either("cat", "xVal"), ""); categories != last_categories)
      writer.row(last_categories = std::move(categories));
    const std::string name = text_of(descendant(child(series, "tx"), "v"));
    writer.row(chart_row(either("val", "yVal"), name));
    if (const XmlNode sizes = child(series, "bubbleSize")) writer.row(chart_row(sizes, name + " (size)"));
  }
  writer.end_group();
}

}  // namespace silica::extract
