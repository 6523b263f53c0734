#include "extract/markup/style_sheet.hpp"

#include "util/strings.hpp"

namespace silica::extract {
namespace {

std::string declared_value(std::string_view declarations, std::string_view property) {
  std::string value;
  for (const std::string_view declaration : split(declarations, ';')) {
    const size_t colon = declaration.find(':');
    if (colon != std::string_view::npos && ascii_lower(trim(declaration.substr(0, colon))) == property)
      value = ascii_lower(trim(declaration.substr(colon + 1)));
  }
  return value;
}

std::string without_css_comments(std::string_view css) {
  std::string kept;
  for (size_t begin = css.find("/*"); begin != std::string_view::npos; begin = css.find("/*")) {
    kept += css.substr(0, begin);
    const size_t end = css.find("*/", begin + 2);
    css.remove_prefix(end == std::string_view::npos ? css.size() : end + 2);
  }
  return kept.append(css);
}

}  // namespace

void StyleSheet::add(std::string_view css) {
  constexpr size_t k_longest = 2000;
  const std::string rules = without_css_comments(css);
  for (const std::string_view rule : split(rules, '}')) {
    const size_t brace = rule.find('{');
    if (brace == std::string_view::npos) continue;
    for (const std::string_view selector : split(rule.substr(0, brace), ',')) {
      if (!contains(selector, '.')) continue;
      std::string& declarations = declarations_[std::string(trim(selector))];
      if (declarations.size() < k_longest) declarations += str_cat(rule.substr(brace + 1, k_longest), ';');
    }
  }
}

std::string StyleSheet::value_of(std::string_view property, std::string_view tag, std::string_view classes,
                                 std::string_view inline_style) const {
  std::string value = declared_value(inline_style, property);
  if (declarations_.empty()) return value;
  for (const std::string_view name : split(classes, ' ')) {
    for (const std::string& selector : {str_cat(tag, '.', name), str_cat('.', name)}) {
      if (const auto found = declarations_.find(selector); value.empty() && found != declarations_.end())
        value = declared_value(found->second, property);
    }
  }
  return value;
}

}  // namespace silica::extract
