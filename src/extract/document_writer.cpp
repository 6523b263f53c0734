#include "extract/document_writer.hpp"

#include <utility>

#include "extract/unreadable.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// Collapses white space, optionally keeping single line breaks, and drops invisible characters.
std::string tidy(std::string_view text, bool keep_breaks) {
  std::string out;
  char gap = 0;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    if (c == 0xAD || c == 0xFEFF) continue;
    if (c == '\n' && keep_breaks) {
      gap = '\n';
    } else if (c <= ' ' || (c >= 0x7F && c <= 0xA0)) {
      gap = gap == 0 ? ' ' : gap;
    } else {
      if (gap != 0 && !out.empty()) out += gap;
      gap = 0;
      append_utf8(out, c);
    }
  }
  return out;
}

bool begins_like_number(std::string_view text) {
  size_t at = 0;
  return is_digit(text.front()) || contains(std::u32string_view(U"+-−–±"), next_character(text, at));
}

}  // namespace

void StyledText::add(std::string_view text, RunStyle style) {
  if (text.empty()) return;
  // The marks must touch the words, so white space neither opens nor closes them.
  const size_t leading = text.size() - trim_left(text).size();
  text_ += text.substr(0, leading);
  text.remove_prefix(leading);
  if (leading > 0) last_.is_raised = false;
  if (text.empty()) return;
  if (!style.is_struck) close_strike();
  if (style.is_struck && !last_.is_struck) text_ += "~~";
  if (style.is_raised && !last_.is_raised && leading == 0 && begins_like_number(text)) text_ += '^';
  if (!text_.empty() && is_digit(text_.back()) && is_digit(text.front())) {
    if (style.is_lowered && !last_.is_lowered) text_ += '_';
    if ((last_.is_lowered && !style.is_lowered) || (last_.is_raised && !style.is_raised)) text_ += ' ';
  }
  text_ += text;
  last_ = style;
}

void StyledText::close_strike() {
  if (std::exchange(last_.is_struck, false)) text_.insert(trim_right(text_).size(), "~~");
}

std::string StyledText::take() {
  close_strike();
  last_ = {};
  return std::exchange(text_, {});
}

void DocumentWriter::check_size(size_t size) const {
  if (size > limits_.extracted_mib * k_mebibyte) throw too_much_text(limits_);
}

void DocumentWriter::add(std::string_view text, RunStyle style) {
  frame().pending.add(text, style);
  check_size(frame().pending.size());
}

void DocumentWriter::add_flowing(std::string_view text, RunStyle style) {
  add(replace_all(text, "\n", " "), style);
}

void DocumentWriter::set_item(size_t depth, std::string_view marker) {
  constexpr size_t k_deepest = 12;
  frame().marker = str_cat(std::string(2 * std::min(depth, k_deepest), ' '), marker, ' ');
}

void DocumentWriter::end_paragraph(bool reset) {
  Frame& current = frame();
  const std::string text = tidy(current.pending.take(), current.heading == 0);
  if (text.empty() && !reset) return;
  const uint32_t heading = std::exchange(current.heading, 0);
  const std::string marker = std::exchange(current.marker, {});
  if (text.empty()) return flush_deferred();
  const bool is_plain_bullet = trim(marker) == "-";
  if (heading > 0) {
    begin_section(SectionKind::heading, heading, text, is_plain_bullet ? "" : trim_left(marker));
  } else if (marker.empty() || (is_capturing() && is_plain_bullet)) {
    block(text);
  } else {
    block(marker + text, Group::list);
  }
  flush_deferred();
}

void DocumentWriter::paragraph(std::string_view text) {
  add(text);
  end_paragraph();
}

void DocumentWriter::begin_section(SectionKind kind, uint32_t level, std::string_view title, std::string_view label) {
  const std::string text = tidy(title, false);
  const uint32_t line =
      block(is_capturing() ? str_cat(label, text) : str_cat(std::string(level, '#'), ' ', label, text));
  if (!is_capturing()) document_.sections.push_back({text, kind, level, line});
}

void DocumentWriter::verbatim(std::string_view text, std::vector<Section> sections) {
  end_paragraph(false);
  if (trim(text).empty()) return;
  const uint32_t first = block(repair_utf8(replace_all(trim_right(text), "\r\n", "\n")));
  if (is_capturing()) return;
  for (Section& section : sections) {
    section.line += first - 1;
    document_.sections.push_back(std::move(section));
  }
}

void DocumentWriter::fenced(std::string_view text, std::string_view language) {
  verbatim(is_capturing() || trim(text).empty() ? std::string(text) : fence(text, language));
}

void DocumentWriter::row(std::vector<std::string> cells) {
  end_paragraph(false);
  for (std::string& cell : cells) cell = tidy(cell, false);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  if (!cells.empty())
    block(is_capturing() ? join(cells, ", ") + ';' : str_cat("| ", join(cells, " | "), " |"), Group::table);
  flush_deferred();
}

std::string DocumentWriter::end_capture() {
  if (!is_capturing()) return {};
  end_paragraph();
  std::string text = tidy(frame().captured, false);
  frames_.pop_back();
  return text;
}

std::string DocumentWriter::capture(const std::function<void()>& write) {
  begin_capture();
  write();
  return end_capture();
}

void DocumentWriter::footnote(std::string_view text, std::string_view label) {
  if (text.empty()) return;
  deferred_.push_back(str_cat("[^", label.empty() ? str_cat(++footnotes_) : tidy(label, false), "]: ", text));
}

void DocumentWriter::leave_out(std::string_view part) {
  constexpr size_t k_most = 50;
  std::string name = shorten(tidy(repair_utf8(part), false), 200);
  if (left_out_.size() < k_most && !contains(left_out_, name)) left_out_.push_back(std::move(name));
}

void DocumentWriter::aside(std::string_view text) {
  if (std::string line = tidy(text, false); !line.empty()) deferred_.push_back("> " + line);
}

void DocumentWriter::flush_deferred() {
  if (is_capturing()) return;
  for (const std::string& text : std::exchange(deferred_, {})) block(text);
}

uint32_t DocumentWriter::block(std::string_view text, Group group) {
  if (is_capturing()) {
    check_size(frame().captured.append(text).append(" ").size());
    return 0;
  }
  if (lines_ > 0 && (group == Group::none || group != group_)) {
    document_.text += '\n';
    ++lines_;
  }
  group_ = group;
  check_size(document_.text.append(text).append("\n").size());
  return std::exchange(lines_, lines_ + count_newlines(text) + 1) + 1;
}

void DocumentWriter::set_property(const std::string& name, std::string_view value) {
  if (const std::string text = tidy(value, false); !text.empty()) document_.properties[name] = shorten(text, 500);
}

Document DocumentWriter::finish() {
  while (is_capturing()) add(end_capture());
  end_paragraph();
  if (!left_out_.empty()) document_.note = shorten("not read: " + join(left_out_, "; "), 500);
  if (document_.text.empty())
    throw Unreadable(FileStatus::unconverted,
                     str_cat("it holds no text", left_out_.empty() ? "" : "; ", document_.note));
  close_sections(document_.sections, document_.text);
  return std::move(document_);
}

std::string fence(std::string_view code, std::string_view language) {
  std::string marks = "```";
  while (marks.size() < 16 && contains(code, marks)) marks += '`';
  return str_cat(marks, language, '\n', trim_right(code), '\n', marks);
}

uint32_t heading_level_of_style(std::string_view name) {
  constexpr std::string_view k_heading = "heading";
  const std::string lower = ascii_lower(trim(name));
  if (lower == "title") return 1;
  if (!lower.starts_with(k_heading)) return 0;
  return parse_number<uint32_t>(trim(std::string_view(lower).substr(k_heading.size()))).value_or(0);
}

void begin_slide(DocumentWriter& writer, size_t number, std::string_view title) {
  const std::string name = str_cat("Slide ", number);
  writer.begin_section(SectionKind::slide, 1, title.empty() ? name : title, title.empty() ? "" : name + ": ");
}

}  // namespace silica::extract
