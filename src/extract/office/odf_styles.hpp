#pragma once

#include <map>
#include <string>
#include <vector>

#include "extract/container/xml.hpp"
#include "extract/document_writer.hpp"

namespace silica::extract {

/// What the styles around a run of text make of it.
struct OdfRun {
  std::string_view font;
  RunStyle style;
};

/// The styles of an OpenDocument file. The nodes that it is given must outlive it.
class OdfStyles {
 public:
  /// Learns the fonts and the styles of `content.xml` or `styles.xml`. A later style replaces one of the same name.
  void learn(XmlNode root);

  /// Returns `outer`, with whatever the named style and its ancestors set.
  OdfRun applied(std::string_view name, OdfRun outer) const;
  /// Returns the style that an automatic style is based on, or `name` itself.
  std::string_view named_style(std::string_view name) const;
  /// Returns a list style. The empty name is the numbering of the headings.
  XmlNode list_style(std::string_view name) const;

 private:
  std::map<std::string_view, XmlNode> styles_;
  std::map<std::string_view, XmlNode> lists_;
  std::map<std::string_view, std::string_view> font_families_;
};

/// Returns the label of a list's item, given the numbers of the items that it lies in and its own.
std::string odf_item_label(XmlNode list_style, const std::vector<size_t>& numbers);
size_t odf_first_number(XmlNode list_style, size_t level);

}  // namespace silica::extract
