#include "util/lines.hpp"

#include <algorithm>

namespace silica::inline util {

Lines::Lines(std::string_view text) : text_(text), starts_{0} {
  for (std::string_view rest = text; !rest.empty();) {
    take_line(rest);
    starts_.push_back(static_cast<uint32_t>(text.size() - rest.size()));
  }
}

std::string_view Lines::operator[](uint32_t line) const {
  std::string_view text = range(line, line).of(text_);
  if (text.ends_with('\n')) text.remove_suffix(1);
  return text;
}

uint32_t Lines::line_at(size_t offset) const {
  return std::min(static_cast<uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()), count());
}

uint32_t count_newlines(std::string_view text) {
  uint32_t count = 0;
  for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) ++count;
  return count;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace silica::inline util
