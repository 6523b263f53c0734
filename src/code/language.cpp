#include "code/language.hpp"

#include <array>

#include "code/preprocess.hpp"
#include "embedded/queries.hpp"
#include "util/lines.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

extern "C" {
const TSLanguage* tree_sitter_bash();
const TSLanguage* tree_sitter_c();
const TSLanguage* tree_sitter_c_sharp();
const TSLanguage* tree_sitter_cpp();
const TSLanguage* tree_sitter_elixir();
const TSLanguage* tree_sitter_go();
const TSLanguage* tree_sitter_haskell();
const TSLanguage* tree_sitter_java();
const TSLanguage* tree_sitter_javascript();
const TSLanguage* tree_sitter_julia();
const TSLanguage* tree_sitter_kotlin();
const TSLanguage* tree_sitter_lua();
const TSLanguage* tree_sitter_php();
const TSLanguage* tree_sitter_python();
const TSLanguage* tree_sitter_ruby();
const TSLanguage* tree_sitter_rust();
const TSLanguage* tree_sitter_scala();
const TSLanguage* tree_sitter_swift();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_typescript();
const TSLanguage* tree_sitter_zig();
}

namespace silica::code {
namespace {

using namespace queries;
using enum ImportStyle;

constexpr std::array k_languages{
    Language{"bash", "sh bash zsh ksh bats", "sh bash zsh ksh dash ash bats", tree_sitter_bash, {k_bash}, file},
    Language{"c", "c", "", tree_sitter_c, {k_c}, header, "", without_macro_noise},
    Language{"cpp",
             "h cc cpp cxx c++ hpp hh hxx h++ ipp tpp inl cu cuh",
             "",
             tree_sitter_cpp,
             {k_c, k_cpp},
             header,
             "<type>",
             without_macro_noise},
    Language{"csharp", "cs", "", tree_sitter_c_sharp, {k_c_sharp}, namespaces, "<type>"},
    Language{"elixir", "ex exs", "elixir", tree_sitter_elixir, {k_elixir}, elixir},
    Language{"go", "go", "", tree_sitter_go, {k_go}, go},
    Language{"haskell", "hs", "runghc runhaskell", tree_sitter_haskell, {k_haskell}, haskell},
    Language{"java", "java", "", tree_sitter_java, {k_java}, namespaces, "<type>"},
    Language{"javascript",
             "js jsx mjs cjs",
             "node nodejs bun",
             tree_sitter_javascript,
             {k_javascript, k_javascript_only, k_jsx},
             node,
             "constructor"},
    Language{"julia", "jl", "julia", tree_sitter_julia, {k_julia}, file, "<type>"},
    Language{"kotlin", "kt kts", "kotlin", tree_sitter_kotlin, {k_kotlin}, namespaces, "constructor"},
    Language{"lua", "lua", "lua luajit", tree_sitter_lua, {k_lua}, lua},
    Language{"php", "php phtml", "php", tree_sitter_php, {k_php}, namespaces, "__construct"},
    Language{"python", "py pyi pyw", "python pypy uv", tree_sitter_python, {k_python}, python, "__init__ __new__"},
    Language{"ruby", "rb rake gemspec ru", "ruby", tree_sitter_ruby, {k_ruby}, file, "initialize"},
    Language{"rust", "rs", "", tree_sitter_rust, {k_rust}, rust},
    Language{"scala", "scala sc sbt", "scala", tree_sitter_scala, {k_scala}, namespaces},
    Language{"svelte",
             "svelte",
             "",
             tree_sitter_typescript,
             {k_javascript, k_typescript},
             node,
             "constructor",
             script_blocks},
    Language{"swift", "swift", "swift", tree_sitter_swift, {k_swift}, swift, "init"},
    Language{"tsx", "tsx", "", tree_sitter_tsx, {k_javascript, k_typescript, k_jsx}, node, "constructor"},
    Language{"typescript",
             "ts mts cts",
             "deno ts-node tsx",
             tree_sitter_typescript,
             {k_javascript, k_typescript},
             node,
             "constructor"},
    Language{
        "vue", "vue", "", tree_sitter_typescript, {k_javascript, k_typescript}, node, "constructor", script_blocks},
    Language{"zig", "zig", "", tree_sitter_zig, {k_zig}, zig},
};

std::string_view interpreter_of(std::string_view text) {
  if (!text.starts_with("#!")) return {};
  for (const std::string_view word : split(take_line(text).substr(2, 200), ' ')) {
    const std::string_view program = file_name(trim(word));
    if (program == "env" || word.starts_with('-') || contains(word, '=')) continue;
    return program.substr(0, program.find_last_not_of("0123456789.") + 1);
  }
  return {};
}

}  // namespace

std::span<const Language> languages() {
  return k_languages;
}

const Language* language_named(std::string_view name) {
  const auto* found = std::ranges::find(k_languages, name, &Language::name);
  return found == k_languages.end() ? nullptr : found;
}

const Language* language_of(std::string_view path, std::string_view text) {
  const std::string extension = extension_of(path);
  for (const Language& language : k_languages) {
    if (has_word(language.extensions, extension)) return &language;
  }
  const std::string_view interpreter = interpreter_of(text);
  for (const Language& language : k_languages) {
    if (has_word(language.interpreters, interpreter)) return &language;
  }
  return nullptr;
}

}  // namespace silica::code
