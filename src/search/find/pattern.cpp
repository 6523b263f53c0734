#include "search/find/pattern.hpp"

#include <re2/re2.h>

#include "analysis/unicode.hpp"
#include "util/error.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::search {

namespace {

bool word_ends_at(std::string_view text, size_t at) {
  return at > 0 && analysis::is_word_character(previous_character(text, at));
}

bool word_begins_at(std::string_view text, size_t at) {
  return at < text.size() && analysis::is_word_character(next_character(text, at));
}

Error multiline_error() {
  return bad_argument("the pattern holds a line break, but a match lies within one line; find one of its lines");
}

constexpr std::string_view k_word_class = R"(_\pL\p{Nd}\pM)";

/// Rewrites an escape outside a class. RE2's `\b` knows only ASCII, so beside another letter it is spelt out.
std::string escape_for_lines(std::string_view escape, std::string_view before, std::string_view after) {
  if (escape == "\\n" || escape == "\\C") throw multiline_error();
  if (escape == "\\w" || escape == "\\W") return str_cat(escape == "\\w" ? "[" : "[^", k_word_class, ']');
  if (escape == "\\A" || escape == "\\z") return escape == "\\A" ? "^" : "$";
  if (!has_word(R"(\b \< \>)", escape)) return std::string(escape);
  const bool begins = before.empty() || before.ends_with('(') || before.ends_with('|');
  const bool ends = after.empty() || after.starts_with(')') || after.starts_with('|');
  if (begins && !after.empty() && !is_ascii(after.front())) return str_cat("(?:^|[^", k_word_class, "])");
  return ends && !before.empty() && !is_ascii(before.back()) ? str_cat("(?:$|[^", k_word_class, "])") : "\\b";
}

/// Makes a regex mean what it means to ripgrep, which matches line by line and knows the letters of all scripts.
std::string for_lines(std::string_view regex) {
  std::string out;
  bool in_class = false;
  for (size_t at = 0, size = 1; at < regex.size(); at += size) {
    const std::string_view rest = regex.substr(at);
    const auto through = [&](std::string_view end) { return std::min(rest.find(end, 2), rest.size()) + end.size(); };
    size = rest[0] == '\\' ? 2 : 1;
    if (rest.starts_with("\\Q")) {
      size = through("\\E");
    } else if (in_class && rest.starts_with("[:") && contains(rest, ":]")) {
      size = through(":]");
    } else if (!in_class && rest[0] == '[') {
      in_class = true;
      size = rest.starts_with("[^]") ? 3 : rest.starts_with("[]") ? 2 : 1;
    } else if (rest[0] == ']') {
      in_class = false;
    }
    const std::string_view piece = rest.substr(0, size);
    if (in_class) {
      out += piece == "\\w" ? k_word_class : piece;
    } else {
      out += escape_for_lines(piece, regex.substr(0, at), rest.substr(piece.size()));
    }
  }
  return out;
}

/// For an open bracket RE2 blames the whole pattern, so the bracket is looked for here.
size_t unpaired_parenthesis(std::string_view regex) {
  std::vector<size_t> open;
  for (size_t at = 0; at < regex.size(); at += regex[at] == '\\' ? 2 : 1) {
    if (regex[at] == '[') at = std::min(regex.find(']', at + 2), regex.size() - 1);
    if (regex[at] == '(') open.push_back(at);
    if (regex[at] != ')') continue;
    if (open.empty()) return at;
    open.pop_back();
  }
  return open.empty() ? 0 : open.back();
}

Error syntax_error(const RE2& failed) {
  const std::string& regex = failed.pattern();
  const RE2::ErrorCode code = failed.error_code();
  const bool is_unpaired = code == RE2::ErrorMissingParen || code == RE2::ErrorUnexpectedParen;
  const size_t at = is_unpaired ? unpaired_parenthesis(regex) : std::min(regex.find(failed.error_arg()), regex.size());
  const std::string_view fault = std::string_view(regex).substr(at);
  const bool is_unsupported = code == RE2::ErrorBadPerlOp || code == RE2::ErrorBadNamedCapture ||
                              (fault.size() > 1 && is_digit(fault[1]) && fault[0] == '\\');
  return bad_argument(str_cat("bad regex at character ", character_count(regex.substr(0, at)) + 1, ", `",
                              shorten(fault, 40), "`: ", failed.error().substr(0, failed.error().find(':')),
                              is_unsupported ? "; there is no look-around and no back-reference"
                                             : "; put \\ before a sign that is meant literally"));
}

}  // namespace

Pattern::Pattern(std::string text, Form form, bool ignore_case)
    : text_(std::move(text)), form_(form), ignore_case_(ignore_case) {
  if (text_.empty()) throw bad_argument("the pattern is empty; give a word, a string or a regex");
  if (!is_valid_utf8(text_)) throw bad_argument("the pattern is not UTF-8");
  if (contains(text_, '\n')) throw multiline_error();
  RE2::Options options;
  options.set_log_errors(false);
  options.set_never_nl(true);
  options.set_never_capture(true);
  options.set_case_sensitive(!ignore_case);
  options.set_literal(form != Form::regex);
  options.set_max_mem(int64_t{64} << 20);
  compiled_ = std::make_unique<RE2>(text_, options);
  if (compiled_->ok() && form == Form::regex) compiled_ = std::make_unique<RE2>("(?m)" + for_lines(text_), options);
  if (compiled_->error_code() == RE2::ErrorPatternTooLarge)
    throw bad_argument("the regex is too large once its repeats are written out; lower their counts");
  if (!compiled_->ok()) throw syntax_error(*compiled_);
  constexpr size_t k_worth_skipping = 5;
  constexpr size_t k_linear_enough = 64;
  if (form != Form::regex && !ignore_case && text_.size() >= k_worth_skipping && text_.size() <= k_linear_enough)
    skipper_.emplace(text_.data(), text_.data() + text_.size());
  needs_word_start_ = form == Form::word && word_begins_at(text_, 0);
  needs_word_end_ = form == Form::word && word_ends_at(text_, text_.size());
}

Pattern::~Pattern() = default;

std::optional<Range> Pattern::next_candidate(std::string_view text, size_t from) const {
  if (skipper_) {
    const auto [begin, end] = (*skipper_)(text.data() + from, text.data() + text.size());
    return begin == end ? std::nullopt : std::optional(Range::between(begin - text.data(), end - text.data()));
  }
  re2::StringPiece found;
  if (!compiled_->Match({text.data(), text.size()}, from, text.size(), RE2::UNANCHORED, &found, 1)) return std::nullopt;
  const auto begin = static_cast<size_t>(found.data() - text.data());
  return Range::between(begin, begin + found.size());
}

bool Pattern::may_match_bytes(std::string_view bytes) const {
  // ASCII has the same bytes in every encoding that has no NUL in it.
  const bool is_plain = form_ != Form::regex && !ignore_case_ && std::ranges::all_of(text_, is_ascii);
  const bool is_decoded =
      is_plain || (!contains(bytes, "\r") && !bytes.starts_with(k_byte_order_mark) && is_valid_utf8(bytes));
  return !is_decoded || contains(bytes.substr(0, 1024), '\0') ||
         (is_plain ? next_candidate(bytes, 0) : find(bytes, 0)).has_value();
}

std::optional<Range> Pattern::find(std::string_view text, size_t from) const {
  while (const auto found = from < text.size() ? next_candidate(text, from) : std::nullopt) {
    const auto [begin, end] = *found;
    // A final line break does not begin another line.
    if (begin == text.size() && text.ends_with('\n')) break;
    if (!(needs_word_start_ && word_ends_at(text, begin)) && !(needs_word_end_ && word_begins_at(text, end)))
      return found;
    next_character(text, from = begin);
    while (needs_word_start_ && word_begins_at(text, from)) next_character(text, from);
  }
  return std::nullopt;
}

Range whole_words(std::string_view text, Range range) {
  size_t begin = range.begin;
  size_t end = range.end;
  while (word_ends_at(text, begin)) {
    for (--begin; begin > 0 && is_continuation(text[begin]);) --begin;
  }
  while (word_begins_at(text, end)) next_character(text, end);
  return Range::between(begin, end);
}

}  // namespace silica::search
