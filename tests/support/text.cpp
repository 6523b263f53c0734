#include "support/text.hpp"

#include <algorithm>

namespace silica::test {

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

Strings split(std::string_view text, char separator) {
  Strings pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

Strings distinct(Strings items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

Strings operator+(Strings first, const Strings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string repeat(std::string_view text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) result += text;
  return result;
}

std::string numbered(std::string_view pattern, int count) {
  std::string result;
  for (int number = 1; number <= count; ++number) {
    for (const char byte : pattern) {
      if (byte == '%') {
        result += std::to_string(number);
      } else {
        result += byte;
      }
    }
  }
  return result;
}

std::size_t characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string squeeze(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool no_break = text.substr(i, 2) == "\u00A0";
    if (no_break) ++i;
    if (!no_break && !contains(" \t\n\v\f\r", text.substr(i, 1))) {
      result += text[i];
    } else if (!result.ends_with(' ')) {
      result += ' ';
    }
  }
  return result;
}

}  // namespace silica::test
