#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace poppler {
class document;  // NOLINT(readability-identifier-naming)
}

// Tells pages with a text layer from scans, which may bear a stamp or a page number as text.
namespace silica::extract {

/// Whether a page's text is so short that it may be only a stamp.
inline bool has_little_text(std::string_view text) {
  constexpr size_t k_max_file_stat_length = 100;
  return text.size() <= k_max_file_stat_length;
}

/// The pages with no text, and those with scant text if a sample of them shows more than that text.
size_t count_pages_without_text_layer(const poppler::document& pdf, const std::vector<std::string>& pages);

}  // namespace silica::extract
