#include "extract/pdf/pdf.hpp"

#include <poppler-toc.h>
#include <poppler-version.h>

#include "extract/pdf/bookmarks.hpp"
#include "extract/pdf/headings.hpp"
#include "extract/pdf/page_content.hpp"
#include "extract/pdf/page_labels.hpp"
#include "extract/pdf/page_marks.hpp"
#include "extract/pdf/page_text.hpp"
#include "extract/pdf/pdf_file.hpp"
#include "extract/pdf/tables/tables.hpp"
#include "extract/pdf/text_layer.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/config.hpp"

namespace silica::extract {
namespace {

struct PdfPages {
  size_t damaged = 0;
  // Each of these has an entry for each page.
  std::vector<std::vector<PageLine>> lines;
  std::vector<std::vector<std::string>> comments;
  std::vector<GuessedGlyphs> guessed;
  std::vector<std::string> labels;
};

PdfPages read_pages(const poppler::document& pdf) {
  PdfPages pages;
  for (int number = 0; number < pdf.pages(); ++number) {
    const std::unique_ptr<poppler::page> page(pdf.create_page(number));
    PageContent content = page ? content_of(*page) : PageContent{};
    pages.damaged += !page || content.is_damaged ? 1 : 0;
    mark_struck_text(content.words, content.rules);
    mark_exponents(content.words);
    place_tick_boxes(content.words, content.tick_boxes);
    pages.lines.push_back(lay_out_page(with_tables(std::move(content.words), content.rules)));
    pages.comments.push_back(std::move(content.comments));
    pages.guessed.push_back(content.guessed);
    pages.labels.push_back(page ? shorten(collapse_spaces(utf8_of(page->label())), 40) : "");
  }
  return pages;
}

/// Blanks the pages whose text is gibberish, and returns their count. One page alone may be a table of signs.
size_t blank_gibberish(PdfPages& pages) {
  GuessedGlyphs all;
  for (const GuessedGlyphs& page : pages.guessed) {
    if (page.are_most()) all += page;
  }
  size_t count = 0;
  for (size_t page = 0; page < pages.lines.size() && all.are_gibberish(); ++page) {
    if (!pages.guessed[page].are_most()) continue;
    pages.lines[page].clear();
    ++count;
  }
  return count;
}

/// Takes the file's own labels, or else the numbers that its pages show.
void add_page_labels(std::vector<std::string> labels, const std::vector<std::string>& pages, Document& document) {
  const auto drop_physical = [&] {
    for (size_t page = 0; page < labels.size(); ++page) {
      if (labels[page] == std::to_string(page + 1)) labels[page].clear();
    }
    return !std::ranges::all_of(labels, &std::string::empty);
  };
  if (!drop_physical()) labels = printed_page_numbers(pages);
  if (drop_physical()) document.properties[std::string(k_page_labels)] = join(labels, "\n");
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

void name_unread_parts(const poppler::document& pdf, size_t damaged_pages, Document& document) {
  std::vector<std::string> parts;
  if (damaged_pages > 0) parts.push_back(count_of(damaged_pages, "damaged page"));
  if (pdf.has_embedded_files()) parts.push_back(count_of(pdf.embedded_files().size(), "attached file"));
  if (!parts.empty()) document.note += str_cat(document.note.empty() ? "" : "; ", "not read: ", join(parts, ", "));
}

}  // namespace

Document extract_pdf(std::string_view bytes) {
  const auto pdf = open_pdf(bytes);
  PdfPages read = read_pages(*pdf);
  if (read.damaged == read.lines.size()) throw damaged("none of its pages can be read");
  const size_t gibberish = blank_gibberish(read);
  std::vector<std::string> pages;
  pages.reserve(read.lines.size());
  for (const std::vector<PageLine>& lines : read.lines) pages.push_back(clean_page_text(text_of(lines)));
  rejoin_hyphenated_words(pages);

  Document document;
  add_page_labels(std::move(read.labels), pages, document);
  uint32_t line = 1;
  for (size_t number = 0; number < pages.size(); ++number) {
    std::string page = pages[number];
    // A comment on a scan must not pass for its text layer.
    if (!read.comments[number].empty() && !std::ranges::all_of(pages, &std::string::empty))
      page += '\n' + clean_page_text(join(read.comments[number], "\n\n"));
    document.sections.push_back({page_title(number + 1), SectionKind::page, 1, line});
    document.text += page + '\n';
    line += count_newlines(page) + 1;
  }
  close_sections(document.sections, document.text);

  std::vector<Section> bookmarks;
  const std::unique_ptr<poppler::toc> contents(pdf->create_toc());
  if (contents && contents->root() != nullptr) collect_bookmarks(*contents->root(), 1, bookmarks);
  document.bookmarks = place_bookmarks(document, std::move(bookmarks));
  if (document.bookmarks.empty()) document.bookmarks = find_headings(document, read.lines);
  add_properties(*pdf, document);
  if (2 * gibberish > pages.size()) {
    // What is left would be the stamp of an archive or a journal.
    document.text.assign(pages.size(), '\n');
    for (uint32_t page = 0; page < pages.size(); ++page) document.sections[page].line = page + 1;
    close_sections(document.sections, document.text);
    document.bookmarks.clear();
    document.note =
        "its text layer is gibberish: `silica-core import` reads it with OCR, and `read --image` shows a page";
  } else if (gibberish > 0) {
    document.note = str_cat("the text layer of ", gibberish, " of its ", pages.size(),
                            " pages is gibberish: `silica-core import` reads them with OCR");
  } else if (const size_t blank = count_pages_without_text_layer(*pdf, pages); 4 * blank > pages.size()) {
    document.note =
        trim_left(document.text).empty()
            ? "no text layer, as in a scan: `silica-core import` reads it with OCR, and `read --image` shows a page"
            : str_cat(blank, " of its ", pages.size(),
                      " pages have no text layer: `silica-core import` reads them with OCR");
  }
  name_unread_parts(*pdf, read.damaged, document);
  return document;
}

}  // namespace silica::extract
