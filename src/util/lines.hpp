#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace silica::inline util {

/// The half-open range of byte offsets `[begin, end)` in a text.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  static Range between(size_t begin, size_t end) { return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)}; }
  uint32_t size() const { return end - begin; }
  bool contains(uint32_t offset) const { return begin <= offset && offset < end; }
  bool overlaps(Range other) const { return begin < other.end && other.begin < end; }
  std::string_view of(std::string_view text) const { return text.substr(begin, size()); }
  bool operator==(const Range&) const = default;
};

/// An index of a text's lines, numbered from 1. Only `\n` ends a line, and a final `\n` does not start a new one.
class Lines {
 public:
  explicit Lines(std::string_view text);

  uint32_t count() const { return static_cast<uint32_t>(starts_.size() - 1); }
  /// Returns the bytes of lines `first` to `last`, including the final `\n`.
  Range range(uint32_t first, uint32_t last) const { return {starts_[first - 1], starts_[last]}; }
  /// Returns a line without its `\n`.
  std::string_view operator[](uint32_t line) const;
  uint32_t line_at(size_t offset) const;

 private:
  std::string_view text_;
  std::vector<uint32_t> starts_;
};

uint32_t count_newlines(std::string_view text);

/// Takes the first line off `text`, and returns it without its `\n`.
std::string_view take_line(std::string_view& text);

}  // namespace silica::inline util
