#pragma once

#include <optional>
#include <string_view>

namespace silica::extract {

struct RtfToken {
  enum class Type { end, open, close, word, byte };

  Type type = Type::end;
  std::string_view word;  ///< A control word, or the one character of a control symbol.
  std::optional<int> number;
  char byte = 0;  ///< A literal byte, or one written as `\'xx`.
};

/// Removes the next token from `input` and returns it. Line endings and `\bin` data are skipped.
RtfToken next_rtf_token(std::string_view& input);

}  // namespace silica::extract
