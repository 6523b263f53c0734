#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "util/lines.hpp"

namespace re2 {
class RE2;
}

namespace silica::search {

/// What `find` looks for. RE2 does the matching, so its time is linear in the text whatever the pattern.
class Pattern {
 public:
  enum class Form : uint8_t { word, substring, regex };

  /// Throws `bad_argument`, which points at the fault.
  Pattern(std::string text, Form form, bool ignore_case);
  /// A copy is compiled anew, so that threads need not share the engine's cache and its lock.
  Pattern(const Pattern& other) : Pattern(other.text_, other.form_, other.ignore_case_) {}
  Pattern& operator=(const Pattern&) = delete;
  ~Pattern();

  const std::string& text() const { return text_; }
  Form form() const { return form_; }
  const re2::RE2& compiled() const { return *compiled_; }

  /// Returns the first match that begins at `from` or later. No match spans lines.
  std::optional<Range> find(std::string_view text, size_t from) const;
  /// Returns false only if these whole lines of a file would not match once they are decoded, which costs far more.
  bool may_match_bytes(std::string_view bytes) const;

 private:
  std::optional<Range> next_candidate(std::string_view text, size_t from) const;

  std::string text_;
  Form form_;
  bool ignore_case_;
  bool needs_word_start_ = false;
  bool needs_word_end_ = false;
  std::unique_ptr<re2::RE2> compiled_;
  /// RE2 looks at each occurrence of a literal's first byte, where this skips ahead by its length.
  std::optional<std::boyer_moore_horspool_searcher<const char*>> skipper_;
};

/// Widens `range` to the ends of the words that it begins and ends in.
Range whole_words(std::string_view text, Range range);

}  // namespace silica::search
