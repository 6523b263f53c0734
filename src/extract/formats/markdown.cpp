#include "extract/formats/markdown.hpp"

#include <md4c.h>

#include "base/strings.hpp"
#include "extract/front_matter.hpp"
#include "text/utf8.hpp"

namespace silica {
namespace {

/// md4c gives no positions, but the text that it hands over points into the source.
class MarkdownReader {
 public:
  explicit MarkdownReader(Document& document) : document_(document), text_(document.text), lines_(text_) {
    // md4c would end a line at a lone `\r`, and we do not.
    std::ranges::replace(text_, '\r', ' ');
  }

  void read() {
    const std::string_view body = std::string_view(text_).substr(front_matter_block(text_).size());
    const MD_PARSER parser{
        .flags = MD_FLAG_TABLES | MD_FLAG_WIKILINKS,
        .enter_block = [](MD_BLOCKTYPE type, void* /*detail*/, void* self) { return of(self).enter_block(type); },
        .leave_block = [](MD_BLOCKTYPE type, void* detail, void* self) { return of(self).leave_block(type, detail); },
        .enter_span = [](MD_SPANTYPE, void*, void*) { return 0; },
        .leave_span = [](MD_SPANTYPE type, void* detail, void* self) { return of(self).leave_span(type, detail); },
        .text = [](MD_TEXTTYPE, const MD_CHAR* text, MD_SIZE, void* self) { return of(self).see(text); },
    };
    if (md_parse(body.data(), static_cast<MD_SIZE>(body.size()), &parser, this) != 0) {
      document_.note = "some headings may be missing: the Markdown parser gave up";
    }
    close_sections(document_.sections, text_);
  }

 private:
  static MarkdownReader& of(void* self) { return *static_cast<MarkdownReader*>(self); }

  int see(const char* text) {
    const auto offset = reinterpret_cast<uintptr_t>(text) - reinterpret_cast<uintptr_t>(text_.data());
    if (offset >= text_.size()) return 0;
    last_seen_ = offset;
    if (!first_seen_) first_seen_ = offset;
    return 0;
  }

  int enter_block(MD_BLOCKTYPE type) {
    if (type == MD_BLOCK_QUOTE) ++quote_depth_;
    if (type == MD_BLOCK_H) first_seen_.reset();
    return 0;
  }

  int leave_block(MD_BLOCKTYPE type, const void* detail) {
    if (type == MD_BLOCK_QUOTE) --quote_depth_;
    // A quoted heading heads nothing in this document.
    if (type != MD_BLOCK_H || !first_seen_ || quote_depth_ > 0) return 0;
    const uint32_t first = lines_.line_at(*first_seen_);
    std::string_view title = lines_.range(first, lines_.line_at(last_seen_)).of(text_);
    const size_t mark = title.find('#');
    if (mark < *first_seen_ - lines_.range(first, first).begin) title = atx_title(title.substr(mark));
    document_.sections.push_back({std::string(first_characters(title, 2 * k_longest_title)), SectionKind::heading,
                                  static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level, first});
    return 0;
  }

  int leave_span(MD_SPANTYPE type, const void* detail) {
    const MD_ATTRIBUTE* target = nullptr;
    if (type == MD_SPAN_A) target = &static_cast<const MD_SPAN_A_DETAIL*>(detail)->href;
    if (type == MD_SPAN_IMG) target = &static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src;
    if (type == MD_SPAN_WIKILINK) target = &static_cast<const MD_SPAN_WIKILINK_DETAIL*>(detail)->target;
    if (target == nullptr || target->size == 0) return 0;
    const std::string_view written(target->text, target->size);
    if (has_text(written, "://") || written.starts_with("mailto:") || written.starts_with("data:")) return 0;
    document_.edges.push_back({EdgeKind::link, lines_.line_at(last_seen_),
                               type == MD_SPAN_WIKILINK ? std::string(written) : percent_decode(written)});
    return 0;
  }

  Document& document_;
  std::string text_;
  Lines lines_;
  std::optional<size_t> first_seen_;
  size_t last_seen_ = 0;
  size_t quote_depth_ = 0;
};

}  // namespace

void analyse_markdown(Document& document) {
  MarkdownReader(document).read();
}

std::string_view atx_title(std::string_view line) {
  line = trim(line.substr(std::min(line.find_first_not_of('#'), line.size())));
  const size_t last = line.find_last_not_of('#');
  return last != std::string_view::npos && is_space(line[last]) ? trim(line.substr(0, last)) : line;
}

}  // namespace silica
