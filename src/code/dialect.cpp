#include "code/dialect.hpp"

#include "code/layout.hpp"
#include "util/strings.hpp"

namespace silica::code {
namespace {

/// Returns the comments that a file begins with.
std::string_view opening_comments(std::string_view text) {
  std::string_view rest = trim_left(text);
  while (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with("#!")) {
    const std::string_view closer = rest.starts_with("/*") ? "*/" : "\n";
    const size_t end = rest.find(closer, 2);
    if (end == std::string_view::npos) return text;
    rest = trim_left(rest.substr(end + closer.size()));
  }
  return text.substr(0, text.size() - rest.size());
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

bool looks_like_cpp(std::string_view text) {
  return has_any(text, {"std::", "\nnamespace ", "\nclass ", "\ntemplate", "public:", "\nusing "});
}

/// Tells whether a word that only C++ reserves stands on a line with an error.
bool fails_at_cpp_keyword(std::string_view text, const ParsedSymbols& parsed) {
  const Lines lines(text);
  uint32_t seen = 0;
  for (const Range error : parsed.errors) {
    const Range around = lines.range(lines.line_at(error.begin), lines.line_at(error.end - 1));
    for (uint32_t at = std::max(seen, around.begin); at < around.end; ++at) {
      const std::string_view word = leading_word(text.substr(at));
      if (!word.empty() && has_word("catch class concept delete explicit friend mutable namespace new operator private "
                                    "protected public requires template this throw try typename using virtual",
                                    word))
        return true;
      at += static_cast<uint32_t>(word.size());
    }
    seen = around.end;
  }
  return false;
}

}  // namespace

const Language* declared_dialect(const Language& language, std::string_view text) {
  const std::string_view name = language.name;
  // TSX is the nearest grammar to Flow, whose files may hold JSX too.
  if ((name == "javascript" && has_any(opening_comments(text), {"@flow", "@noflow"})) ||
      (has_word("vue svelte", name) && has_any(text, {"lang=\"tsx\"", "lang='tsx'", "lang=\"jsx\"", "lang='jsx'"})) ||
      (name == "typescript" && contains(opening_comments(text), "@jsx")))
    return language_named("tsx");
  if (name == "c" && has_any(take_line(text), {"-*- C++ -*-", "-*- c++ -*-", "mode: C++", "mode: c++"}))
    return language_named("cpp");
  return nullptr;
}

const Language* likely_dialect(const Language& language, std::string_view text, const ParsedSymbols& parsed) {
  const std::string_view name = language.name;
  const bool has_tags = has_any(text, {"</", "/>"});
  if (name == "javascript") return language_named(has_tags ? "tsx" : "typescript");
  if (has_word("typescript vue svelte", name) && has_tags) return language_named("tsx");
  if (name == "tsx" && !has_tags) return language_named("typescript");
  if (name == "c" && looks_like_cpp(text)) return language_named("cpp");
  if (name == "cpp" && !looks_like_cpp(text) && fails_at_cpp_keyword(text, parsed)) return language_named("c");
  return nullptr;
}

}  // namespace silica::code
