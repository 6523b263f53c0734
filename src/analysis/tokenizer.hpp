#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "util/lines.hpp"

namespace silica::analysis {

enum class TokenKind : uint8_t {
  word,
  compound,  ///< an identifier of several parts, which follow it
  subword,   ///< one part of the compound before it
  unigram,   ///< one letter of a script without spaces
  bigram,    ///< two neighbouring letters of such a script
};

struct Token {
  std::string_view folded;  ///< It is valid until the next token is taken.
  Range range;
  TokenKind kind = TokenKind::word;

  /// Whether it takes a place in the text, rather than repeat tokens that do.
  bool has_position() const { return kind != TokenKind::compound && kind != TokenKind::bigram; }
};

/// Cuts text into the tokens that are indexed and searched for. `parseHTTPReply` and `parse_http_reply` each give
/// themselves and then "parse", "http" and "reply"; 检索系统 gives each letter and each pair of neighbours.
/// `C++` and `C#` keep their signs. Base64 and the codes of terminals give nothing.
class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text) : text_(text), end_(text.size()) {}
  /// Tokens' ranges still count from the start of `text`.
  Tokenizer(std::string_view text, Range range) : text_(text), at_(range.begin), end_(range.end) {}

  /// Returns false at the end of the text.
  bool next(Token& token);
  /// Whether some run of letters and digits has not been given as a token of its own: it was skipped or joined.
  bool has_omitted() const { return has_omitted_; }
  /// Whether a word was so long that only its beginning was given.
  bool has_cut() const { return has_cut_; }

 private:
  struct Pending {
    Range range;
    TokenKind kind;
  };

  bool skip_non_word();
  bool skip_encoded_data(size_t from);
  bool take_signed_name(Token& token);
  void scan_word();
  void scan_cjk();
  void split_identifier(Range word);
  bool emit(Pending pending, Token& token);

  std::string_view text_;
  size_t at_ = 0;
  size_t end_;
  size_t judged_until_ = 0;  ///< The text before this has been checked for Base64.
  bool has_omitted_ = false;
  bool has_cut_ = false;
  Range last_cjk_;
  std::vector<Pending> pending_;
  size_t next_pending_ = 0;
  std::string buffer_;
};

}  // namespace silica::analysis
