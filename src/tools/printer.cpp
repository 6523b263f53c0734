#include "tools/printer.hpp"

#include <array>

#include "util/quoting.hpp"
#include "util/strings.hpp"

namespace silica::tools {

void Printer::put(std::string_view text, Ink ink) {
  constexpr std::array<std::string_view, 7> k_codes{"",         "\x1b[1;35m", "\x1b[1m", "\x1b[1;31m",
                                                    "\x1b[32m", "\x1b[2m",    "\x1b[33m"};
  const bool styled = style_.color && ink != Ink::plain && !text.empty();
  if (styled) out_ += k_codes.at(static_cast<size_t>(ink));
  out_ += without_controls(replace_all(text, "\n", "\uFFFD"));
  if (styled) out_ += "\x1b[0m";
}

void Printer::line(std::string_view text, Ink ink) {
  put(text, ink);
  out_ += '\n';
}

void Printer::source_text(const SourceLine& source, size_t from) {
  const std::string_view text = source.text;
  std::vector<bool> marked(text.size());
  for (const auto [begin, end] : source.marks) std::fill(marked.begin() + begin, marked.begin() + end, true);
  for (size_t to = from; from < text.size(); from = to) {
    while (to < text.size() && marked[to] == marked[from]) ++to;
    put(text.substr(from, to - from), marked[from] ? Ink::match : Ink::plain);
  }
  line();
}

void Printer::numbered(const SourceLine& source) {
  put(str_cat(source.line, ':'), Ink::number);
  source_text(source);
}

std::string Printer::argument(std::string_view name, std::string_view value) const {
  if (style_.over_mcp) return str_cat(name, '=', value.empty() ? "true" : value);
  return str_cat("--", replace_all(name, "_", "-"), value.empty() ? "" : " ", value);
}

std::string Printer::command(std::string_view name) const {
  return style_.over_mcp ? str_cat("silica_", replace_all(name, "-", "_")) : str_cat("silica-core ", name);
}

}  // namespace silica::tools
