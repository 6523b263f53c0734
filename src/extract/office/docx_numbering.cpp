#include "extract/office/docx_numbering.hpp"

#include "extract/list_label.hpp"
#include "extract/symbol_font.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

XmlNode child_at_level(XmlNode parent, std::string_view name, size_t depth) {
  return parent.find_child(
      [&](XmlNode each) { return local_name(each) == name && number_attribute(each, "ilvl") == depth; });
}

XmlNode restart_of(XmlNode list, size_t depth) {
  return child(child_at_level(list, "lvlOverride", depth), "startOverride");
}

}  // namespace

DocxNumbering::DocxNumbering(XmlNode numbering, const NodesById& styles)
    : styles_(styles),
      lists_(by_id(numbering, "num", "numId")),
      definitions_(by_id(numbering, "abstractNum", "abstractNumId")) {}

XmlNode DocxNumbering::definition_of(XmlNode list) const {
  const XmlNode own = look_up(definitions_, value_at(list, "abstractNumId"));
  // A definition may only point at a list style, whose list has the levels.
  const XmlNode style = look_up(styles_, value_at(own, "numStyleLink"));
  const XmlNode linked = look_up(lists_, value_at(style, "pPr/numPr/numId"));
  return linked ? look_up(definitions_, value_at(linked, "abstractNumId")) : own;
}

XmlNode DocxNumbering::level_of(XmlNode list, size_t depth) const {
  const XmlNode own = child(child_at_level(list, "lvlOverride", depth), "lvl");
  return own ? own : child_at_level(definition_of(list), "lvl", depth);
}

size_t DocxNumbering::start_of(XmlNode list, size_t depth) const {
  return number_attribute(restart_of(list, depth), "val",
                          number_attribute(child(level_of(list, depth), "start"), "val", 1));
}

size_t DocxNumbering::depth_of_style(std::string_view id, std::string_view style) const {
  for (size_t depth = 0; depth < k_levels && !style.empty(); ++depth) {
    if (value_at(level_of(look_up(lists_, id), depth), "pStyle") == style) return depth;
  }
  return 0;
}

std::string DocxNumbering::next_label(std::string_view id, size_t depth) {
  const XmlNode list = look_up(lists_, id);
  Counters& counters = counters_[definition_of(list)];
  for (size_t each = 0; each <= depth; ++each) {
    std::optional<size_t>& counter = counters[each];
    if (const XmlNode restart = restart_of(list, each); restart && used_restarts_.insert(restart).second)
      counter.reset();
    counter = counter ? *counter + (each == depth ? 1 : 0) : start_of(list, each);
  }
  for (size_t deeper = depth + 1; deeper < k_levels; ++deeper) {
    // `lvlRestart` counts levels from 1, and 0 means never.
    if (depth < number_attribute(child(level_of(list, deeper), "lvlRestart"), "val", deeper)) counters[deeper].reset();
  }

  const XmlNode level = level_of(list, depth);
  const auto format_of = [](XmlNode each) { return attribute(descendant(each, "numFmt"), "val"); };
  std::string label(child(level, "lvlText") ? value_at(level, "lvlText") : str_cat('%', depth + 1, '.'));
  if (format_of(level).empty() || format_of(level) == "bullet")
    return bullet_marker(shown_in_font(attribute(child(level, "rPr/rFonts"), "ascii"), label));
  for (size_t each = 0; each <= depth; ++each) {
    const std::string_view format = child(level, "isLgl") ? "decimal" : format_of(level_of(list, each));
    label = replace_all(label, str_cat('%', each + 1),
                        format == "none" ? "" : list_label(counters[each].value_or(1), first_label_of(format)));
  }
  return std::string(trim(label));
}

}  // namespace silica::extract
