#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace poppler {
class document;  // NOLINT(readability-identifier-naming)
}

// Distinguishes pages with a text layer from scans, whose only text may be a watermark or a page number.
namespace silica::extract {

/// Whether a page's text is so short that it may be only a watermark or a page number.
inline bool has_little_text(std::string_view text) {
  constexpr size_t k_max_watermark_length = 100;
  return text.size() <= k_max_watermark_length;
}

/// Counts the pages with no text. Pages with little text also count if a sample page shows more than its text.
size_t count_pages_without_text_layer(const poppler::document& pdf, const std::vector<std::string>& pages);

}  // namespace silica::extract
