#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extract/container/xml.hpp"

// The parts of an RTF file whose text is computed from their data.
namespace silica::extract {

/// An equation. Its groups mirror the elements of OMML, so it is rebuilt as that.
class RtfEquation {
 public:
  /// Begins another equation, and returns its root.
  XmlNode begin();
  /// Returns the element that a group's first control word, such as `mnum`, opens inside `parent`.
  static XmlNode open(XmlNode parent, std::string_view word);
  static void add_text(XmlNode element, std::string_view text);
  std::string text() const;

 private:
  pugi::xml_document tree_;
};

/// A field's code, and the data of a tick box or a drop-down list.
struct RtfField {
  std::string code;
  int type = 0;
  std::optional<int> result;
  int default_result = 0;
  std::vector<std::string> entries;

  void set(std::string_view word, int number);
  /// Returns what the field shows by its code and its data, or "" if its stored result is all that there is.
  std::string text() const;
};

/// Puts the cells of a row that starts late, or has merged cells, under the columns of the rows before it.
class RtfColumns {
 public:
  void set(std::string_view word, int number);
  std::vector<std::string> placed(std::vector<std::string> cells);
  void end_table() { columns_.clear(); }

 private:
  int left_ = 0;
  std::vector<int> edges_;    ///< The right edge of each cell of this row.
  std::vector<int> columns_;  ///< Those of the row with the most cells so far.
};

}  // namespace silica::extract
