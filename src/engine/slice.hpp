#pragma once

#include <string_view>

#include "silica/read.hpp"

namespace silica::engine {

/// Cuts whole lines out of a text that arrives in pieces, so that a file of any size takes little memory.
class Slicer {
 public:
  /// A `last` of 0 is the end of the text. `column` counts characters of line `first`, from 1.
  Slicer(uint64_t first, uint64_t last, uint64_t column, size_t max_chars);

  /// Pieces are UTF-8, cut between characters.
  void feed(std::string_view piece);
  bool wants_more() const { return !done_; }
  /// Sets the reply's text and line numbers. Throws `bad_argument` if the text ended before the start.
  void finish(ReadReply& reply);

 private:
  void take(std::string_view part);
  void end_line();

  uint64_t first_;
  uint64_t last_;
  uint64_t column_;
  uint64_t to_skip_;
  size_t room_;

  uint64_t line_ = 1;
  bool line_begun_ = false;
  bool done_ = false;
  bool has_more_ = false;
  bool cut_in_line_ = false;
  uint64_t served_last_ = 0;
  std::string text_;
  size_t whole_size_ = 0;  ///< This is the size of the complete lines in `text_`.
};

}  // namespace silica::engine
