#pragma once

#include <map>
#include <string>
#include <string_view>

namespace silica::extract {

/// The rules of a style sheet whose selector is one class, such as `.c3` or `span.c3`. That is how word processors
/// export their formatting. Other selectors are passed over.
class StyleSheet {
 public:
  void add(std::string_view css);

  /// Returns a property's value in lower case, from the element's `style` attribute or else from its classes.
  std::string value_of(std::string_view property, std::string_view tag, std::string_view classes,
                       std::string_view inline_style) const;

 private:
  std::map<std::string, std::string, std::less<>> declarations_;  ///< By selector.
};

}  // namespace silica::extract
