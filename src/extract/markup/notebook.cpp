#include "extract/markup/notebook.hpp"

#include "analysis/decode.hpp"
#include "extract/document_writer.hpp"
#include "extract/markup/html.hpp"
#include "extract/markup/markdown.hpp"
#include "extract/unreadable.hpp"
#include "util/json.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// Cells rank below every heading level, so that a cell ends at the next cell or heading.
constexpr uint32_t k_cell_level = 7;

/// Reads a value that is a string or a list of lines. Format 3 may omit the line endings.
std::string source_text(const Json& value, bool add_line_ends = false) {
  if (value.is_string()) return replace_all(value.get_ref<const std::string&>(), "\r\n", "\n");
  std::string text;
  for (const Json& line : value) {
    if (!line.is_string()) continue;
    text += source_text(line);
    if (add_line_ends && !text.ends_with('\n')) text += '\n';
  }
  return text;
}

std::string without_embedded_data(std::string_view text) {
  constexpr std::string_view k_mark = ";base64,";
  std::string out;
  for (size_t at = text.find(k_mark); at != std::string_view::npos; at = text.find(k_mark)) {
    out += text.substr(0, at);
    text.remove_prefix(std::min(text.find_first_of(")\"' >", at), text.size()));
  }
  return out.append(text);
}

/// Whether the text is a placeholder such as "<Figure size 640x480>" or "<IPython.core.display.HTML object>".
bool is_placeholder(std::string_view text) {
  return text.starts_with('<') && text.ends_with('>') && !contains(text, '\n');
}

std::string rich_text(const Json& data, const workspace::Limits& limits) {
  if (data.contains("text/markdown")) return source_text(member(data, "text/markdown"));
  if (!data.contains("text/html")) return {};
  try {
    DocumentWriter writer(limits);
    write_html_body(source_text(member(data, "text/html")), "", {}, writer);
    return writer.finish().text;
  } catch (const Unreadable&) {
    return {};  // A widget or a chart has only scripts and no text.
  }
}

/// Keeps only the final state of a line that a progress bar redraws with `\r`.
std::string without_redrawn_text(std::string_view text) {
  std::string out;
  size_t line_start = 0;
  bool returned = false;
  for (const char c : text) {
    if (returned && c != '\r' && c != '\n') out.resize(line_start);
    returned = c == '\r';
    if (!returned) out += c;
    if (c == '\n') line_start = out.size();
  }
  return out;
}

std::string without_colour_codes(std::string_view text) {
  std::string out;
  for (size_t at = text.find("\x1b["); at != std::string_view::npos; at = text.find("\x1b[")) {
    out += text.substr(0, at);
    text.remove_prefix(std::min(text.find_first_not_of("0123456789;", at + 2), text.size() - 1) + 1);
  }
  return out.append(text);
}

std::string output_text(const Json& output, const workspace::Limits& limits) {
  constexpr size_t k_max_output_length = 10'000;
  std::string text = source_text(member(output, "text")) + source_text(member(member(output, "data"), "text/plain"));
  if (output.contains("ename"))
    text += str_cat(source_text(member(output, "ename")), ": ", source_text(member(output, "evalue")));
  if (text.empty() || is_placeholder(text)) text = rich_text(member(output, "data"), limits);
  return shorten(without_embedded_data(without_colour_codes(without_redrawn_text(text))), k_max_output_length);
}

void write_cell(const Json& cell, size_t number, std::string_view language, bool is_old,
                const workspace::Limits& limits, DocumentWriter& writer) {
  const Json& type = member(cell, "cell_type");
  const std::string source = source_text(member(cell, "source"), is_old) + source_text(member(cell, "input"), is_old);
  const Section own{str_cat("cell ", number), SectionKind::cell, k_cell_level};
  if (type == "heading") {
    const Json& level = member(cell, "level");
    writer.set_heading(level.is_number_unsigned() ? std::max(level.get<uint32_t>(), 1U) : 1);
    return writer.paragraph(source);
  }
  if (type == "code") {
    if (!trim(source).empty()) writer.verbatim(fence(source, language), {own});
    for (const Json& output : member(cell, "outputs")) writer.fenced(output_text(output, limits), "output");
    return;
  }
  Document prose{std::string(trim(without_embedded_data(source)))};
  if (type == "markdown") analyse_markdown(prose);
  if (prose.sections.empty() || prose.sections.front().line > 1) prose.sections.insert(prose.sections.begin(), own);
  writer.verbatim(prose.text, std::move(prose.sections));
}

}  // namespace

Document extract_notebook(std::string_view bytes, const workspace::Limits& limits) {
  const Json notebook = parse_json(analysis::decode_text(std::string(bytes)));
  if (notebook.is_discarded())
    throw damaged(str_cat("it is not valid JSON, or nests deeper than the limit of ", k_nesting_limit));
  const bool is_old = notebook.contains("worksheets");
  if (!is_old && !notebook.contains("cells")) throw damaged("it has no cells");
  const Json& metadata = member(notebook, "metadata");
  std::string language = source_text(member(member(metadata, "language_info"), "name"));
  if (language.empty()) language = source_text(member(member(metadata, "kernelspec"), "language"));

  DocumentWriter writer(limits);
  size_t number = 0;
  const auto write_cells = [&](const Json& holder) {
    for (const Json& cell : member(holder, "cells"))
      write_cell(cell, ++number, collapse_spaces(language), is_old, limits, writer);
  };
  write_cells(notebook);
  for (const Json& worksheet : member(notebook, "worksheets")) write_cells(worksheet);
  Document document = writer.finish();
  for (Section& section : document.sections) {
    if (section.kind == SectionKind::cell)
      section.level = section.parent == k_no_section ? 1 : document.sections[section.parent].level + 1;
  }
  return document;
}

}  // namespace silica::extract
