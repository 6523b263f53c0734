#include "extract/pdf/text_layer.hpp"

#include <poppler-image.h>
#include <poppler-page-renderer.h>

#include <algorithm>

#include "extract/pdf/page_content.hpp"
#include "extract/pdf/pdf_file.hpp"

namespace silica::extract {
namespace {

/// Whether a low-resolution rendering of the page has ink outside the words of its text layer.
bool shows_more_than_text(const poppler::document& pdf, int number) {
  constexpr double k_longer_side = 400;
  constexpr int k_least_contrast = 32;
  constexpr int k_fewest_edges = 200;
  const std::unique_ptr<poppler::page> page(pdf.create_page(number));
  if (!page) return false;
  const double scale = k_longer_side / std::max({page->page_rect().width(), page->page_rect().height(), 1.0});
  poppler::page_renderer renderer;
  renderer.set_image_format(poppler::image::format_gray8);
  const poppler::image image = renderer.render_page(page.get(), 72 * scale, 72 * scale);
  if (!image.is_valid()) return false;
  const std::vector<PlacedWord> words = content_of(*page).words;
  const auto is_in_word = [&](int x, int y) {
    return std::ranges::any_of(words, [&](const PlacedWord& word) {
      return x + 2 >= word.box.left * scale && x - 2 <= word.box.right * scale && y + 2 >= word.box.top * scale &&
             y - 2 <= word.box.bottom * scale;
    });
  };
  // Count edges rather than dark pixels, so that a plain coloured background is ignored.
  int edges = 0;
  for (int y = 0; y < image.height(); ++y) {
    const auto* row =
        reinterpret_cast<const uint8_t*>(image.const_data()) + static_cast<ptrdiff_t>(y) * image.bytes_per_row();
    for (int x = 1; x < image.width(); ++x) {
      if (std::abs(row[x] - row[x - 1]) >= k_least_contrast && !is_in_word(x, y)) ++edges;
    }
  }
  return edges >= k_fewest_edges;
}

}  // namespace

size_t count_pages_without_text_layer(const poppler::document& pdf, const std::vector<std::string>& pages) {
  const auto blank = static_cast<size_t>(std::ranges::count_if(pages, &std::string::empty));
  std::vector<int> scant;
  for (size_t page = 0; page < pages.size(); ++page) {
    if (!pages[page].empty() && has_little_text(pages[page])) scant.push_back(static_cast<int>(page));
  }
  // Rendering is slow, so only one page is sampled. If few pages are short, they are assumed to be title pages.
  const bool are_scans = 4 * scant.size() > pages.size() && shows_more_than_text(pdf, scant[scant.size() / 2]);
  return blank + (are_scans ? scant.size() : 0);
}

}  // namespace silica::extract
