#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "extract/office/ooxml.hpp"

namespace silica::extract {

/// Counts a DOCX file's numbered paragraphs as Word does, since the file stores only the rules.
class DocxNumbering {
 public:
  static constexpr size_t k_levels = 9;

  DocxNumbering(XmlNode numbering, const NodesById& styles);

  /// Returns the level of the list `id` that belongs to a paragraph style, or 0.
  size_t depth_of_style(std::string_view id, std::string_view style) const;
  /// Counts one more item, and returns its label.
  std::string next_label(std::string_view id, size_t depth);

 private:
  using Counters = std::array<std::optional<size_t>, k_levels>;

  XmlNode definition_of(XmlNode list) const;
  XmlNode level_of(XmlNode list, size_t depth) const;
  size_t start_of(XmlNode list, size_t depth) const;

  const NodesById& styles_;
  NodesById lists_;
  NodesById definitions_;
  std::map<XmlNode, Counters> counters_;  ///< The lists of one definition continue each other.
  std::set<XmlNode> used_restarts_;
};

}  // namespace silica::extract
