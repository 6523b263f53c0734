#include "extract/office/ooxml.hpp"

#include "extract/list_label.hpp"
#include "extract/office/formula.hpp"
#include "extract/unreadable.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

void write_table(XmlNode table, const PackagePart& part, DocumentWriter& writer) {
  for (const XmlNode row : children(table, "tr")) {
    std::vector<std::string> cells;
    for (const XmlNode cell : children(row, "tc"))
      cells.push_back(writer.capture([&] { write_drawing(cell, part, writer); }));
    writer.row(std::move(cells));
  }
  writer.end_group();
}

/// Writes a chart's titles, then one row for its categories and one per series, from its cached values.
void write_chart(const PackagePart& chart, DocumentWriter& writer) {
  const auto values_of = [](XmlNode holder, std::string first) {
    std::vector<std::string> cells{std::move(first)};
    for (const XmlNode value : descendants(holder, "v")) cells.push_back(text_of(value));
    return cells;
  };
  for (const XmlNode title : descendants(chart.root(), "title")) {
    for (const XmlNode run : descendants(title, "t")) writer.add(text_of(run));
    writer.paragraph(text_of(descendant(title, "v")));
  }
  std::vector<std::string> last_categories;
  for (const XmlNode series : descendants(chart.root(), "ser")) {
    if (auto categories = values_of(child(series, "cat"), ""); categories != last_categories) {
      writer.row(last_categories = std::move(categories));
    }
    writer.row(values_of(child(series, "val"), text_of(descendant(child(series, "tx"), "v"))));
  }
  writer.end_group();
}

/// `scheme` is a DrawingML numbering scheme, such as "arabicPeriod" or "alphaLcParenBoth".
std::string numbered_marker(std::string_view scheme, size_t number) {
  const char first = scheme.starts_with("alpha") ? 'A' : scheme.starts_with("roman") ? 'I' : '1';
  return str_cat(scheme.ends_with("ParenBoth") ? "(" : "",
                 list_label(number, contains(scheme, "Lc") ? to_lower(first) : first),
                 contains(scheme, "Paren") ? ')' : '.');
}

/// The current run of numbered items at one depth.
struct Numbering {
  std::string_view scheme;
  size_t count = 0;
};

void write_paragraph(XmlNode paragraph, const PackagePart& part, std::vector<Numbering>& counters,
                     DocumentWriter& writer) {
  constexpr size_t k_deepest = 8;
  const XmlNode properties = child(paragraph, "pPr");
  const size_t depth = std::min(number_attribute(properties, "lvl"), k_deepest);
  if (depth > 0 || child(properties, "buChar")) writer.set_item(depth);
  if (descendant(paragraph, "t")) {
    const XmlNode numbering = child(properties, "buAutoNum");
    counters.resize(numbering ? depth + 1 : depth);
    if (numbering) {
      const std::string_view scheme = attribute(numbering, "type");
      if (counters[depth].scheme != scheme) counters[depth] = {scheme};
      writer.set_item(depth,
                      numbered_marker(scheme, number_attribute(numbering, "startAt", 1) + counters[depth].count++));
    }
  }
  for (const XmlNode node : paragraph) write_drawing(node, part, writer);
  writer.end_paragraph();
}

}  // namespace

PackagePart::PackagePart(ZipArchive& zip, const std::string& name) : zip_(&zip), xml_(zip.read_optional_xml(name)) {
  const auto relations =
      zip.read_optional_xml(join_path(parent_path(name), str_cat("_rels/", file_name(name), ".rels")));
  for (const XmlNode relation : relations.document_element()) {
    if (attribute(relation, "TargetMode") == "External") continue;
    relations_[std::string(attribute(relation, "Id"))] = {std::string(file_name(attribute(relation, "Type"))),
                                                          zip.resolve(name, attribute(relation, "Target"))};
  }
}

PackagePart PackagePart::target_of(XmlNode node, std::string_view attribute_name) const {
  // A node may have both `id` and `r:id`.
  for (const pugi::xml_attribute each : node.attributes()) {
    if (!std::string_view(each.name()).ends_with(str_cat(':', attribute_name))) continue;
    if (const auto found = relations_.find(each.value()); found != relations_.end()) return {*zip_, found->second.part};
  }
  return {*zip_, "/"};
}

std::vector<PackagePart> PackagePart::all_related(std::string_view type) const {
  std::vector<PackagePart> parts;
  for (const auto& [id, relation] : relations_) {
    if (relation.type == type) parts.emplace_back(*zip_, relation.part);
  }
  return parts;
}

PackagePart PackagePart::related(std::string_view type) const {
  const auto found = std::ranges::find(relations_, type, [](const auto& pair) { return pair.second.type; });
  return {*zip_, found == relations_.end() ? "/" : found->second.part};
}

XmlNode chosen_alternative(XmlNode alternatives) {
  const XmlNode choice = child(alternatives, "Choice");
  const XmlNode fallback = child(alternatives, "Fallback");
  return !choice || (!descendant(choice, "t") && descendant(fallback, "t")) ? fallback : choice;
}

void write_drawing(XmlNode node, const PackagePart& part, DocumentWriter& writer) {
  const std::string_view name = local_name(node);
  if (name == "t" && !child(node, "p")) return writer.add(text_of(node));
  if (name == "br") return writer.add("\n");
  if (name == "oMath" || name == "oMathPara") return writer.add(omml_text(node));
  if (name == "r") {
    const bool outer =
        writer.set_superscript(parse_number<int>(attribute(child(node, "rPr"), "baseline")).value_or(0) > 0);
    writer.add(text_of(child(node, "t")));
    writer.set_superscript(outer);
    return;
  }
  if (name == "tbl") return write_table(node, part, writer);
  if (name == "AlternateContent") return write_drawing(chosen_alternative(node), part, writer);
  if (name == "chart") return write_chart(part.target_of(node), writer);
  if (name == "relIds") {
    // SmartArt also stores a drawing of the same text, which is not read.
    const PackagePart data = part.target_of(node, "dm");
    for (const XmlNode point : descendants(child(data.root(), "ptLst"), "p")) {
      writer.set_item(0);
      for (const XmlNode run : descendants(point, "t")) writer.add(text_of(run));
      writer.end_paragraph();
    }
    return;
  }
  std::vector<Numbering> counters;
  for (const XmlNode inner : node) {
    if (local_name(inner) == "p") {
      write_paragraph(inner, part, counters, writer);
    } else {
      write_drawing(inner, part, writer);
    }
  }
}

Document extract_ooxml(ZipArchive& zip, const workspace::Limits& limits) {
  const PackagePart package(zip, "");
  DocumentWriter writer(limits);
  const PackagePart main = package.related("officeDocument");
  const std::string_view kind = local_name(main.root());
  if (kind == "document") {
    write_docx(main, writer);
  } else if (kind == "presentation") {
    write_pptx(main, writer);
  } else if (kind == "workbook") {
    write_xlsx(main, writer);
  } else {
    throw damaged("it has no document, presentation or workbook part");
  }
  const PackagePart properties = package.related("core-properties");
  writer.set_property("title", text_of(child(properties.root(), "title")));
  writer.set_property("authors", text_of(child(properties.root(), "creator")));
  writer.set_property("date", text_of(child(properties.root(), "created")));
  return writer.finish();
}

}  // namespace silica::extract
