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

void DocumentWriter::check_size(size_t size) const {
  if (size > limits_.extracted_mib * k_mebibyte) throw too_much_text(limits_);
}

void DocumentWriter::add(std::string_view text) {
  if (text.empty()) return;
  const bool goes_on = std::exchange(frame().ends_raised, frame().raised) && !frame().pending.empty();
  if (frame().raised && !goes_on && begins_like_number(text)) frame().pending += '^';
  frame().pending += text;
  check_size(frame().pending.size());
}

void DocumentWriter::add_flowing(std::string_view text) {
  add(replace_all(text, "\n", " "));
}

void DocumentWriter::set_item(size_t depth, std::string_view marker) {
  constexpr size_t k_deepest = 12;
  frame().marker = str_cat(std::string(2 * std::min(depth, k_deepest), ' '), marker, ' ');
}

void DocumentWriter::end_paragraph(bool reset) {
  Frame& current = frame();
  const std::string text = tidy(std::exchange(current.pending, {}), current.heading == 0);
  if (text.empty() && !reset) return;
  const uint32_t heading = std::exchange(current.heading, 0);
  const std::string marker = std::exchange(current.marker, {});
  if (text.empty()) return flush_deferred();
  if (heading > 0) {
    begin_section(SectionKind::heading, heading, text);
  } else if (marker.empty() || is_capturing()) {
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
  const uint32_t line = block(is_capturing() ? text : str_cat(std::string(level, '#'), ' ', label, text));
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

void DocumentWriter::footnote(std::string_view text) {
  if (!text.empty()) deferred_.push_back(str_cat("[^", ++footnotes_, "]: ", text));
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
  if (document_.text.empty()) throw Unreadable(FileStatus::unconverted, "it holds no text");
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
