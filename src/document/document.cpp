#include "document/document.hpp"

#include <array>

#include "util/hash.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::inline document {
namespace {

constexpr std::array<std::string_view, static_cast<size_t>(SectionKind::prototype) + 1> k_kind_names{
    "text",  "heading", "page", "slide", "sheet",    "cell",   "module",   "class",    "struct", "interface",
    "trait", "enum",    "type", "impl",  "function", "method", "constant", "variable", "macro",  "prototype"};

}  // namespace

std::string_view name_of(SectionKind kind) {
  return k_kind_names.at(static_cast<size_t>(kind));
}

SectionKind section_kind_named(std::string_view name) {
  const auto* found = std::ranges::find(k_kind_names, name);
  return found == k_kind_names.end() ? SectionKind::text : static_cast<SectionKind>(found - k_kind_names.begin());
}

std::string_view Section::name() const {
  const std::string_view whole = title;
  if (!is_symbol(kind) || whole.size() < 2) return whole;
  return whole.substr(whole.rfind('.', whole.size() - 2) + 1);
}

void close_sections(std::vector<Section>& sections, std::string_view text) {
  const uint32_t last_line = count_newlines(text) + (text.ends_with('\n') ? 0 : 1);
  std::vector<uint32_t> open;
  for (uint32_t index = 0; index < sections.size(); ++index) {
    Section& section = sections[index];
    for (; !open.empty() && sections[open.back()].level >= section.level; open.pop_back()) {
      Section& ended = sections[open.back()];
      ended.end_line = std::max(ended.line, section.line - 1);
    }
    section.title = shorten(collapse_spaces(section.title), k_max_title_length);
    section.parent = open.empty() ? k_no_section : open.back();
    section.end_line = last_line;
    open.push_back(index);
  }
}

std::string page_title(size_t number) {
  return str_cat("p. ", number);
}

std::optional<uint32_t> page_number(std::string_view title) {
  const size_t digits = std::min(title.find_first_of("0123456789"), title.size());
  if (!has_word("p p. page", ascii_lower(trim(title.substr(0, digits))))) return std::nullopt;
  return parse_number<uint32_t>(trim(title.substr(digits)));
}

std::optional<std::string> page_label(const Document& document, uint32_t page) {
  const auto labels = document.properties.find(std::string(k_page_labels));
  if (labels == document.properties.end()) return std::nullopt;
  std::string_view rest = labels->second;
  std::string_view label;
  for (uint32_t number = 0; number < page; ++number) label = take_line(rest);
  return label.empty() ? std::nullopt : std::optional<std::string>(label);
}

uint64_t version_of(std::string_view text) {
  return version_of_hash(hash_bytes(text));
}

std::string version_text(uint64_t version) {
  return hex(version, 12);
}

}  // namespace silica::inline document
