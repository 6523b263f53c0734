#include "extract/office/odf_styles.hpp"

#include <ranges>

#include "extract/list_label.hpp"
#include "extract/symbol_font.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

XmlNode list_level(XmlNode list_style, size_t level) {
  return list_style.find_child([&](XmlNode each) { return number_attribute(each, "level") == level; });
}

std::string_view unquoted_family(std::string_view family) {
  return family.size() > 2 && family[0] == '\'' ? family.substr(1, family.size() - 2) : family;
}

}  // namespace

void OdfStyles::learn(XmlNode root) {
  for (const XmlNode font : children(child(root, "font-face-decls"), "font-face"))
    font_families_[attribute(font, "name")] = unquoted_family(attribute(font, "font-family"));
  for (const XmlNode holder : {child(root, "styles"), child(root, "automatic-styles")}) {
    for (const XmlNode style : children(holder, "style")) styles_[attribute(style, "name")] = style;
    for (const XmlNode style : children(holder, "list-style")) lists_[attribute(style, "name")] = style;
    if (const XmlNode outline = child(holder, "outline-style")) lists_[""] = outline;
  }
}

OdfRun OdfStyles::applied(std::string_view name, OdfRun outer) const {
  constexpr size_t k_max_chain = 16;
  std::vector<XmlNode> chain;
  for (auto style = styles_.find(name); style != styles_.end() && chain.size() < k_max_chain;
       style = styles_.find(attribute(style->second, "parent-style-name")))
    chain.push_back(child(style->second, "text-properties"));
  for (const XmlNode properties : std::views::reverse(chain)) {
    // The position is "super", "sub", or the percentage by which the text is raised.
    if (const std::string_view position = attribute(properties, "text-position"); !position.empty()) {
      outer.style.is_raised = position.starts_with("super") || (is_digit(position[0]) && position[0] != '0');
      outer.style.is_lowered = position.starts_with("sub") || position[0] == '-';
    }
    if (const std::string_view line = attribute(properties, "text-line-through-style"); !line.empty())
      outer.style.is_struck = line != "none";
    if (const std::string_view font = attribute(properties, "font-name"); !font.empty())
      outer.font = font_families_.contains(font) ? font_families_.at(font) : font;
    if (const std::string_view family = attribute(properties, "font-family"); !family.empty())
      outer.font = unquoted_family(family);
  }
  return outer;
}

std::string_view OdfStyles::named_style(std::string_view name) const {
  const auto found = styles_.find(name);
  const bool is_automatic = found != styles_.end() && local_name(found->second.parent()) == "automatic-styles";
  return is_automatic ? attribute(found->second, "parent-style-name") : name;
}

XmlNode OdfStyles::list_style(std::string_view name) const {
  const auto found = lists_.find(name);
  return found == lists_.end() ? XmlNode() : found->second;
}

std::string odf_item_label(XmlNode list_style, const std::vector<size_t>& numbers) {
  const XmlNode level = list_level(list_style, numbers.size());
  if (attribute(level, "num-format").empty()) {
    return bullet_marker(private_codes_in_font(attribute(child(level, "text-properties"), "font-name"),
                                               attribute(level, "bullet-char")));
  }
  std::vector<std::string> shown;
  const size_t count = std::clamp<size_t>(number_attribute(level, "display-levels", 1), 1, numbers.size());
  for (size_t at = numbers.size() - count; at < numbers.size(); ++at) {
    if (const std::string_view format = attribute(list_level(list_style, at + 1), "num-format"); !format.empty())
      shown.push_back(list_label(numbers[at], format));
  }
  return std::string(trim(str_cat(attribute(level, "num-prefix"), join(shown, "."), attribute(level, "num-suffix"))));
}

size_t odf_first_number(XmlNode list_style, size_t level) {
  return number_attribute(list_level(list_style, level), "start-value", 1);
}

}  // namespace silica::extract
