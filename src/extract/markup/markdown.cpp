#include "extract/markup/markdown.hpp"

#include <md4c.h>

#include "extract/markup/front_matter.hpp"
#include "extract/markup/markdown_blocks.hpp"
#include "extract/markup/properties.hpp"
#include "extract/markup/wikilinks.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// This is appended to the text. If it is parsed as code, a fence was left open.
constexpr std::string_view k_sentinel = "\n\n.";

/// Whether the URL starts with `//` or a scheme such as `https:` or `mailto:`.
bool has_scheme(std::string_view url) {
  const std::string_view scheme = url.substr(0, url.find(':'));
  const auto is_allowed = [](char c) { return is_letter(c) || is_digit(c) || c == '+' || c == '-'; };
  return url.starts_with("//") || (scheme.size() < url.size() && std::ranges::all_of(scheme, is_allowed));
}

/// Whether the line begins a list item, a heading or a table row.
bool begins_block(std::string_view line) {
  const std::string_view mark = line.substr(0, line.find_first_of(" \t"));
  return line.starts_with('|') || has_word("* - + # ## ### #### ##### ######", mark) ||
         ((mark.ends_with('.') || mark.ends_with(')')) && parse_number<uint16_t>(mark.substr(0, mark.size() - 1)));
}

/// Masks the brackets that are far into a paragraph. md4c scans the paragraph's lines for each bracket, which is
/// quadratic on a pasted log. Returns whether a link may have been hidden.
bool hide_late_brackets(std::string& text, const Lines& lines) {
  constexpr uint32_t k_max_lines = 5000;
  bool hid_link = false;
  for (uint32_t number = 1, run = 0; number <= lines.count(); ++number) {
    const std::string_view line = trim_left(lines[number]);
    run = line.empty() || begins_block(line) ? 0 : run + 1;
    if (run <= k_max_lines) continue;
    hid_link |= contains(line, "](");
    const Range range = lines.range(number, number);
    std::replace_if(&text[range.begin], &text[range.end], [](char c) { return c == '[' || c == ']'; }, '\'');
  }
  return hid_link;
}

/// Parses with md4c. It reports no positions, so offsets are computed from its text pointers, which point into the
/// source.
class MarkdownReader {
 public:
  explicit MarkdownReader(Document& document)
      : document_(document), text_(str_cat(document.text, k_sentinel)), lines_(text_), prose_{document.text} {
    // md4c would end a line at a lone `\r`, and we do not.
    std::ranges::replace(text_, '\r', ' ');
    if (hide_late_brackets(text_, lines_)) document.note = "past 5000 lines of one paragraph, only [[links]] are read";
  }

  MarkdownProse read() {
    const std::string_view body = std::string_view(text_).substr(front_matter_block(text_).size());
    const MarkdownBlocks blocks = find_markdown_blocks(lines_, 1 + count_newlines(front_matter_block(text_)));
    hide_false_headings(blocks.verbatim);
    for (const uint32_t line : blocks.last_table_rows) end_table_at(line);
    const MD_PARSER parser{
        .flags = MD_FLAG_TABLES,
        .enter_block = [](MD_BLOCKTYPE type, void* /*detail*/, void* self) { return of(self).enter_block(type); },
        .leave_block = [](MD_BLOCKTYPE type, void* detail, void* self) { return of(self).leave_block(type, detail); },
        .enter_span = [](MD_SPANTYPE, void*, void*) { return 0; },
        .leave_span = [](MD_SPANTYPE type, void* detail, void* self) { return of(self).leave_span(type, detail); },
        .text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size,
                   void* self) { return of(self).see(type, {text, size}); },
    };
    if (md_parse(body.data(), static_cast<MD_SIZE>(body.size()), &parser, this) != 0) {
      document_.note = "some headings may be missing: the Markdown parser gave up";
    }
    close_sections(document_.sections, document_.text);
    find_wikilinks(prose_.text, links_);
    std::ranges::stable_sort(links_, {}, &FoundLink::offset);
    prose_.front_matter_error = read_properties(document_.text, document_.edges);
    if (!prose_.front_matter_error.empty())
      document_.note = str_cat(document_.note, document_.note.empty() ? "" : "; ", k_unparsed_front_matter, " (",
                               prose_.front_matter_error, ')');
    add_tags(static_cast<size_t>(body.data() - text_.data()));
    for (FoundLink& link : links_)
      document_.edges.push_back(
          {EdgeKind::link, lines_.line_at(link.offset), std::move(link.target), std::string(link.form)});
    return std::move(prose_);
  }

 private:
  static MarkdownReader& of(void* self) { return *static_cast<MarkdownReader*>(self); }

  /// CommonMark knows neither formulas nor Obsidian's comments. Links and tags count in a comment.
  void hide_false_headings(const std::vector<VerbatimBlock>& blocks) {
    for (const VerbatimBlock& block : blocks) {
      for (uint32_t number = block.first_line + 1; number <= block.last_line; ++number) {
        const std::string_view line = trim(lines_[number]);
        if (line.empty() || (atx_level(line) == 0 && line.find_first_not_of("=-") != std::string_view::npos)) continue;
        const auto at = static_cast<size_t>(line.data() - text_.data());
        text_[at] = prose_.text[at] = '.';
      }
      if (block.is_formula) without_tags_.push_back(lines_.range(block.first_line, block.last_line));
    }
  }

  /// The row's last bar becomes a blank line, so that no offset moves.
  void end_table_at(uint32_t line) {
    const size_t bar = lines_.range(line, line).begin + lines_[line].rfind('|');
    if (!trim_right(lines_[line]).ends_with('|')) text_[bar + 1] = '\n';
    text_[bar] = '\n';
  }

  void add_tags(size_t body_begin) {
    std::string text = prose_.text;
    std::fill_n(text.begin(), std::min(body_begin, text.size()), ' ');
    for (const Range range : without_tags_) std::fill_n(text.begin() + range.begin, range.size(), '<');
    for (const auto& [offset, name] : find_tags(text)) {
      if (std::string tag = tag_key(name); !tag.empty())
        document_.edges.push_back({EdgeKind::tag, lines_.line_at(offset), std::move(tag)});
    }
  }

  /// Returns the offset of the inline link just parsed, or nothing for a reference link, whose destination is
  /// elsewhere.
  std::optional<size_t> offset_of(std::string_view destination) const {
    constexpr size_t k_reach = 400;
    const size_t distance = std::string_view(text_).substr(last_seen_, k_reach).find(str_cat("](", destination));
    return distance == std::string_view::npos ? std::nullopt : std::optional(last_seen_ + distance);
  }

  int see(MD_TEXTTYPE type, std::string_view text) {
    const auto offset = reinterpret_cast<uintptr_t>(text.data()) - reinterpret_cast<uintptr_t>(text_.data());
    if (text == "\n") ++code_lines_;
    if (offset >= text_.size()) return 0;
    if (offset >= prose_.text.size()) {
      if (type == MD_TEXT_CODE && text == ".") prose_.open_fence_line = lines_.line_at(offset) - code_lines_ - 1;
      return 0;
    }
    if (type == MD_TEXT_CODE)
      std::fill_n(prose_.text.data() + offset, std::min(text.size(), prose_.text.size() - offset), ' ');
    if (type == MD_TEXT_HTML)
      without_tags_.push_back(Range::between(offset, std::min(offset + text.size(), prose_.text.size())));
    last_seen_ = offset;
    if (!first_seen_) first_seen_ = offset;
    return 0;
  }

  int enter_block(MD_BLOCKTYPE type) {
    if (type == MD_BLOCK_QUOTE) ++quote_depth_;
    if (type == MD_BLOCK_CODE) code_lines_ = 0;
    if (type == MD_BLOCK_H) first_seen_.reset();
    return 0;
  }

  int leave_block(MD_BLOCKTYPE type, const void* detail) {
    if (type == MD_BLOCK_QUOTE) --quote_depth_;
    // A heading inside a block quote does not start a section.
    if (type != MD_BLOCK_H || !first_seen_ || quote_depth_ > 0) return 0;
    const uint32_t first = lines_.line_at(*first_seen_);
    std::string_view title = lines_.range(first, lines_.line_at(last_seen_)).of(text_);
    const size_t mark = title.find('#');
    if (mark < *first_seen_ - lines_.range(first, first).begin) title = atx_title(title.substr(mark));
    document_.sections.push_back({std::string(first_characters(title, 2 * k_max_title_length)), SectionKind::heading,
                                  static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level, first});
    return 0;
  }

  int leave_span(MD_SPANTYPE type, const void* detail) {
    const MD_ATTRIBUTE* target = nullptr;
    if (type == MD_SPAN_A) target = &static_cast<const MD_SPAN_A_DETAIL*>(detail)->href;
    if (type == MD_SPAN_IMG) target = &static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src;
    if (target == nullptr || target->size == 0) return 0;
    const std::string_view written(target->text, target->size);
    const std::string_view path = written.substr(0, written.find('#'));
    if (!path.empty() && !has_scheme(path))
      links_.push_back({offset_of(written).value_or(last_seen_), repair_utf8(percent_decode(path)), k_markdown_link});
    return 0;
  }

  Document& document_;
  std::string text_;
  Lines lines_;
  MarkdownProse prose_;
  std::vector<FoundLink> links_;
  std::vector<Range> without_tags_;  ///< A `#` in HTML or in a formula is no tag.
  uint32_t code_lines_ = 0;          ///< The number of lines seen since the last code block began.
  std::optional<size_t> first_seen_;
  size_t last_seen_ = 0;
  size_t quote_depth_ = 0;
};

}  // namespace

void analyse_markdown(Document& document) {
  MarkdownReader(document).read();
}

MarkdownProse read_markdown(Document& document) {
  return MarkdownReader(document).read();
}

uint32_t atx_level(std::string_view line) {
  const size_t marks = std::min(line.find_first_not_of('#'), line.size());
  return marks <= 6 && (marks == line.size() || is_space(line[marks])) ? static_cast<uint32_t>(marks) : 0;
}

std::string_view atx_title(std::string_view line) {
  line = trim(line.substr(std::min(line.find_first_not_of('#'), line.size())));
  const size_t last = line.find_last_not_of('#');
  return last != std::string_view::npos && is_space(line[last]) ? trim(line.substr(0, last)) : line;
}

}  // namespace silica::extract
