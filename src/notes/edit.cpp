#include "notes/edit.hpp"

#include "analysis/decode.hpp"
#include "analysis/unicode.hpp"
#include "document/outline.hpp"
#include "extract/loader.hpp"
#include "extract/markup/markdown.hpp"
#include "extract/markup/markdown_blocks.hpp"
#include "extract/readers.hpp"
#include "notes/front_matter_edit.hpp"
#include "platform/charset.hpp"
#include "util/error.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/redaction.hpp"
#include "workspace/secrets.hpp"

namespace silica::notes {
namespace {

std::string list_of_lines(std::vector<uint32_t> lines) {
  lines.erase(std::ranges::unique(lines).begin(), lines.end());
  constexpr size_t k_most = 20;
  std::vector<std::string> shown;
  for (size_t i = 0; i < std::min(lines.size(), k_most); ++i) shown.push_back(str_cat(lines[i]));
  return str_cat(lines.size() == 1 ? "line " : "lines ", join(shown, ", "), lines.size() > k_most ? ", …" : "");
}

/// Overlapping occurrences count too.
std::vector<size_t> occurrences_of(std::string_view part, std::string_view text, Range range) {
  std::vector<size_t> offsets;
  text = text.substr(0, range.end);
  for (size_t at = text.find(part, range.begin); at != std::string_view::npos; at = text.find(part, at + 1))
    offsets.push_back(at);
  return offsets;
}

std::string comparable_title(std::string_view title) {
  return analysis::lower_case(repair_utf8(shorten(collapse_spaces(title), k_max_title_length)));
}

/// Takes `Child`, `## Child`, `Parent#Child` and `Parent > Child`. Unlike `read`, an edit never guesses from a part of
/// a title.
bool is_named(const Document& note, const Section& section, std::string_view asked) {
  asked = trim(asked);
  const std::string title = comparable_title(section.title);
  if (comparable_title(asked) == title) return true;
  if (asked.starts_with(std::string(section.level, '#') + ' ') && comparable_title(extract::atx_title(asked)) == title)
    return true;
  for (size_t at = asked.find_first_of("#>", 1); at != std::string_view::npos; at = asked.find_first_of("#>", at + 1)) {
    if (comparable_title(asked.substr(at + 1)) != title) continue;
    for (uint32_t above = section.parent; above != k_no_section; above = note.sections[above].parent) {
      if (is_named(note, note.sections[above], asked.substr(0, at))) return true;
    }
  }
  return false;
}

Section section_named(const Document& note, std::string_view asked) {
  std::vector<Section> found;
  for (const Section& section : note.sections) {
    if (asked.size() <= 5 * k_max_title_length && is_named(note, section, asked)) found.push_back(section);
  }
  if (found.size() == 1) return found.front();
  const std::string shown = shorten(repair_utf8(asked), k_max_title_length);
  if (found.empty()) {
    Outline outline = outline_of(note, 1);
    outline.nearest = outline_of(note, 1, 40).rows;
    throw SectionError(ErrorCode::not_found,
                       str_cat("no heading is titled '", shown, "'; give a whole title, or append the heading too"),
                       std::move(outline));
  }
  std::vector<uint32_t> lines(found.size());
  std::ranges::transform(found, lines.begin(), &Section::line);
  throw bad_argument(str_cat(found.size(), " headings are titled '", shown, "', at ", list_of_lines(lines),
                             "; name one with the heading above it, as Parent#", found.front().title));
}

/// Returns the marks of the list items that begin on this line.
std::string_view list_marks(std::string_view line) {
  std::string_view rest = trim_left(line);
  while (true) {
    const std::string_view mark = rest.substr(0, rest.find_first_of(" \t"));
    const bool is_number =
        (mark.ends_with('.') || mark.ends_with(')')) && parse_number<uint32_t>(mark.substr(0, mark.size() - 1));
    if (mark.empty() || (!is_number && !has_word("- * +", mark))) return line.substr(0, line.size() - rest.size());
    rest = trim_left(rest.substr(mark.size()));
  }
}

bool is_underlined(std::string_view heading_line) {
  return extract::atx_level(heading_line.substr(list_marks(heading_line).size())) == 0;
}

/// Edits a note's text. Positions are found in the text without its `\r`s, and the change is made in the text with
/// them.
class TextEditor {
 public:
  explicit TextEditor(std::string text) : text_(std::move(text)), plain_(plain_text(text_)), lines_(plain_) {}

  std::string edit(const WriteNoteRequest& request) {
    last_ = lines_.count();
    std::string body = analysis::decode_text(request.body);
    if (!request.section.empty()) narrow_to(request, body);
    if (!request.replace.empty()) return replace(analysis::decode_text(request.replace), body);
    return request.append ? append(body, !request.section.empty()) : replace_lines(body);
  }

 private:
  static std::string plain_text(std::string_view text) { return replace_all(text, "\r\n", "\n"); }
  bool is_blank(uint32_t line) const { return trim(lines_[line]).empty(); }
  size_t start_of(uint32_t line) const {
    return line > lines_.count() ? plain_.size() : lines_.range(line, line).begin;
  }

  void narrow_to(const WriteNoteRequest& request, std::string& body) {
    Document note{workspace::redact_secrets(repair_utf8(plain_))};
    const extract::MarkdownProse prose = extract::read_markdown(note);
    const Section section = section_named(note, request.section);
    if (request.replace.empty() && !trim(list_marks(lines_[section.line])).empty())
      throw bad_argument("that heading is an item of a list, so the end of its section is unclear; use replace");
    first_ = section.line + 1;
    last_ = std::min(section.end_line, last_);
    // The parser gives no section for a heading that has no text, or that stands directly below HTML.
    const Lines prose_lines(prose.text);
    for (uint32_t line = first_; line <= std::min(last_, prose_lines.count()); ++line) {
      const uint32_t level = extract::atx_level(prose_lines[line]);
      if (level > 0 && level <= section.level) last_ = line - 1;
    }
    if (request.replace.empty() && prose.open_fence_line >= first_ && prose.open_fence_line <= last_)
      throw bad_argument(str_cat("the code fence at line ", prose.open_fence_line,
                                 " is never closed, so the section has no end; close it with replace"));
    if (is_underlined(lines_[section.line])) {
      while (first_ < last_ && trim(lines_[first_]).find_first_not_of("=-") != std::string_view::npos) ++first_;
      ++first_;
    }
    // `read` gives a section with its heading, and that text may be sent back.
    const std::string_view heading =
        std::string_view(plain_).substr(0, start_of(first_)).substr(start_of(section.line));
    if (heading.ends_with('\n') && body.starts_with(heading)) body.erase(0, heading.size());
  }

  std::string replace(const std::string& old, std::string_view body) const {
    const Range range = Range::between(start_of(first_), start_of(last_ + 1));
    // A key that is never served cannot be matched either, or the errors would spell it out.
    const std::string served = workspace::redact_secrets(plain_);
    std::vector<size_t> found = occurrences_of(old, plain_, range);
    if (served != plain_) {
      const Lines served_lines(served);
      std::erase_if(found, [&](size_t at) {
        const uint32_t last = std::min(lines_.line_at(at + old.size() - 1), served_lines.count());
        return !contains(served_lines.range(std::min(lines_.line_at(at), last), last).of(served), old);
      });
    }
    if (found.size() == 1) return spliced(found.front(), found.front() + old.size(), body);
    if (found.empty()) throw bad_argument(str_cat("the text to replace is not there", near_misses(served, old)));
    std::vector<uint32_t> lines(found.size());
    std::ranges::transform(found, lines.begin(), [&](size_t at) { return lines_.line_at(at); });
    throw bad_argument(str_cat("the text to replace occurs ", found.size(), " times, at ", list_of_lines(lines),
                               "; give more of it, or its section"));
  }

  static std::string near_misses(std::string_view text, std::string_view old) {
    old = trim(old);
    const std::string start = ascii_lower(collapse_spaces(take_line(old)));
    std::vector<uint32_t> lines;
    for (uint32_t line = 1; !text.empty() && !start.empty(); ++line) {
      if (contains(ascii_lower(collapse_spaces(take_line(text))), start)) lines.push_back(line);
    }
    return lines.empty() ? "; read the note again" : "; something like its start is at " + list_of_lines(lines);
  }

  /// Returns the section's last line before the blank lines, the rule or the comment that close it.
  uint32_t last_line_of_text() const {
    const auto blocks = extract::find_markdown_blocks(lines_, first_).verbatim;
    uint32_t last = last_;
    while (last >= first_) {
      const auto block = std::ranges::find(blocks, last, &extract::VerbatimBlock::last_line);
      if (block != blocks.end() && lines_[block->first_line].starts_with("%%")) {
        last = block->first_line - 1;
      } else if (is_blank(last) || (has_word("--- *** ___", trim(lines_[last])) && is_blank(last - 1))) {
        --last;
      } else {
        break;
      }
    }
    return last;
  }

  /// In a section the body follows the last line of text, so that it continues a list.
  std::string append(std::string_view body, bool is_in_section) const {
    const uint32_t last = is_in_section ? last_line_of_text() : last_;
    return body.empty() ? text_ : with_lines(last + 1, last, body);
  }

  /// The blank lines around a section's text stay, unless the body brings its own.
  std::string replace_lines(std::string_view body) const {
    uint32_t first = first_;
    uint32_t last = last_;
    while (!body.ends_with("\n\n") && last >= first && is_blank(last)) --last;
    while (!body.empty() && !body.starts_with('\n') && first < last && is_blank(first)) ++first;
    return with_lines(first, last, body);
  }

  std::string with_lines(uint32_t first, uint32_t last, std::string_view body) const {
    const size_t begin = start_of(first);
    const size_t end = start_of(last + 1);
    if (body.empty()) return spliced(begin, end, "");
    const bool keeps_open_end = end == plain_.size() && !plain_.empty() && !plain_.ends_with('\n');
    std::string added = str_cat(begin > 0 && plain_[begin - 1] != '\n' ? "\n" : "", body,
                                body.ends_with('\n') || keeps_open_end ? "" : "\n");
    // An underlined heading would take in the line above it.
    if (last == last_ && last < lines_.count() && is_underlined(lines_[last + 1]) && !added.ends_with("\n\n"))
      added += '\n';
    return spliced(begin, end, added);
  }

  std::string spliced(size_t begin, size_t end, std::string_view added) const {
    const auto in_text = [&](size_t offset) {
      size_t at = 0;
      for (; offset > 0; --offset) at += text_.compare(at, 2, "\r\n") == 0 ? 2 : 1;
      return at;
    };
    const bool has_crlf = 2 * (text_.size() - plain_.size()) > count_newlines(plain_);
    return str_cat(std::string_view(text_).substr(0, in_text(begin)),
                   replace_all(added, "\n", has_crlf ? "\r\n" : "\n"), std::string_view(text_).substr(in_text(end)));
  }

  std::string text_;
  std::string plain_;
  Lines lines_;
  uint32_t first_ = 1;  ///< The edit stays within these lines.
  uint32_t last_ = 0;
};

bool edits_body(const WriteNoteRequest& request) {
  return request.append || !request.section.empty() || !request.replace.empty();
}

std::string edit_text(std::string text, const WriteNoteRequest& request) {
  const bool has_mac_line_ends = contains(text, '\r') && !contains(text, '\n');
  if (has_mac_line_ends) std::ranges::replace(text, '\r', '\n');
  if (edits_body(request)) text = TextEditor(std::move(text)).edit(request);
  if (!request.set.empty()) text = set_properties(text, request.set);
  if (has_mac_line_ends) std::ranges::replace(text, '\n', '\r');
  return text;
}

}  // namespace

void check_edit(const WriteNoteRequest& request) {
  if (request.append && !request.replace.empty()) throw bad_argument("append does not go with replace");
  if (!trim(request.frontmatter).empty())
    throw bad_argument("frontmatter goes with a whole note; in an edit, give the properties as set");
  if (!edits_body(request) && !request.body.empty())
    throw bad_argument("set takes no body, unless append, section or replace says where it goes");
}

std::string edit_note(const std::string& path, const std::optional<std::string>& bytes,
                      const WriteNoteRequest& request) {
  if (!bytes) {
    if (!request.append || !request.section.empty())
      throw Error(ErrorCode::not_found,
                  str_cat(path, " does not exist; give its path from the root, or write it whole"));
    return edit_text("", request);
  }
  const std::string head = bytes->substr(0, analysis::k_sniffed_bytes);
  if (analysis::looks_binary(head) || extract::starts_like_document(head.substr(0, extract::k_document_head)) ||
      workspace::is_private_key(analysis::decode_text(head)))
    throw bad_argument(str_cat(path, " holds binary data, a document or a private key, and so cannot be edited"));
  const analysis::Encoding encoding = analysis::encoding_of(*bytes);
  const std::string stored = bytes->substr(encoding.bom.size());
  if (encoding.name.empty()) return str_cat(encoding.bom, edit_text(stored, request));

  const auto text = analysis::convert_to_utf8(stored, encoding.name);
  if (text && encode_as(*text, encoding.name) == stored) {
    const std::string edited = edit_text(*text, request);
    const std::string encoded = str_cat(encoding.bom, encode_as(edited, encoding.name).value_or(""));
    if (analysis::decode_text(encoded) == analysis::decode_text(edited)) return encoded;
  }
  throw bad_argument(str_cat(path, " is saved as ", encoding.name, ", which cannot hold this edit; save it as UTF-8"));
}

}  // namespace silica::notes
