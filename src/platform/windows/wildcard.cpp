#include "platform/wildcard.hpp"

#include <algorithm>
#include <cwctype>
#include <optional>
#include <string_view>

// Windows has no fnmatch. This one compares bytes, as that does in the C locale.
namespace silica::inline platform {
namespace {

bool is_in_range(char c, char low, char high, bool ignore_case) {
  const auto has = [&](int byte) {
    return static_cast<unsigned char>(low) <= byte && byte <= static_cast<unsigned char>(high);
  };
  const bool is_letter = (c | ' ') >= 'a' && (c | ' ') <= 'z';
  return has(static_cast<unsigned char>(c)) || (ignore_case && is_letter && has(c ^ ' '));
}

char take_literal(std::string_view& pattern) {
  if (pattern.size() > 1 && pattern.front() == '\\') pattern.remove_prefix(1);
  const char c = pattern.front();
  pattern.remove_prefix(1);
  return c;
}

/// Takes a set such as `[!a-z]` off the pattern, and returns whether it has `c`. A bracket that is not closed is no
/// set.
std::optional<bool> take_set(std::string_view& pattern, char c, bool ignore_case) {
  std::string_view rest = pattern.substr(1);
  const bool is_negated = rest.starts_with('!') || rest.starts_with('^');
  if (is_negated) rest.remove_prefix(1);
  bool has = false;
  for (bool is_first = true; !rest.empty() && (is_first || rest.front() != ']'); is_first = false) {
    if (const size_t end = rest.find(":]"); rest.starts_with("[:") && end != std::string_view::npos && end >= 2) {
      has |= c > 0 && std::iswctype(c, std::wctype(std::string(rest.substr(2, end - 2)).c_str())) != 0;
      rest.remove_prefix(end + 2);
      continue;
    }
    const char low = take_literal(rest);
    const bool is_range = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
    if (is_range) rest.remove_prefix(1);
    has |= is_in_range(c, low, is_range ? take_literal(rest) : low, ignore_case);
  }
  if (rest.empty()) return std::nullopt;
  pattern = rest.substr(1);
  return has != is_negated;
}

bool take_one(std::string_view& pattern, char c, bool ignore_case) {
  if (const auto has = pattern.front() == '[' ? take_set(pattern, c, ignore_case) : std::nullopt) return *has;
  const bool is_any = pattern.front() == '?';
  const char literal = take_literal(pattern);
  return is_any || is_in_range(c, literal, literal, ignore_case);
}

}  // namespace

bool matches_wildcard(const std::string& pattern, const std::string& name, bool ignore_case) {
  std::string_view rest = pattern;
  std::optional<std::pair<std::string_view, size_t>> last_star;  // It has what follows it, and where that was tried.
  for (size_t at = 0; at < name.size();) {
    if (rest.starts_with('*')) {
      rest.remove_prefix(1);
      last_star = {rest, at};
    } else if (!rest.empty() && take_one(rest, name[at], ignore_case)) {
      ++at;
    } else if (last_star) {
      rest = last_star->first;
      at = ++last_star->second;
    } else {
      return false;
    }
  }
  return rest.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace silica::inline platform
