#include "extract/pdf.hpp"

#include <poppler-document.h>
#include <poppler-page.h>

#include <memory>

#include "base/strings.hpp"
#include "extract/page_layout.hpp"
#include "extract/page_text.hpp"
#include "extract/unreadable.hpp"
#include "text/utf8.hpp"

namespace silica {
namespace {

std::unique_ptr<poppler::document> open_pdf(std::string_view bytes) {
  poppler::set_debug_error_function([](const std::string&, void*) {}, nullptr);
  std::unique_ptr<poppler::document> pdf(
      poppler::document::load_from_raw_data(bytes.data(), static_cast<int>(bytes.size())));
  if (!pdf) throw Unreadable(FileStatus::failed, "not a readable PDF: it is damaged or cut off");
  if (pdf->is_locked()) throw Unreadable(FileStatus::unconverted, "needs a password: save a copy without one");
  if (pdf->pages() < 1) throw Unreadable(FileStatus::failed, "not a readable PDF: it has no pages");
  return pdf;
}

std::string utf8_of(const poppler::ustring& text) {
  std::string out;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_pair = (text[i] & 0xFC00) == 0xD800 && i + 1 < text.size() && (text[i + 1] & 0xFC00) == 0xDC00;
    append_utf8(out, is_pair ? 0x10000 + ((text[i] & 0x3FF) << 10) + (text[i + 1] & 0x3FF) : text[i]);
    if (is_pair) ++i;
  }
  return out;
}

std::vector<PlacedWord> words_of(const poppler::page& page) {
  std::vector<PlacedWord> words;
  for (const poppler::text_box& box : page.text_list()) {
    const poppler::rectf area = box.bbox();
    words.push_back({utf8_of(box.text()),
                     {area.left(), area.top(), area.right(), area.bottom()},
                     box.rotation(),
                     box.has_space_after()});
  }
  return words;
}

}  // namespace

Document extract_pdf(std::string_view bytes, const Limits& /*limits*/) {
  const auto pdf = open_pdf(bytes);
  std::vector<std::string> pages;
  for (int number = 0; number < pdf->pages(); ++number) {
    const std::unique_ptr<poppler::page> page(pdf->create_page(number));
    pages.push_back(page ? clean_page_text(lay_out_page(words_of(*page))) : "");
  }
  if (std::ranges::all_of(pages, &std::string::empty)) {
    throw Unreadable(FileStatus::unconverted, "no text layer: the pages are scans or pictures");
  }
  rejoin_hyphenated_words(pages);

  Document document;
  uint32_t line = 1;
  for (const std::string& page : pages) {
    document.sections.push_back({cat("p. ", document.sections.size() + 1), SectionKind::page, 1, line});
    document.text += page + '\n';
    line += count_newlines(page) + 1;
  }
  close_sections(document);
  return document;
}

}  // namespace silica
