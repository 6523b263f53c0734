#include "code/lexer.hpp"

#include <array>
#include <utility>

#include "util/strings.hpp"

namespace silica::code {

namespace {

constexpr std::array<std::string_view, 24> k_long_signs{"===", "!==", "...", "?->", "::", "->", "=>", "?.",
                                                        ":=",  "==",  "!=",  "<=",  ">=", "&&", "||", "..",
                                                        "!!",  "+=",  "-=",  "*=",  "|=", "??", "?:", "<-"};

char closer_of(char opener) {
  return opener == '(' ? ')' : opener == '[' ? ']' : '}';
}

class Lexer {
 public:
  Lexer(const Syntax& syntax, std::string_view text)
      : syntax_(syntax),
        text_(text),
        line_comments_(split(syntax.line_comment, ' ')),
        block_comment_(split(syntax.block_comment, ' ')),
        long_quotes_(split(syntax.long_quotes, ' ')),
        is_rust_(syntax.is("rust")),
        is_python_(syntax.is("python")),
        is_shell_(syntax.is("bash")) {
    for (size_t byte = 0; byte < in_name_.size(); ++byte) {
      const auto c = static_cast<char>(byte);
      in_name_[byte] = is_word_char(c) || !is_ascii(c) || contains(syntax.name_signs, c);
      is_special_[byte] = contains(syntax.quotes, c) || contains(syntax.long_quotes, c) ||
                          contains(syntax.line_comment, c) || syntax.block_comment.starts_with(c);
    }
    tokens_.reserve(text.size() / 6);
  }

  std::vector<Token> run() {
    while (at_ < text_.size()) step();
    return std::move(tokens_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  std::string_view last_text() const { return tokens_.empty() ? "" : tokens_.back().range.of(text_); }
  bool touches_name() const {
    return !tokens_.empty() && tokens_.back().kind == Token::Kind::name && tokens_.back().range.end == at_;
  }

  void skip_to(size_t end) {
    end = std::min(end, text_.size());
    line_ += count_newlines(text_.substr(at_, end - at_));
    at_ = end;
  }

  void add(Token::Kind kind, size_t end) {
    tokens_.push_back({Range::between(at_, end), line_, open_.empty() ? k_no_token : open_.back(), k_no_token, kind,
                       std::exchange(starts_line_, false)});
    at_ = end;
  }

  void step() {
    const char c = text_[at_];
    if (c == '\n') {
      ++line_;
      starts_line_ = at_ == 0 || text_[at_ - 1] != '\\';
    }
    if (is_space(c)) {
      ++at_;
    } else if (c == '?' && rest().starts_with("?>") && syntax_.is("php")) {
      // What follows is markup, up to the next block of code.
      skip_to(text_.find("<?", at_));
    } else if ((is_special_[static_cast<uint8_t>(c)] && (skip_comment() || take_string())) || take_regex()) {
      return;
    } else if (is_word_char(c) || !is_ascii(c) || ((c == '$' || c == '#') && in_name_[static_cast<uint8_t>(c)])) {
      take_word();
    } else {
      take_sign();
    }
  }

  bool skip_comment() {
    if (!block_comment_.empty() && rest().starts_with(block_comment_[0])) {
      size_t end = at_ + block_comment_[0].size();
      for (int depth = 1; depth > 0 && end < text_.size();) {
        const size_t close = std::min(text_.find(block_comment_[1], end), text_.size());
        const size_t open =
            syntax_.has(Syntax::k_nested_comments) ? text_.substr(0, close).find(block_comment_[0], end) : close;
        depth += open < close ? 1 : -1;
        end = std::min(open, close) + block_comment_[1].size();
      }
      skip_to(end);
      return true;
    }
    // A format such as `{n:#x}`, a shell's `$#` and PHP's `#[Attribute]` are no comments.
    const bool is_sign = text_[at_] == '#' && (depth_ > 0 || (is_shell_ && at_ > 0 && !is_space(text_[at_ - 1])) ||
                                               (line_comments_.size() > 1 && rest().starts_with("#[")));
    // The text in markup may hold an address such as `http://host`.
    const bool is_address =
        at_ > 1 && text_[at_ - 1] == ':' && is_lower(text_[at_ - 2]) && rest().size() > 2 && is_word_char(rest()[2]);
    if (is_sign || (is_address && text_[at_] == '/') ||
        std::ranges::none_of(line_comments_, [&](std::string_view opener) { return rest().starts_with(opener); }))
      return false;
    at_ = std::min(text_.find('\n', at_), text_.size());
    return true;
  }

  void take_word() {
    size_t end = at_ + 1;
    while (end < text_.size() && in_name_[static_cast<uint8_t>(text_[end])]) ++end;
    // Only Ruby's kind of name ends in `!`, and not before `=`.
    if (text_[end - 1] == '!' && text_.substr(end).starts_with('=')) --end;
    const std::string_view word = text_.substr(at_, end - at_);
    if (!take_raw_string(word, end)) add(is_digit(word[0]) ? Token::Kind::literal : Token::Kind::name, end);
  }

  /// Takes Rust's `r#"…"#` and C++'s `R"x(…)x"`.
  bool take_raw_string(std::string_view prefix, size_t from) {
    if (from == text_.size() || (text_[from] != '"' && text_[from] != '#')) return false;
    std::string closer;
    if (const size_t quote = text_.find_first_not_of('#', from);
        is_rust_ && has_word("r br cr", prefix) && quote < text_.size() && text_[quote] == '"') {
      closer = str_cat('"', text_.substr(from, quote - from));
      from = quote;
    } else if (text_[from] == '"' && has_word("R LR uR UR u8R", prefix) && syntax_.is("cpp")) {
      closer = str_cat(')', text_.substr(from + 1, std::min<size_t>(text_.find('(', from) - from - 1, 16)), '"');
    } else {
      return false;
    }
    add(Token::Kind::literal, from + 1);
    skip_to(std::min(text_.find(closer, at_), text_.size()) + closer.size());
    return true;
  }

  /// Returns the offset after the quote that closes on this line, or 0.
  size_t end_on_line(char quote) const {
    bool in_class = false;
    for (size_t end = at_ + 1; end < text_.size() && text_[end] != '\n'; end += text_[end] == '\\' ? 2 : 1) {
      if (quote == '/' && (text_[end] == '[' || text_[end] == ']')) in_class = text_[end] == '[';
      if (text_[end] == quote && !in_class) return end + 1;
    }
    return 0;
  }

  bool take_regex() {
    if (text_[at_] != '/' || !syntax_.has(Syntax::k_regex_literals)) return false;
    const bool follows_value = !tokens_.empty() &&
                               (tokens_.back().kind != Token::Kind::sign || has_word(") ] } <", last_text())) &&
                               !has_word("return case when", last_text());
    const size_t end = follows_value || rest().starts_with("/>") ? 0 : end_on_line('/');
    if (end != 0) add_literal(end);
    return end != 0;
  }

  void add_literal(size_t end) {
    const size_t begin = at_;
    add(Token::Kind::literal, end);
    line_ += count_newlines(text_.substr(begin, end - begin));
  }

  bool take_string() {
    const auto long_quote =
        std::ranges::find_if(long_quotes_, [&](std::string_view quote) { return rest().starts_with(quote); });
    const bool is_verbatim = text_[at_] == '"' && syntax_.interpolated == "$" &&
                             contains(text_.substr(at_ - std::min<size_t>(at_, 2), std::min<size_t>(at_, 2)), '@');
    const bool is_long = long_quote != long_quotes_.end();
    if (!is_long && !is_verbatim) {
      const size_t end = contains(syntax_.quotes, text_[at_]) ? end_on_line(text_[at_]) : 0;
      // An apostrophe may also be part of a lifetime, of the text in markup, or of a number.
      const bool is_apostrophe =
          text_[at_] == '\'' && (is_rust_ ? !is_character_literal(end)
                                          : !is_python_ && at_ > 0 && is_word_char(text_[at_ - 1]) &&
                                                !has_word("L u U u8 case return from", last_text()));
      if (end == 0 || is_apostrophe) return false;
    }
    const std::string_view quote = is_long ? *long_quote : rest().substr(0, 1);
    const std::string_view before = text_.substr(at_ - std::min<size_t>(at_, 2), std::min<size_t>(at_, 2));
    const std::string_view prefix = touches_name() ? last_text() : syntax_.interpolated == "$" ? before : "";
    const bool interpolates =
        !syntax_.interpolation.empty() &&
        (contains(syntax_.interpolated, quote[0]) ||
         (prefix.size() < 4 && prefix.find_first_of(syntax_.interpolated) != std::string_view::npos));
    if (touches_name() && prefix.size() < 3) {
      starts_line_ = tokens_.back().starts_line;
      tokens_.pop_back();
    }
    const bool is_raw =
        is_verbatim || (is_long && (quote == "`" ? syntax_.interpolation.empty()
                                                 : quote.size() == 3 && !is_python_ && !syntax_.is("java")));
    take_string_body(quote, is_long || is_verbatim, is_raw, interpolates);
    return true;
  }

  bool is_character_literal(size_t end) const {
    return end == at_ + 3 || (end > at_ && (text_[at_ + 1] == '\\' || !is_ascii(text_[at_ + 1])));
  }

  void take_string_body(std::string_view quote, bool spans_lines, bool is_raw, bool interpolates) {
    constexpr int k_max_depth = 32;
    const std::string_view opener = syntax_.interpolation;
    size_t end = at_ + quote.size();
    while (end < text_.size() && (spans_lines || text_[end] != '\n')) {
      const std::string_view here = text_.substr(end);
      if (here.starts_with(quote)) {
        end += quote.size();
        break;
      }
      if (!interpolates || depth_ == k_max_depth || !here.starts_with(opener)) {
        end += here[0] == '\\' && !is_raw ? 2 : 1;
      } else if (syntax_.has(Syntax::k_escapes_interpolation) && here.substr(1).starts_with(opener)) {
        end += 2;
      } else {
        add_literal(end + opener.find_first_of("{("));
        take_interpolation(spans_lines);
        end = at_;
      }
    }
    add_literal(std::min(end, text_.size()));
  }

  void take_interpolation(bool spans_lines) {
    const size_t outside = open_.size();
    ++depth_;
    take_sign();
    while (at_ < text_.size() && open_.size() > outside && (spans_lines || text_[at_] != '\n')) step();
    open_.resize(std::min(open_.size(), outside));
    --depth_;
  }

  void take_sign() {
    const char c = text_[at_];
    const auto id = static_cast<TokenId>(tokens_.size());
    if (c == '(' || c == '[' || c == '{') {
      add(Token::Kind::sign, at_ + 1);
      open_.push_back(id);
    } else if (c == ')' || c == ']' || c == '}') {
      const TokenId opener = take_opener(c);
      add(Token::Kind::sign, at_ + 1);
      tokens_.back().partner = opener;
      if (opener != k_no_token) tokens_[opener].partner = id;
    } else if (at_ + 1 == text_.size() || !contains(std::string_view("=.:>&|!?-"), text_[at_ + 1])) {
      add(Token::Kind::sign, at_ + 1);
    } else {
      const auto* sign =
          std::ranges::find_if(k_long_signs, [&](std::string_view each) { return rest().starts_with(each); });
      add(Token::Kind::sign, at_ + (sign == k_long_signs.end() ? 1 : sign->size()));
    }
  }

  /// A stray bracket, as in one branch of an `#if`, must not upset all that follow.
  TokenId take_opener(char closer) {
    constexpr size_t k_most_unclosed = 3;
    for (size_t depth = open_.size(); depth > 0 && open_.size() - depth < k_most_unclosed; --depth) {
      const TokenId opener = open_[depth - 1];
      const char opened = text_[tokens_[opener].range.begin];
      if (closer_of(opened) == closer) {
        open_.resize(depth - 1);
        return opener;
      }
      if (opened == '{') break;
    }
    return k_no_token;
  }

  const Syntax& syntax_;
  std::string_view text_;
  std::vector<std::string_view> line_comments_;
  std::vector<std::string_view> block_comment_;
  std::vector<std::string_view> long_quotes_;
  bool is_rust_;
  bool is_python_;
  bool is_shell_;
  std::array<bool, 256> in_name_{};
  std::array<bool, 256> is_special_{};  ///< These characters may begin a comment or a string.

  std::vector<Token> tokens_;
  std::vector<TokenId> open_;
  size_t at_ = 0;
  uint32_t line_ = 1;
  bool starts_line_ = true;
  int depth_ = 0;  ///< This counts the interpolations that are open.
};

}  // namespace

std::vector<Token> lex(const Syntax& syntax, std::string_view text) {
  return Lexer(syntax, text).run();
}

}  // namespace silica::code
