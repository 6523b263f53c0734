#include "code/language.hpp"

#include <array>

#include "base/path.hpp"
#include "base/strings.hpp"
#include "text/lines.hpp"

extern "C" {
const TSLanguage* tree_sitter_c();
const TSLanguage* tree_sitter_cpp();
const TSLanguage* tree_sitter_python();
}

namespace silica {
namespace {

// clang-format off
constexpr std::array k_languages{
    Language{"c", "c", "", tree_sitter_c,
#include "embedded/c.scm.inc"
    },
    Language{"cpp", "h cc cpp cxx c++ hpp hh hxx h++ ipp tpp inl cu cuh", "", tree_sitter_cpp,
#include "embedded/c.scm.inc"
#include "embedded/cpp.scm.inc"  // NOLINT(readability-duplicate-include)
    },
    Language{"python", "py pyi pyw", "python pypy", tree_sitter_python,
#include "embedded/python.scm.inc"
    },
};
// clang-format on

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

}  // namespace silica
