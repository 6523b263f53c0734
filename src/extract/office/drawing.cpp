#include "extract/embedded.hpp"
#include "extract/list_label.hpp"
#include "extract/office/formula.hpp"
#include "extract/office/ooxml.hpp"
#include "extract/symbol_font.hpp"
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

/// `scheme` is a DrawingML numbering scheme, such as "arabicPeriod" or "alphaLcParenBoth".
std::string numbered_marker(std::string_view scheme, size_t number) {
  const bool is_small = contains(scheme, "Lc");
  const std::string_view first = scheme.starts_with("alpha")       ? (is_small ? "a" : "A")
                                 : scheme.starts_with("roman")     ? (is_small ? "i" : "I")
                                 : scheme.starts_with("circleNum") ? "①"
                                 : scheme.starts_with("ea1")       ? "一"
                                                                   : "1";
  return str_cat(scheme.ends_with("ParenBoth") ? "(" : "", list_label(number, first),
                 contains(scheme, "Paren")   ? ")"
                 : scheme.ends_with("Plain") ? ""
                                             : ".");
}

/// The current run of numbered items at one depth.
struct Numbering {
  std::string_view scheme;
  size_t start = 1;
  size_t count = 0;
};

/// Returns the paragraph's own properties if they say what its bullet is, and else the nearest inherited ones that do.
XmlNode bullet_properties(XmlNode own, size_t depth, const std::vector<XmlNode>& list_styles) {
  const auto decides = [](XmlNode each) {
    return child(each, "buNone") || child(each, "buChar") || child(each, "buAutoNum") || child(each, "buBlip");
  };
  if (decides(own)) return own;
  for (const XmlNode style : list_styles) {
    if (const XmlNode level = child(style, str_cat("lvl", depth + 1, "pPr")); decides(level)) return level;
  }
  return {};
}

void mark_paragraph(XmlNode paragraph, const std::vector<XmlNode>& list_styles, std::vector<Numbering>& counters,
                    DocumentWriter& writer) {
  constexpr size_t k_deepest = 8;
  const size_t depth = std::min(number_attribute(child(paragraph, "pPr"), "lvl"), k_deepest);
  const XmlNode properties = bullet_properties(child(paragraph, "pPr"), depth, list_styles);
  if (const XmlNode bullet = child(properties, "buChar"); bullet || depth > 0) {
    const std::string_view font = attribute(child(properties, "buFont"), "typeface");
    writer.set_item(depth, bullet_marker(shown_in_font(font, attribute(bullet, "char"))));
  }
  if (!descendant(paragraph, "t")) return;
  const XmlNode numbering = child(properties, "buAutoNum");
  counters.resize(numbering ? depth + 1 : depth);
  if (!numbering) return;
  const Numbering own{attribute(numbering, "type"), number_attribute(numbering, "startAt", 1)};
  if (counters[depth].scheme != own.scheme || counters[depth].start != own.start) counters[depth] = own;
  writer.set_item(depth, numbered_marker(own.scheme, own.start + counters[depth].count++));
}

void write_run(XmlNode run, DocumentWriter& writer) {
  const XmlNode properties = child(run, "rPr");
  const auto font = [&](const char* kind) { return attribute(child(properties, kind), "typeface"); };
  writer.add(shown_in_font(font("latin"), private_codes_in_font(font("sym"), text_of(child(run, "t")))),
             {.is_raised = parse_number<int>(attribute(properties, "baseline")).value_or(0) > 0,
              .is_lowered = attribute(properties, "baseline").starts_with('-'),
              .is_struck = has_word("sngStrike dblStrike", attribute(properties, "strike"))});
}

}  // namespace

void write_text_body(XmlNode body, const std::vector<XmlNode>& list_styles, const PackagePart& part,
                     DocumentWriter& writer) {
  std::vector<Numbering> counters;
  for (const XmlNode inner : body) {
    if (local_name(inner) != "p") {
      write_drawing(inner, part, writer);
      continue;
    }
    mark_paragraph(inner, list_styles, counters, writer);
    for (const XmlNode node : inner) write_drawing(node, part, writer);
    writer.end_paragraph();
  }
}

void write_drawing(XmlNode node, const PackagePart& part, DocumentWriter& writer) {
  const std::string_view name = local_name(node);
  if (name == "t" && !child(node, "p")) return writer.add(text_of(node));
  if (name == "br") return writer.add("\n");
  if (name == "oMath" || name == "oMathPara") return writer.add(omml_text(node));
  if (name == "r") return write_run(node, writer);
  if (name == "tbl") return write_table(node, part, writer);
  if (name == "AlternateContent") return write_drawing(chosen_alternative(node), part, writer);
  if (name == "chart") return read_part("a chart", writer, [&] { write_chart(part.target_of(node), writer); });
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
  write_text_body(node, {child(node, "lstStyle")}, part, writer);
}

}  // namespace silica::extract
