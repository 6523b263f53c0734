#pragma once

#include <cstdint>
#include <string_view>

#include "code/language.hpp"

namespace silica::code {

/// How a language declares a variable or a parameter.
enum class DeclarationStyle : uint8_t {
  name_first,  ///< `name: Type`, or a name alone
  type_first,  ///< `Type name`
  go,          ///< `name Type`
};

/// What the lexer and the search for references need to know of a language. Its lists are separated by spaces.
struct Syntax {
  enum Trait : uint16_t {
    k_nested_comments = 1 << 0,
    k_regex_literals = 1 << 1,
    k_implicit_this = 1 << 2,     ///< A bare name can be a member of the enclosing type.
    k_dynamic = 1 << 3,           ///< Any value may turn out to be a module, or to have any member.
    k_function_scope = 1 << 4,    ///< An assignment declares, and the name lives in the whole function.
    k_bare_calls = 1 << 5,        ///< A call needs no parentheses.
    k_global_names = 1 << 6,      ///< A top-level name is visible everywhere, without an import.
    k_open_types = 1 << 7,        ///< Another file can add members to a type.
    k_separate_methods = 1 << 8,  ///< A method and a variable can share a name, and only parentheses tell them apart.
    k_extensions = 1 << 9,        ///< A function can be called like a method of a type that does not declare it.
    k_overloads = 1 << 10,
    k_arrow_members = 1 << 11,          ///< `->` takes a member.
    k_composite_literals = 1 << 12,     ///< `Type{...}` makes a value.
    k_escapes_interpolation = 1 << 13,  ///< The opener of an interpolation is literal when it is doubled.
  };

  std::string_view languages;
  std::string_view line_comment;
  std::string_view block_comment;  ///< This has the opener and the closer.
  std::string_view quotes;         ///< A string in one of these ends on its line.
  std::string_view long_quotes;
  std::string_view interpolation;  ///< This opens code inside a string.
  /// A string interpolates if its prefix or its quote has one of these characters.
  std::string_view interpolated;
  std::string_view name_signs;  ///< A name may hold these beside letters, digits and `_`.
  DeclarationStyle declarations = DeclarationStyle::name_first;
  uint16_t traits = 0;

  bool has(Trait trait) const { return (traits & trait) != 0; }
  bool is(std::string_view language) const;
};

const Syntax& syntax_of(const Language& language);

}  // namespace silica::code
