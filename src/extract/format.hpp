#pragma once

#include <string>
#include <string_view>

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

enum class FormatCategory : uint8_t {
  prose,      ///< Text that is served as it is.
  code,       ///< Served as it is, but indexed only if `index_code` is on.
  data,       ///< Text that can be read but is not searched.
  document,   ///< Its text is extracted in a child process and cached.
  image,      ///< `import` reads it with OCR.
  recording,  ///< `import` transcribes it.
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

/// Returns the format by file name alone. An unknown name counts as source code until its content is checked.
const Format& format_of(std::string_view path);

bool is_markdown(std::string_view path);

/// Returns a message if a file of this format and size exceeds a limit, or else an empty string.
std::string size_rejection(const Format& format, uint64_t size, const workspace::Limits& limits);

}  // namespace silica::extract
