#pragma once

#include <optional>
#include <string_view>

namespace silica::extract {

struct RtfToken {
  enum class Type { end, open, close, word, byte };

  Type type = Type::end;
  std::string_view word;  ///< A control word, or the one character of a control symbol.
  std::optional<int> number;
  char byte = 0;  ///< Plain, or written as `\'xx`.
};

/// Takes the next token off `input`. Line ends and the data of `\bin` are passed over.
RtfToken next_rtf_token(std::string_view& input);

}  // namespace silica::extract
