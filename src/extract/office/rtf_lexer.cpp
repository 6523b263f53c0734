#include "extract/office/rtf_lexer.hpp"

#include "util/strings.hpp"

namespace silica::extract {
namespace {

using Type = RtfToken::Type;

std::string_view take(std::string_view& input, size_t count) {
  const std::string_view taken = input.substr(0, count);
  input.remove_prefix(taken.size());
  return taken;
}

std::string_view take_while(std::string_view& input, bool (*test)(char), size_t from = 0) {
  return take(input, static_cast<size_t>(std::find_if_not(input.begin() + from, input.end(), test) - input.begin()));
}

RtfToken control(std::string_view& input) {
  if (input.empty()) return {};
  if (!is_letter(input[0])) {
    const std::string_view symbol = take(input, 1);
    if (symbol == "'")
      return {.type = Type::byte, .byte = static_cast<char>(parse_number<uint8_t>(take(input, 2), 16).value_or('?'))};
    if (symbol == "\\" || symbol == "{" || symbol == "}") return {.type = Type::byte, .byte = symbol[0]};
    return {Type::word, symbol == "\n" || symbol == "\r" ? "par" : symbol};
  }
  RtfToken token{Type::word, take_while(input, is_letter)};
  const bool negative = input.size() > 1 && input[0] == '-' && is_digit(input[1]);
  token.number = parse_number<int>(take_while(input, is_digit, negative ? 1 : 0));
  if (input.starts_with(' ')) input.remove_prefix(1);
  if (token.word == "bin") take(input, std::max(token.number.value_or(0), 0));
  return token;
}

}  // namespace

RtfToken next_rtf_token(std::string_view& input) {
  take_while(input, [](char c) { return c == '\r' || c == '\n' || c == '\0'; });
  if (input.empty()) return {};
  const char c = take(input, 1)[0];
  if (c == '{') return {Type::open};
  if (c == '}') return {Type::close};
  return c == '\\' ? control(input) : RtfToken{.type = Type::byte, .byte = c};
}

}  // namespace silica::extract
