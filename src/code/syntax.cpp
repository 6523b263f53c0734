#include "code/syntax.hpp"

#include <array>

#include "util/strings.hpp"

namespace silica::code {

namespace {

constexpr auto k_syntaxes = [] {
  using enum DeclarationStyle;
  using enum Syntax::Trait;
  return std::to_array<Syntax>({
      {"javascript typescript tsx vue svelte", "//", "/* */", "\"'", "`", "${", "`", "$#", name_first,
       k_regex_literals | k_dynamic},
      {"bash", "#", "", "'", "", "", "", "-", name_first, k_function_scope | k_bare_calls | k_global_names},
      {"c cpp", "//", "/* */", "\"'", "", "", "", "", type_first,
       k_implicit_this | k_global_names | k_open_types | k_overloads | k_arrow_members | k_composite_literals},
      {"csharp", "//", "/* */", "\"'", R"(""")", "{", "$", "", type_first,
       k_implicit_this | k_open_types | k_extensions | k_overloads | k_escapes_interpolation},
      {"elixir", "#", "", "\"'", R"(""")", "#{", "\"", "?!", name_first, k_dynamic | k_function_scope | k_bare_calls},
      {"go", "//", "/* */", "\"'", "`", "", "", "", go, k_open_types | k_composite_literals},
      {"haskell", "--", "{- -}", "\"'", "", "", "", "'", name_first,
       k_nested_comments | k_function_scope | k_bare_calls},
      {"java", "//", "/* */", "\"'", R"(""")", "", "", "$", type_first,
       k_implicit_this | k_separate_methods | k_overloads},
      {"julia", "#", "#= =#", "\"'", R"(""")", "$(", "\"", "!", name_first,
       k_dynamic | k_function_scope | k_global_names},
      {"kotlin", "//", "/* */", "\"'", R"(""")", "${", "\"", "", name_first,
       k_nested_comments | k_implicit_this | k_extensions | k_overloads},
      {"lua", "--", "--[[ ]]", "\"'", "", "", "", "", name_first, k_dynamic | k_function_scope | k_global_names},
      {"php", "// #", "/* */", "\"'", "", "{$", "\"", "$", type_first,
       k_dynamic | k_separate_methods | k_arrow_members},
      {"python", "#", "", "\"'", R"(""" ''')", "{", "fFt", "", name_first,
       k_dynamic | k_function_scope | k_escapes_interpolation},
      {"ruby", "#", "=begin =end", "\"'", "", "#{", "\"", "?!", name_first,
       k_regex_literals | k_implicit_this | k_dynamic | k_function_scope | k_bare_calls | k_global_names |
           k_open_types},
      {"rust", "//", "/* */", "'", "\"", "", "", "", name_first,
       k_nested_comments | k_open_types | k_separate_methods | k_composite_literals},
      {"scala", "//", "/* */", "\"'", R"(""")", "${", "sfr", "", name_first,
       k_nested_comments | k_implicit_this | k_bare_calls | k_extensions | k_overloads},
      {"swift", "//", "/* */", "\"", R"(""")", "\\(", "\"", "", name_first,
       k_nested_comments | k_implicit_this | k_open_types | k_extensions | k_overloads},
      {"zig", "// \\\\", "", "\"'", "", "", "", "", name_first, k_implicit_this | k_dynamic | k_composite_literals},
  });
}();

}  // namespace

bool Syntax::is(std::string_view language) const {
  return has_word(languages, language);
}

const Syntax& syntax_of(const Language& language) {
  const auto* found = std::ranges::find_if(k_syntaxes, [&](const Syntax& each) { return each.is(language.name); });
  return found == k_syntaxes.end() ? k_syntaxes.front() : *found;
}

}  // namespace silica::code
