#include "code/preprocess.hpp"

#include <vector>

#include "util/lines.hpp"
#include "util/strings.hpp"

namespace silica::code {
namespace {

/// Returns the end of a preprocessor directive, including its continuation lines.
size_t directive_end(std::string_view text, size_t at) {
  for (at = text.find('\n', at); at != std::string_view::npos && text[at - 1] == '\\';) at = text.find('\n', at + 1);
  return std::min(at, text.size());
}

/// Returns the offset after the comment, literal or single character at `at`.
size_t skip_token(std::string_view text, size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("//")) return std::min(text.find('\n', at), text.size());
  if (rest.starts_with("/*")) return std::min(text.find("*/", at + 2), text.size() - 2) + 2;
  if (rest[0] != '"' && rest[0] != '\'') return at + 1;
  for (++at; at < text.size() && text[at] != rest[0] && text[at] != '\n'; ++at) at += text[at] == '\\' ? 1 : 0;
  return std::min(at + 1, text.size());
}

bool is_macro_name(std::string_view word) {
  if (word.starts_with("__") && !word.ends_with("__") && word.size() > 2) {
    return has_word(
        "__init __exit __user __iomem __force __weak __cold __must_check __always_inline __maybe_unused __read_mostly "
        "__initdata",
        word);
  }
  return word.size() >= 4 && contains(word, '_') && is_upper(word.front()) && std::ranges::none_of(word, is_lower);
}

class MacroCleaner {
 public:
  explicit MacroCleaner(std::string_view text) : text_(text), out_(text) {}

  std::string run() {
    for (size_t at = 0; at < text_.size();) {
      const char c = text_[at];
      if (is_space(c)) {
        ++at;
      } else if (c == '#') {
        at = directive(at);
      } else if (is_word_char(c)) {
        at = word(at);
      } else {
        const size_t end = skip_token(text_, at);
        if (c != '/' || end == at + 1) previous_ = text_.substr(at, 1);
        braces_ += c == '{' ? 1 : c == '}' ? -1 : 0;
        brackets_ = c == '{' || c == '}' ? 0 : brackets_ + (c == '(' ? 1 : c == ')' ? -1 : 0);
        at = end;
      }
    }
    return std::move(out_);
  }

 private:
  struct Conditional {
    std::vector<Range> directives;
    int braces;
    int brackets;
    bool splits_statement;
    int braces_after_first = 0;
    int brackets_after_first = 0;
  };

  bool at_statement_start() const { return previous_.empty() || contains(std::string_view(";{}:"), previous_[0]); }

  size_t directive(size_t at) {
    const Range line = Range::between(at, directive_end(text_, at));
    const std::string_view name = trim_left(line.of(text_).substr(1));
    if (name.starts_with("if")) {
      open_.push_back({{line}, braces_, brackets_, !at_statement_start()});
    } else if (!open_.empty() && (name.starts_with("el") || name.starts_with("endif"))) {
      Conditional& conditional = open_.back();
      if (conditional.directives.size() == 1) {
        conditional.splits_statement |= braces_ != conditional.braces || !at_statement_start();
        conditional.braces_after_first = braces_;
        conditional.brackets_after_first = brackets_;
      }
      conditional.directives.push_back(line);
      if (name.starts_with("endif")) close_conditional();
    }
    return line.end;
  }

  void close_conditional() {
    const Conditional& conditional = open_.back();
    if (conditional.splits_statement) {
      blank(out_, conditional.directives[0].begin, conditional.directives[0].end);
      blank(out_, conditional.directives[1].begin, conditional.directives.back().end);
      braces_ = conditional.braces_after_first;
      brackets_ = conditional.brackets_after_first;
    }
    open_.pop_back();
  }

  size_t skip_spaces(size_t at) const { return text_.size() - trim_left(text_.substr(at)).size(); }

  size_t word_end(size_t at) const {
    while (at < text_.size() && is_word_char(text_[at])) ++at;
    return at;
  }

  /// Returns the offset after the argument list at `at`, if there is one.
  size_t arguments_end(size_t at) const {
    constexpr size_t k_max_length = 1000;
    int depth = 0;
    for (size_t end = at; end < text_.size() && end - at < k_max_length && (depth > 0 || text_[end] == '(');) {
      depth += text_[end] == '(' ? 1 : text_[end] == ')' ? -1 : 0;
      end = skip_token(text_, end);
      if (depth == 0) return end;
    }
    return at;
  }

  size_t word(size_t at) {
    const size_t end = word_end(at);
    const std::string_view name = text_.substr(at, end - at);
    if (is_macro_name(name)) {
      if (const size_t whole = arguments_end(end); is_noise(name, whole > end, whole)) {
        blank(out_, at, whole);
        return whole;
      }
    }
    previous_ = name;
    return end;
  }

  /// Tells whether `name(` declares a function. An indented name without a body is taken for a call.
  bool declares_function(size_t name, size_t bracket) const {
    const std::string_view word = text_.substr(name, word_end(name) - name);
    if (is_macro_name(word) || has_word("if for while switch return", word)) return false;
    return text_[name - 1] == '\n' || text_.substr(skip_spaces(arguments_end(bracket))).starts_with('{');
  }

  bool is_noise(std::string_view name, bool has_arguments, size_t end) const {
    const size_t next = skip_spaces(end);
    if (name.starts_with("__") || next == text_.size()) return true;
    const std::string_view next_word = text_.substr(next, word_end(next) - next);
    // A macro after a declarator is an attribute, as in `void f() const LOCKS(m) {`.
    const bool ends_declarator = previous_ == ")" || has_word("const noexcept override final", previous_);
    if (ends_declarator && brackets_ == 0 &&
        (contains(std::string_view("{:"), text_[next]) || is_macro_name(next_word)))
      return true;
    const size_t after = skip_spaces(next + next_word.size());
    const char following = after < text_.size() ? text_[after] : ';';
    // In `struct FOO_BAR make(int a)`, the upper-case word names a type and is not a macro.
    if (previous_ == "class" || previous_ == "struct")
      return !next_word.empty() && next_word != "final" &&
             (has_arguments || is_word_char(following) || contains(std::string_view("{:</"), following));
    if (brackets_ != 0 || (!at_statement_start() && previous_ != ">" && !is_word_char(previous_[0]))) return false;
    // A lone type is followed by one name and then a bracket or the like. An attribute is followed by more.
    if (next_word.empty())
      return contains(std::string_view("#}/~["), text_[next]) && at_statement_start() &&
             (text_[next] != '[' || text_.substr(next).starts_with("[["));
    if (!has_arguments && following == '(' && declares_function(next, after)) return false;
    const bool on_own_line = contains(text_.substr(end, next - end), '\n');
    return has_arguments || (on_own_line && at_statement_start()) ||
           has_word("namespace template explicit", next_word) || is_word_char(following) ||
           contains(std::string_view("*&<:"), following);
  }

  std::string_view text_;
  std::string out_;
  std::string_view previous_;  ///< The last word or mark that was kept.
  int braces_ = 0;
  int brackets_ = 0;
  std::vector<Conditional> open_;
};

}  // namespace

void blank(std::string& text, size_t begin, size_t end) {
  std::replace_if(
      text.begin() + static_cast<ptrdiff_t>(begin), text.begin() + static_cast<ptrdiff_t>(end),
      [](char c) { return c != '\n'; }, ' ');
}

std::string script_blocks(std::string_view text) {
  std::string out(text);
  size_t copied = 0;
  for (size_t tag = text.find("<script"); tag != std::string_view::npos; tag = text.find("<script", copied)) {
    size_t begin = tag;
    while (begin < text.size() && text[begin] != '>') begin = text[begin] == '/' ? begin + 1 : skip_token(text, begin);
    begin = std::min(begin + 1, text.size());
    blank(out, copied, begin);
    copied = text[begin - 2] == '/' ? begin : std::min(text.find("</script", begin), text.size());
  }
  blank(out, copied, text.size());
  return out;
}

std::string without_macro_noise(std::string_view text) {
  return MacroCleaner(text).run();
}

}  // namespace silica::code
