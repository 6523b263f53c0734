#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace silica::extract {

struct PageImageRequest {
  uint32_t page = 1;
  bool for_ocr = false;   ///< Renders in greyscale at OCR resolution, rather than sized for a vision model.
  std::string highlight;  ///< Words to highlight. They are matched by stem.
};

struct RenderedPage {
  std::string png;
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t highlighted = 0;  ///< How many words were marked.
};

/// Renders one page as a PNG. Call it only in a child process. Throws Unreadable.
RenderedPage render_pdf_page(std::string_view bytes, const PageImageRequest& request);

}  // namespace silica::extract
