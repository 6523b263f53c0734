#include "codegraph/signatures.hpp"

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::codegraph {
namespace {

std::string_view within(std::string_view text, Range range) {
  return range.end <= text.size() ? range.of(text) : "";
}

std::string first_doc_line(std::string_view doc) {
  constexpr size_t k_max_length = 100;
  if (doc.starts_with("r\"") || doc.starts_with("u\"")) doc.remove_prefix(1);
  if (doc.starts_with("@doc")) doc.remove_prefix(4);
  while (!doc.empty()) {
    std::string line = replace_all(replace_all(take_line(doc), "<summary>", ""), "</summary>", "");
    line.erase(0, line.find_first_not_of(" \t/*#-!|\"'"));
    line.erase(line.find_last_not_of(" \t/*\"'") + 1);
    if (!line.empty()) return shorten(line, k_max_length);
  }
  return {};
}

}  // namespace

std::string signature_line(std::string_view text, const Section& symbol, bool with_doc) {
  constexpr size_t k_max_length = 300;
  constexpr size_t k_max_value = 70;
  const std::string_view written = within(text, symbol.signature);
  std::string line = collapse_spaces(first_characters(written, 4 * k_max_length));
  line = replace_all(replace_all(replace_all(line, "( ", "("), ", )", ")"), " )", ")");
  if (line.ends_with("=>")) line.pop_back();
  line.erase(line.find_last_not_of(" :;={") + 1);
  if (line.empty()) line = symbol.title;
  const size_t value = symbol.kind == SectionKind::constant ? line.find("= ") : std::string::npos;
  const std::string_view kept =
      first_characters(line, value == std::string::npos ? k_max_length : value + 2 + k_max_value);
  const std::string doc = with_doc ? first_doc_line(within(text, symbol.doc)) : "";
  return str_cat(std::string(size_t{2} * (symbol.level - 1), ' '), kept, kept.size() < line.size() ? " ..." : "",
                 doc.empty() ? "" : "  # ", doc);
}

bool is_private(std::string_view text, const Section& symbol) {
  const std::string_view name = symbol.name();
  const std::string_view written = trim_left(within(text, symbol.signature));
  return (name.starts_with('_') && !name.ends_with("__")) || name.starts_with('#') || written.starts_with("private") ||
         written.starts_with("defp ");
}

}  // namespace silica::codegraph
