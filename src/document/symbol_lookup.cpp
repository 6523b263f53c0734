#include "document/symbol_lookup.hpp"

#include <array>
#include <functional>
#include <tuple>

#include "analysis/unicode.hpp"
#include "util/strings.hpp"

namespace silica::inline document {
namespace {

bool ends_with_parts(std::string_view title, std::string_view parts) {
  return title.size() > parts.size() && title.ends_with(parts) && title[title.size() - parts.size() - 1] == '.';
}

/// Compares a name, as a user writes it, with the dotted titles of symbols.
class QualifiedName {
 public:
  explicit QualifiedName(std::string_view name)
      : with_hashes_(replace_all(name, "::", ".")), dotted_(replace_all(with_hashes_, "#", ".")) {}

  bool is_whole_title(const Section& symbol) const { return symbol.title == dotted_ || symbol.title == with_hashes_; }
  bool matches(const Section& symbol) const {
    return is_whole_title(symbol) || ends_with_parts(symbol.title, dotted_) ||
           ends_with_parts(symbol.title, with_hashes_);
  }

 private:
  // Both spellings are tried, because `#` is a separator in Ruby's `Pen#feed` but part of JavaScript's `Pen.#feed`.
  std::string with_hashes_;
  std::string dotted_;
};

/// `slide 3` is the third slide, whatever its title.
const Section* numbered_slide(const Document& document, std::string_view title) {
  constexpr std::string_view k_word = "slide ";
  const size_t number = title.starts_with(k_word) ? parse_number<size_t>(title.substr(k_word.size())).value_or(0) : 0;
  size_t slides = 0;
  const auto found = std::ranges::find_if(
      document.sections, [&](const Section& s) { return s.kind == SectionKind::slide && ++slides == number; });
  return found == document.sections.end() ? nullptr : &*found;
}

/// Folds case, and removes Markdown's marks from a heading or replaces `::` in a symbol.
std::string plain_title(std::string_view title, bool is_code) {
  if (is_code) return analysis::lower_case(replace_all(title, "::", "."));
  std::string plain = analysis::lower_case(title.substr(std::min(title.find_first_not_of('#'), title.size())));
  std::erase_if(plain, [](char c) { return c == '*' || c == '`'; });
  return collapse_spaces(plain);
}

}  // namespace

SectionList symbols_named(const std::vector<Section>& symbols, std::string_view name) {
  const QualifiedName qualified(name);
  const auto rank = [&](const Section* symbol) {
    return std::tuple(symbol->kind == SectionKind::prototype, symbol->kind == SectionKind::impl,
                      !qualified.is_whole_title(*symbol), symbol->level);
  };
  SectionList found;
  for (const Section& symbol : symbols) {
    if (qualified.matches(symbol)) found.push_back(&symbol);
  }
  if (found.empty()) return found;
  const auto best = rank(std::ranges::min(found, {}, rank));
  std::erase_if(found, [&](const Section* symbol) { return rank(symbol) != best; });
  return found;
}

SectionList sections_named(const Document& document, std::string_view name) {
  const QualifiedName qualified(name);
  const std::string plain = plain_title(name, document.is_code);
  const auto page = page_number(name);
  const Section* slide = numbered_slide(document, plain);
  const auto plain_of = [&](const Section& section) { return plain_title(section.title, document.is_code); };
  const std::array<std::function<bool(const Section&)>, 5> tests{
      [&](const Section& s) { return s.title == name || &s == slide || (page && s.title == page_title(*page)); },
      [&](const Section& s) { return is_symbol(s.kind) && qualified.matches(s); },
      [&](const Section& s) { return plain_of(s) == plain; },
      [&](const Section& s) { return is_symbol(s.kind) && ends_with_parts(plain_of(s), plain); },
      [&](const Section& s) {
        return !page && s.kind != SectionKind::page && !plain.empty() && plain_of(s).starts_with(plain);
      },
  };
  for (const auto& test : tests) {
    SectionList found;
    for (const auto* list : {&document.sections, &document.bookmarks}) {
      for (const Section& section : *list) {
        if (test(section)) found.push_back(&section);
      }
    }
    if (!found.empty()) return found;
  }
  return {};
}

}  // namespace silica::inline document
