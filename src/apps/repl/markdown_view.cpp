#include "apps/repl/markdown_view.hpp"

#include <md4c.h>
#include <utf8proc.h>

#include <utility>
#include <vector>

#include "util/lines.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::repl {
namespace {

constexpr std::string_view k_plain_style = "\x1b[0m";

/// Renders one line of Markdown without its marks.
class LineRenderer {
 public:
  explicit LineRenderer(bool has_color) : has_color_(has_color) {}

  std::string render(std::string_view line) {
    const MD_PARSER parser{
        .flags = MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_STRIKETHROUGH,
        .enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) { return of(self).enter_block(type, detail); },
        .leave_block = [](MD_BLOCKTYPE type, void* /*detail*/,
                          void* self) { return type == MD_BLOCK_H ? of(self).pop_style() : 0; },
        .enter_span = [](MD_SPANTYPE type, void* /*detail*/, void* self) { return of(self).enter_span(type); },
        .leave_span = [](MD_SPANTYPE type, void* detail, void* self) { return of(self).leave_span(type, detail); },
        .text =
            [](MD_TEXTTYPE /*type*/, const MD_CHAR* text, MD_SIZE size, void* self) {
              of(self).out_.append(text, size);
              return 0;
            },
    };
    const bool has_failed = md_parse(line.data(), static_cast<MD_SIZE>(line.size()), &parser, this) != 0;
    return has_failed || out_.empty() ? std::string(line) : out_;
  }

  size_t marker_width() const { return marker_width_; }

 private:
  static LineRenderer& of(void* self) { return *static_cast<LineRenderer*>(self); }

  int enter_block(MD_BLOCKTYPE type, const void* detail) {
    if (type == MD_BLOCK_H) return push_style("\x1b[1;4m");
    if (type == MD_BLOCK_UL) out_ += "• ";
    if (type == MD_BLOCK_OL) out_ += str_cat(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start, ". ");
    if (type == MD_BLOCK_QUOTE) out_ += "│ ";
    marker_width_ = character_count(out_);
    return 0;
  }

  int enter_span(MD_SPANTYPE type) {
    if (!has_color_) out_ += plain_mark(type);
    return push_style(type == MD_SPAN_STRONG ? "\x1b[1m"
                      : type == MD_SPAN_EM   ? "\x1b[3m"
                      : type == MD_SPAN_DEL  ? "\x1b[9m"
                                             : "\x1b[36m");
  }

  int leave_span(MD_SPANTYPE type, const void* detail) {
    pop_style();
    if (!has_color_) out_ += plain_mark(type);
    const MD_ATTRIBUTE* target = type == MD_SPAN_A     ? &static_cast<const MD_SPAN_A_DETAIL*>(detail)->href
                                 : type == MD_SPAN_IMG ? &static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src
                                                       : nullptr;
    if (target != nullptr && target->size > 0) out_ += str_cat(" (", std::string_view(target->text, target->size), ')');
    return 0;
  }

  /// Without colour, these marks stay, as the text would say something else without them.
  static std::string_view plain_mark(MD_SPANTYPE type) {
    return type == MD_SPAN_CODE ? "`" : type == MD_SPAN_DEL ? "~~" : "";
  }

  int push_style(std::string_view style) {
    if (has_color_) out_ += styles_.emplace_back(style);
    return 0;
  }

  int pop_style() {
    if (styles_.empty()) return 0;
    styles_.pop_back();
    out_ += str_cat(k_plain_style, join(styles_, ""));
    return 0;
  }

  bool has_color_;
  std::string out_;
  std::vector<std::string_view> styles_;
  size_t marker_width_ = 0;
};

/// Takes a character, or a colour code.
std::string_view take_unit(std::string_view text, size_t& at) {
  const size_t begin = at;
  if (next_character(text, at) == '\x1b') at = std::min(text.find('m', at), text.size() - 1) + 1;
  return text.substr(begin, at - begin);
}

size_t columns_of(std::string_view text) {
  size_t columns = 0;
  for (size_t at = 0; at < text.size();) {
    size_t start = 0;
    columns += utf8proc_charwidth(static_cast<utf8proc_int32_t>(next_character(take_unit(text, at), start)));
  }
  return columns;
}

}  // namespace

std::string wrap_line(std::string_view line, size_t width, size_t indent) {
  indent = std::min(indent, width / 2);
  std::string out;
  for (size_t column = 0; !line.empty();) {
    const size_t spaces = std::min(line.find_first_not_of(' '), line.size());
    std::string_view piece = line.substr(0, line.find(' ', spaces));
    line.remove_prefix(piece.size());
    if (column > indent && column + columns_of(piece) > width) {
      out += '\n' + std::string(column = indent, ' ');
      piece.remove_prefix(spaces);
    }
    // A word that is longer than a row, as in a script without spaces, is broken where it must be.
    for (size_t at = 0; at < piece.size();) {
      const std::string_view unit = take_unit(piece, at);
      if (column > indent && column + columns_of(unit) > width) out += '\n' + std::string(column = indent, ' ');
      out += unit;
      column += columns_of(unit);
    }
  }
  return out + '\n';
}

std::string MarkdownView::feed(std::string_view piece) {
  std::string out = erase_draft();
  while (contains(piece, '\n')) out += render(std::exchange(line_, {}).append(take_line(piece)));
  line_ += piece;
  if (!has_color_ || line_.empty()) return out;
  // Rows that have scrolled out of sight could not be erased, so a draft shows only its end.
  constexpr uint32_t k_most_rows = 12;
  const std::string draft = MarkdownView(*this).render(line_);
  std::string_view shown = draft;
  while (count_newlines(shown) > k_most_rows) take_line(shown);
  draft_rows_ = count_newlines(shown);
  return out.append(shown);
}

std::string MarkdownView::finish() {
  std::string out = erase_draft();
  if (!line_.empty()) out += render(std::exchange(line_, {}));
  fence_.clear();
  return out;
}

std::string MarkdownView::erase_draft() {
  return draft_rows_ == 0 ? "" : str_cat("\r\x1b[", std::exchange(draft_rows_, 0), "A\x1b[J");
}

std::string MarkdownView::render(std::string_view line) {
  const std::string safe = without_controls(replace_all(line, "\r", ""));
  const std::string_view text = trim_left(safe);
  if (!fence_.empty()) {
    if (!text.starts_with(fence_) || trim(text).find_first_not_of(fence_.front()) != std::string_view::npos)
      return wrap_line("    " + replace_all(safe, "\t", "    "), width_, 4);
    fence_.clear();
    return {};
  }
  if ((text.starts_with("```") || text.starts_with("~~~")) &&
      text.find('`', text.find_first_not_of('`')) == std::string_view::npos) {
    fence_ = text.substr(0, text.find_first_not_of(text.front()));
    return {};
  }
  const std::string margin = replace_all(safe.substr(0, safe.size() - text.size()), "\t", "    ");
  LineRenderer renderer(has_color_);
  const std::string rendered = renderer.render(text);
  return wrap_line(margin + rendered, width_, margin.size() + renderer.marker_width());
}

}  // namespace silica::repl
