#include "analysis/tokenizer.hpp"

#include <array>

#include "analysis/encoded_data.hpp"
#include "analysis/unicode.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::analysis {
namespace {

/// A longer word is data, such as a hexadecimal dump: it is cut to this many bytes and not split.
constexpr size_t k_max_word_length = 120;

enum Flag : uint8_t { k_lower = 1, k_upper = 2, k_digit = 4, k_underscore = 8, k_not_ascii = 16 };

constexpr std::array<uint8_t, 256> k_flags = [] {
  std::array<uint8_t, 256> flags{};
  for (size_t byte = 0; byte < flags.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    if (is_lower(c)) flags[byte] = k_lower;
    if (is_upper(c)) flags[byte] = k_upper;
    if (is_digit(c)) flags[byte] = k_digit;
    if (c == '_') flags[byte] = k_underscore;
    if (!is_ascii(c)) flags[byte] = k_not_ascii;
  }
  return flags;
}();

uint8_t flags_of(char byte) {
  return k_flags[static_cast<unsigned char>(byte)];
}

/// Returns the class of the character at `at`, and moves `at` past it. An underscore is a separator here.
[[gnu::always_inline]] inline CharacterClass take_class(std::string_view text, size_t& at) {
  static constexpr std::array k_by_flag{CharacterClass::separator, CharacterClass::lower, CharacterClass::upper,
                                        CharacterClass::separator, CharacterClass::digit};
  const uint8_t flags = flags_of(text[at]);
  if (flags == k_not_ascii) return classify(next_character(text, at));
  ++at;
  return k_by_flag[flags % k_underscore];
}

/// A terminal's code or Base64 can go on after these characters.
bool is_possible_lead_in(char byte) {
  return byte == '[' || byte == '?' || byte == '/' || byte == '+';
}

bool is_attached(CharacterClass type) {
  return type == CharacterClass::mark || type == CharacterClass::invisible;
}

/// Whether two or more lower-case letters follow, so that a capital here begins a word: not so in `URLs`.
bool begins_word(std::string_view text, size_t at) {
  for (int letters = 0; letters < 2;) {
    const CharacterClass type = at < text.size() ? take_class(text, at) : CharacterClass::separator;
    if (type != CharacterClass::lower && !is_attached(type)) return false;
    letters += type == CharacterClass::lower ? 1 : 0;
  }
  return true;
}

}  // namespace

bool Tokenizer::next(Token& token) {
  while (true) {
    while (next_pending_ < pending_.size()) {
      if (emit(pending_[next_pending_++], token)) return true;
    }
    while (at_ < end_ && flags_of(text_[at_]) == 0) ++at_;
    if (at_ >= end_) return false;
    if (at_ > 0 && is_possible_lead_in(text_[at_ - 1]) && skip_non_word()) continue;
    if (at_ + 1 < end_ && (text_[at_ + 1] == '+' || text_[at_ + 1] == '#') && take_signed_name(token)) return true;

    // Most words are lower-case ASCII or numbers, which are their own folded form.
    const uint8_t first = flags_of(text_[at_]);
    size_t stop = at_ + 1;
    if (first == k_lower || first == k_digit) {
      while (stop < end_ && flags_of(text_[stop]) == first) ++stop;
      if ((stop == end_ || flags_of(text_[stop]) == 0) && stop - at_ <= k_max_word_length) {
        token = {text_.substr(at_, stop - at_), Range::between(at_, stop), TokenKind::word};
        at_ = stop;
        return true;
      }
    }
    pending_.clear();
    next_pending_ = 0;
    scan_word();
  }
}

bool Tokenizer::skip_non_word() {
  const size_t after_code = skip_terminal_code(text_, at_);
  if (after_code == at_) return text_[at_ - 1] != '[' && skip_encoded_data(at_);
  at_ = after_code;
  has_omitted_ = true;
  return true;
}

bool Tokenizer::skip_encoded_data(size_t from) {
  if (from < judged_until_) return false;
  const EncodedRun run = judge_run(text_, from);
  judged_until_ = run.end;
  if (!run.is_data || run.end <= from) return false;
  has_omitted_ = true;
  for (at_ = run.end;
       at_ < end_ && (flags_of(text_[at_]) % k_not_ascii != 0 || text_[at_] == '+' || text_[at_] == '/');)
    ++at_;
  return true;
}

bool Tokenizer::take_signed_name(Token& token) {
  const std::string_view rest = text_.substr(at_, end_ - at_);
  const char letter = to_lower(rest[0]);
  const size_t size = rest[1] == '#' ? 2 : 3;
  // These are C++ and g++, and C#, F# and the sharp notes of music.
  const bool is_name =
      size == 2 ? letter >= 'a' && letter <= 'g' : rest.substr(1).starts_with("++") && (letter == 'c' || letter == 'g');
  if (!is_name || (rest.size() > size && (is_letter(rest[size]) || rest[size] == '#'))) return false;
  const Range range = Range::between(at_, at_ + size);
  at_ = range.end;
  return emit({range, TokenKind::word}, token);
}

void Tokenizer::scan_word() {
  size_t begin = at_;
  size_t end = at_;
  while (end < end_) {
    if (flags_of(text_[end]) % k_not_ascii != 0) {
      ++end;
      continue;
    }
    size_t after = end;
    const CharacterClass type = take_class(text_, after);
    const bool ends_word = type == CharacterClass::separator || type == CharacterClass::cjk;
    if (end == begin && type == CharacterClass::cjk) return scan_cjk();
    if (end == begin && (ends_word || is_attached(type))) {
      at_ = after;
      return;
    }
    if (ends_word) break;
    has_omitted_ |= type == CharacterClass::invisible;
    end = after;
  }
  at_ = end;
  // Base64 falls into long words, or into words with a sign between them.
  constexpr size_t k_suspect_length = 16;
  if ((end - begin >= k_suspect_length || (end < text_.size() && (text_[end] == '+' || text_[end] == '/'))) &&
      skip_encoded_data(begin))
    return;

  // `_name_` is emphasis and `__init__` is "init".
  while (begin < end && text_[begin] == '_') ++begin;
  while (begin < end && text_[end - 1] == '_') --end;
  if (end - begin > k_max_word_length) {
    has_cut_ = true;
    for (end = begin + k_max_word_length; end > begin && is_continuation(text_[end]);) --end;
    pending_.push_back({Range::between(begin, end), TokenKind::word});
  } else if (begin < end) {
    split_identifier(Range::between(begin, end));
  }
}

void Tokenizer::scan_cjk() {
  const size_t begin = at_;
  next_character(text_, at_);
  for (size_t after = at_;
       after < end_ && after - begin < k_max_word_length && is_attached(take_class(text_, after));) {
    at_ = after;
  }
  // These scripts wrap lines anywhere, so a lone line end is no break.
  const bool follows =
      last_cjk_.size() > 0 && (last_cjk_.end == begin || (last_cjk_.end + 1 == begin && text_[begin - 1] == '\n'));
  if (follows) pending_.push_back({Range::between(last_cjk_.begin, at_), TokenKind::bigram});
  last_cjk_ = Range::between(begin, at_);
  pending_.push_back({last_cjk_, TokenKind::unigram});
}

void Tokenizer::split_identifier(Range word) {
  constexpr size_t k_letters_before_number = 3;  // `sha256` and `utf8` split; `x86` and `H1N1` do not
  const std::string_view text = text_.substr(0, word.end);
  pending_.push_back({word, TokenKind::compound});
  size_t begin = word.begin;
  size_t letters = 0;
  const auto close_part = [&](size_t end) {
    if (end > begin) pending_.push_back({Range::between(begin, end), TokenKind::subword});
    begin = end;
    letters = 0;
  };

  CharacterClass previous = CharacterClass::separator;
  for (size_t at = word.begin; at < word.end;) {
    const size_t here = at;
    const CharacterClass type = take_class(text, at);
    if (is_attached(type)) continue;
    if (type == CharacterClass::separator) {
      close_part(here);
      begin = at;
    } else if (type == CharacterClass::digit) {
      if (letters >= k_letters_before_number) close_part(here);
      letters = 0;
    } else {
      if (type == CharacterClass::upper && (previous == CharacterClass::lower || begins_word(text, at))) {
        close_part(here);
      }
      ++letters;
    }
    previous = type;
  }
  close_part(word.end);
  if (pending_.size() == 2) pending_ = {{word, TokenKind::word}};
}

bool Tokenizer::emit(Pending pending, Token& token) {
  const std::string_view raw = pending.range.of(text_);
  uint8_t flags = 0;
  for (const char byte : raw) flags |= flags_of(byte);
  token = {raw, pending.range, pending.kind};
  if ((flags & k_not_ascii) != 0) {
    buffer_.clear();
    append_folded(buffer_, raw);
    if (pending.kind == TokenKind::bigram) std::erase(buffer_, '\n');
    token.folded = buffer_;
  } else if ((flags & k_upper) != 0) {
    if (buffer_.size() < raw.size()) buffer_.resize(raw.size());
    std::ranges::transform(raw, buffer_.data(), to_lower);
    token.folded = {buffer_.data(), raw.size()};
  }
  return !token.folded.empty();
}

}  // namespace silica::analysis
