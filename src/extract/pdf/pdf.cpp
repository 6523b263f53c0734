#include "extract/pdf/pdf.hpp"

#include <poppler-toc.h>
#include <poppler-version.h>

#include "extract/pdf/bookmarks.hpp"
#include "extract/pdf/page_text.hpp"
#include "extract/pdf/pdf_file.hpp"
#include "extract/pdf/text_layer.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/config.hpp"

namespace silica::extract {
namespace {

bool runs_right_to_left(const PlacedWord& word) {
  size_t at = 0;
  const char32_t c = word.text.empty() ? 0 : next_character(word.text, at);
  return (c >= 0x0590 && c <= 0x08FF) || (c >= 0xFB1D && c <= 0xFEFC);
}

std::string page_text_of(const poppler::page& page) {
  const std::vector<PlacedWord> words = words_of(page);
  // poppler returns individual words in visual order. Only its own layout puts Hebrew and Arabic in logical order.
  if (std::ranges::any_of(words, runs_right_to_left)) {
    return utf8_of(page.text(poppler::rectf(), poppler::page::non_raw_non_physical_layout));
  }
  return lay_out_page(words);
}

void collect_bookmarks(const poppler::toc_item& parent, uint32_t level, std::vector<Section>& bookmarks) {
  if (level > k_nesting_limit) return;
  for (const poppler::toc_item* item : parent.children()) {
    bookmarks.push_back({clean_page_text(utf8_of(item->title())), SectionKind::heading, level});
    collect_bookmarks(*item, level + 1, bookmarks);
  }
}

void add_properties(const poppler::document& pdf, Document& document) {
  const auto set = [&](const char* name, const std::string& value) {
    if (!trim(value).empty()) document.properties[name] = shorten(collapse_spaces(value), 500);
  };
  set("title", utf8_of(pdf.get_title()));
  set("authors", utf8_of(pdf.get_author()));
  set("reader", "poppler " + poppler::version_string());
  const std::string created = utf8_of(pdf.info_key("CreationDate"));  // The format is D:YYYYMMDD…
  if (created.starts_with("D:") && created.size() >= 10) {
    set("date", str_cat(created.substr(2, 4), '-', created.substr(6, 2), '-', created.substr(8, 2)));
  }
}

}  // namespace

Document extract_pdf(std::string_view bytes) {
  const auto pdf = open_pdf(bytes);
  std::vector<std::string> pages;
  for (int number = 0; number < pdf->pages(); ++number) {
    const std::unique_ptr<poppler::page> page(pdf->create_page(number));
    pages.push_back(page ? clean_page_text(page_text_of(*page)) : "");
  }
  rejoin_hyphenated_words(pages);

  Document document;
  uint32_t line = 1;
  for (const std::string& page : pages) {
    document.sections.push_back({page_title(document.sections.size() + 1), SectionKind::page, 1, line});
    document.text += page + '\n';
    line += count_newlines(page) + 1;
  }
  close_sections(document.sections, document.text);

  std::vector<Section> bookmarks;
  const std::unique_ptr<poppler::toc> contents(pdf->create_toc());
  if (contents && contents->root() != nullptr) collect_bookmarks(*contents->root(), 1, bookmarks);
  document.bookmarks = place_bookmarks(document, std::move(bookmarks));
  add_properties(*pdf, document);
  if (const size_t blank = count_pages_without_text_layer(*pdf, pages); 4 * blank > pages.size()) {
    document.note =
        str_cat(blank, " of its ", pages.size(), " pages have no text layer: `silica-core import` reads them with OCR");
  }
  return document;
}

}  // namespace silica::extract
