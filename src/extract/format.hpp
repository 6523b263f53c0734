#pragma once

#include <string>
#include <string_view>

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

enum class FormatCategory : uint8_t {
  prose,      ///< text, served as it is
  code,       ///< likewise, and indexed only while the code lane is on
  data,       ///< text that can be read but is not searched
  document,   ///< its text is extracted in a child process, and cached
  image,      ///< `import` reads it with OCR
  recording,  ///< `import` transcribes it
  binary,
};

struct Format {
  std::string_view name;
  std::string_view extensions;  ///< Separated by spaces.
  FormatCategory category;
  /// For prose: finds the sections and links of the document's text.
  void (*analyse)(Document& document) = nullptr;

  bool is_text() const { return category <= FormatCategory::data; }
};

/// By name alone. What no row claims is taken for source, until its bytes say otherwise.
const Format& format_of(std::string_view path);

/// Why a file of this format and size is over a limit; empty if it is not.
std::string size_rejection(const Format& format, uint64_t size, const workspace::Limits& limits);

}  // namespace silica::extract
