#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace silica::extract {

struct PageImageRequest {
  uint32_t page = 1;
  bool for_ocr = false;   ///< Grey and finer, rather than sized for a model's eyes.
  std::string highlight;  ///< Words to mark, in any of their forms.
};

struct RenderedPage {
  std::string png;
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t highlighted = 0;  ///< How many words were marked.
};

/// Call it only in a child process. Throws Unreadable.
RenderedPage render_pdf_page(std::string_view bytes, const PageImageRequest& request);

}  // namespace silica::extract
