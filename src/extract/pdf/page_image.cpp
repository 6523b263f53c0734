#include "extract/pdf/page_image.hpp"

#include <png.h>
#include <poppler-page-renderer.h>

#include <set>

#include "analysis/analyzer.hpp"
#include "analysis/tokenizer.hpp"
#include "extract/pdf/page_content.hpp"
#include "extract/pdf/pdf_file.hpp"
#include "extract/pdf/reading_order.hpp"
#include "extract/pdf/text_direction.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

constexpr double k_points_per_inch = 72;

/// Returns the rendering scale in pixels per point.
double scale_for(const poppler::page& page, bool for_ocr) {
  constexpr double k_max_side_for_models = 1568;  // Larger images are scaled down before a model sees them.
  constexpr double k_max_side_for_ocr = 7000;
  constexpr double k_finest = 300 / k_points_per_inch;
  const double side = std::max({page.page_rect().width(), page.page_rect().height(), 1.0});
  return std::min(k_finest, (for_ocr ? k_max_side_for_ocr : k_max_side_for_models) / side);
}

class Highlighter {
 public:
  Highlighter(std::string_view words, analysis::Analyzer analyzer) : analyzer_(analyzer) {
    std::set<std::string> common;
    analysis::Tokenizer tokenizer(words);
    for (analysis::Token token; tokenizer.next(token);) {
      const bool is_common = token.kind == analysis::TokenKind::unigram || analyzer.is_stop_word(token.folded);
      (is_common ? common : stems_).insert(analyzer.stem(token.folded));
    }
    if (stems_.empty()) stems_ = std::move(common);
  }

  bool matches(std::string_view text) const {
    analysis::Tokenizer tokenizer(text);
    for (analysis::Token token; tokenizer.next(token);) {
      if (stems_.contains(analyzer_.stem(token.folded))) return true;
    }
    return false;
  }

 private:
  analysis::Analyzer analyzer_;
  std::set<std::string> stems_;
};

/// Highlights the box in yellow by reducing the blue channel, so that black text stays black.
void mark(poppler::image& image, const Box& box, double scale) {
  const auto pixel = [&](double point, int size) {
    return static_cast<int>(std::clamp(point * scale, 0.0, static_cast<double>(size)));
  };
  for (int y = pixel(box.top - 1, image.height()); y < pixel(box.bottom + 1, image.height()); ++y) {
    auto* row = reinterpret_cast<uint8_t*>(image.data()) + static_cast<ptrdiff_t>(y) * image.bytes_per_row();
    for (int x = pixel(box.left - 1, image.width()); x < pixel(box.right + 1, image.width()); ++x) row[3 * x + 2] /= 4;
  }
}

uint32_t highlight(const poppler::page& page, std::string_view asked, double scale, poppler::image& image) {
  const std::vector<PlacedWord> words = in_reading_order(content_of(page).words);
  const Highlighter highlighter(asked, analysis::Analyzer::for_document(text_of(lay_out_page(words)), false));
  uint32_t count = 0;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string text = in_logical_order(words[i].text);
    const bool is_broken = text.ends_with('-') && !words[i].space_after && i + 1 < words.size() &&
                           highlighter.matches(text.substr(0, text.size() - 1) + words[i + 1].text);
    if (!is_broken && !highlighter.matches(text)) continue;
    mark(image, words[i].box, scale);
    if (is_broken) mark(image, words[++i].box, scale);
    ++count;
  }
  return count;
}

std::string png_of(const poppler::image& image) {
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(image.width()),
                   .height = static_cast<png_uint_32>(image.height()),
                   .format = image.format() == poppler::image::format_gray8 ? 0U : PNG_FORMAT_RGB};
  if (header.format == 0) header.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&header, bytes.data(), &size, 0, image.const_data(), image.bytes_per_row(), nullptr) ==
      0) {
    throw Unreadable(FileStatus::failed, str_cat("the page cannot be encoded: ", header.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

RenderedPage render_pdf_page(std::string_view bytes, const PageImageRequest& request) {
  const auto pdf = open_pdf(bytes);
  const std::unique_ptr<poppler::page> page(pdf->create_page(static_cast<int>(request.page) - 1));
  if (!page) throw damaged(str_cat("page ", request.page, " cannot be opened"));

  poppler::page_renderer renderer;
  renderer.set_render_hints(poppler::page_renderer::antialiasing | poppler::page_renderer::text_antialiasing);
  renderer.set_image_format(request.for_ocr ? poppler::image::format_gray8 : poppler::image::format_rgb24);
  const double scale = scale_for(*page, request.for_ocr);
  poppler::image image = renderer.render_page(page.get(), scale * k_points_per_inch, scale * k_points_per_inch);
  if (!image.is_valid()) throw damaged(str_cat("page ", request.page, " cannot be drawn"));

  const uint32_t highlighted =
      request.for_ocr || request.highlight.empty() ? 0 : highlight(*page, request.highlight, scale, image);
  return {png_of(image), static_cast<uint32_t>(image.width()), static_cast<uint32_t>(image.height()), highlighted};
}

}  // namespace silica::extract
