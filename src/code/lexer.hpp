#pragma once

#include <string_view>
#include <vector>

#include "code/syntax.hpp"
#include "util/lines.hpp"

namespace silica::code {

/// A token's number in its file. It is signed, so that a look behind the first token is harmless.
using TokenId = int32_t;
constexpr TokenId k_no_token = -1;

struct Token {
  enum class Kind : uint8_t { sign, name, literal };

  Range range;
  uint32_t line = 0;
  TokenId parent = k_no_token;   ///< This is the innermost bracket that is open around it.
  TokenId partner = k_no_token;  ///< A bracket has its counterpart here.
  Kind kind = Kind::sign;
  bool starts_line = false;
};

/// Cuts source into names, literals and signs, and pairs its brackets. Comments give nothing, and the code inside an
/// interpolated string is lexed too.
///
/// A search for references reads every file that has the name. A lexer does that dozens of times faster than a parser,
/// and also sees the bodies of macros and whatever a grammar has a gap for.
std::vector<Token> lex(const Syntax& syntax, std::string_view text);

}  // namespace silica::code
