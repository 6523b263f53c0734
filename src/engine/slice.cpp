#include "engine/slice.hpp"

#include <utility>

#include "util/error.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::engine {

Slicer::Slicer(uint64_t first, uint64_t last, uint64_t column, size_t max_chars)
    : first_(first), last_(last == 0 ? UINT64_MAX : last), column_(column), to_skip_(column - 1), room_(max_chars) {}

void Slicer::feed(std::string_view piece) {
  while (!piece.empty() && !done_) {
    if (!std::exchange(line_begun_, true) && line_ > first_) {
      if (cut_in_line_ || room_ == 0) {
        has_more_ = done_ = true;
        return;
      }
      take("\n");
    }
    const size_t newline = piece.find('\n');
    if (line_ >= first_ && !cut_in_line_) take(piece.substr(0, newline));
    if (newline == std::string_view::npos || done_) return;
    end_line();
    piece.remove_prefix(newline + 1);
  }
}

void Slicer::take(std::string_view part) {
  const std::string_view skipped = first_characters(part, to_skip_);
  to_skip_ -= character_count(skipped);
  part.remove_prefix(skipped.size());

  const std::string_view fitting = first_characters(part, room_);
  if (fitting.size() < part.size() && line_ > first_) {
    text_.resize(whole_size_);
    has_more_ = done_ = true;
    return;
  }
  cut_in_line_ = fitting.size() < part.size();
  room_ -= character_count(fitting);
  text_ += fitting;
}

void Slicer::end_line() {
  if (line_ >= first_) {
    if (to_skip_ > 0) throw bad_argument(str_cat("column ", column_, " is past the end of line ", first_));
    served_last_ = line_;
    whole_size_ = text_.size();
  }
  done_ = line_++ == last_;
  line_begun_ = false;
}

void Slicer::finish(ReadReply& reply) {
  if (line_begun_ && !done_) end_line();
  // An empty file can be read from its first line.
  if (served_last_ == 0 && first_ > 1) {
    throw bad_argument(str_cat("start is ", first_, ", but the file has ", line_ - 1, " lines"));
  }
  reply.start = first_;
  reply.end = served_last_;
  reply.truncated = has_more_ || cut_in_line_;
  reply.next_start = has_more_ ? std::optional(served_last_ + 1) : std::nullopt;
  reply.next_column = cut_in_line_ ? std::optional(column_ + character_count(text_)) : std::nullopt;
  reply.text = std::move(text_);
}

}  // namespace silica::engine
