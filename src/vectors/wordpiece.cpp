#include "vectors/wordpiece.hpp"

#include <utf8proc.h>

#include <bit>

#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::vectors {
namespace {

constexpr uint32_t k_max_tokens = 1U << 24;

bool is_ideograph(char32_t c) {
  constexpr std::array<std::array<char32_t, 2>, 7> k_blocks{{{0x3400, 0x4DBF},
                                                             {0x4E00, 0x9FFF},
                                                             {0xF900, 0xFAFF},
                                                             {0x20000, 0x2A6DF},
                                                             {0x2A700, 0x2B81F},
                                                             {0x2B920, 0x2CEAF},
                                                             {0x2F800, 0x2FA1F}}};
  return std::ranges::any_of(k_blocks, [c](const auto& block) { return c >= block[0] && c <= block[1]; });
}

bool is_plain(char c) {
  return is_letter(c) || is_digit(c);
}

bool is_in(char32_t c, utf8proc_category_t first, utf8proc_category_t last) {
  const utf8proc_category_t category = utf8proc_category(static_cast<int32_t>(c));
  return category >= first && category <= last;
}

bool flag(const Json& object, const char* key, bool fallback) {
  const Json& value = member(object, key);
  return value.is_boolean() ? value.get<bool>() : fallback;
}

void require_type(const Json& part, std::string_view wanted) {
  const std::string type = text_member(part, "type");
  if (type == wanted) return;
  throw bad_argument(str_cat("the model's tokenizer has ", type.empty() ? "nothing" : shorten(type, 40),
                             " in place of ", wanted,
                             "; only models with BERT's WordPiece tokenizer can run in process"));
}

/// Inverts the hash instead of using a second seed, because XXH3 collides on similar short texts under adjacent seeds.
uint64_t piece_hash(std::string_view piece, bool continues) {
  return continues ? ~hash_bytes(piece) : hash_bytes(piece);
}

uint32_t checked_id(const Json& id) {
  if (!id.is_number_unsigned() || id >= k_max_tokens) throw bad_argument("the model's tokenizer.json has a bad id");
  return id.get<uint32_t>();
}

}  // namespace

std::span<const uint32_t> WordPiece::Encoder::encode(std::string_view text, size_t most) {
  ids_.clear();
  for (size_t at = 0; at < text.size() && ids_.size() < most;) {
    const char byte = text[at];
    if (tokenizer_.starts_added_[static_cast<uint8_t>(byte)] && take_added(text, at)) continue;
    if (!word_.empty() || !is_plain(byte) || !take_plain_word(text, at)) {
      is_ascii(byte) ? take_ascii(text[at++]) : take(next_character(text, at));
    }
    if (word_.empty()) {
      while (at < text.size() && text[at] == ' ') ++at;
    }
  }
  end_word();
  return std::span(ids_).first(std::min(most, ids_.size()));
}

/// A fast path that caches short words of ASCII letters and digits. Returns false if it does not apply.
bool WordPiece::Encoder::take_plain_word(std::string_view text, size_t& at) {
  Letters letters{};
  size_t length = 0;
  for (; at + length < text.size() && is_plain(text[at + length]); ++length) {
    const auto byte = static_cast<uint8_t>(text[at + length]);
    if (length == sizeof letters || tokenizer_.starts_added_[byte]) return false;
    letters[1] = letters[1] << 8 | letters[0] >> 56;
    letters[0] = letters[0] << 8 | byte;
  }
  // If the next byte is not printable ASCII or a newline, it may still belong to the word.
  if (const char next = at + length < text.size() ? text[at + length] : ' '; (next < ' ' || next > '~') && next != '\n')
    return false;
  KnownWord& known = known_[((letters[0] + letters[1] * 31) * 0x9E3779B97F4A7C15 >> 40) % k_known_words];
  if (known.letters[0] == letters[0] && known.letters[1] == letters[1]) {
    for (uint32_t i = 0; i < known.count; ++i) ids_.push_back(known.ids[i]);
  } else {
    const size_t before = ids_.size();
    for (const char c : text.substr(at, length)) take_ascii(c);
    end_word();
    if (const auto pieces = std::span(ids_).subspan(before); pieces.size() <= known.ids.size()) {
      known = {.letters = letters, .count = static_cast<uint32_t>(pieces.size())};
      std::ranges::copy(pieces, known.ids.begin());
    }
  }
  at += length;
  return true;
}

bool WordPiece::Encoder::take_added(std::string_view text, size_t& at) {
  for (const auto& [content, id] : tokenizer_.added_) {
    if (!text.substr(at).starts_with(content)) continue;
    end_word();
    ids_.push_back(id);
    at += content.size();
    return true;
  }
  return false;
}

void WordPiece::Encoder::take_ascii(char c) {
  const bool is_control = (c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0x7F;
  if (is_plain(c)) {
    word_ += tokenizer_.lowers_ ? to_lower(c) : c;
  } else if (is_control && tokenizer_.cleans_) {
    return;
  } else if (is_space(c)) {
    end_word();
  } else if (is_control) {
    word_ += c;
  } else {
    end_word();
    ids_.push_back(tokenizer_.ascii_ids_[static_cast<uint8_t>(c)]);
  }
}

void WordPiece::Encoder::take(char32_t c) {
  if (tokenizer_.cleans_ && (c == k_replacement_character || is_in(c, UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_CO)))
    return;
  const bool stands_alone = tokenizer_.spaces_ideographs_ && is_ideograph(c);
  if (stands_alone) end_word();
  std::array<int32_t, 8> parts{static_cast<int32_t>(c)};
  const auto count = tokenizer_.strips_accents_
                         ? utf8proc_decompose_char(parts[0], parts.data(), parts.size(), UTF8PROC_DECOMPOSE, nullptr)
                         : 1;
  for (ssize_t i = 0; i < std::min(count, std::ssize(parts)); ++i) take_normalised(static_cast<char32_t>(parts[i]));
  if (stands_alone) end_word();
}

void WordPiece::Encoder::take_normalised(char32_t c) {
  if (c < 0x80) return take_ascii(static_cast<char>(c));
  if (tokenizer_.strips_accents_ && is_in(c, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_MN)) return;
  if (is_in(c, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP)) return end_word();
  if (is_in(c, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO)) return take_alone(c);
  append_utf8(word_, tokenizer_.lowers_ ? static_cast<char32_t>(utf8proc_tolower(static_cast<int32_t>(c))) : c);
}

void WordPiece::Encoder::take_alone(char32_t c) {
  end_word();
  append_utf8(word_, c);
  end_word();
}

void WordPiece::Encoder::end_word() {
  if (word_.empty()) return;
  const size_t before = ids_.size();
  const size_t limit = tokenizer_.longest_word_;
  if ((word_.size() > limit && character_count(word_) > limit) || !split_word()) {
    ids_.resize(before);
    ids_.push_back(tokenizer_.unknown_);
  }
  word_.clear();
}

/// Splits the word greedily into the longest known pieces. Returns false if some part matches no piece.
bool WordPiece::Encoder::split_word() {
  for (std::string_view rest = word_; !rest.empty();) {
    size_t length = std::min(rest.size(), tokenizer_.longest_token_);
    for (; length > 0; --length) {
      if (length < rest.size() && is_continuation(rest[length])) continue;
      const uint32_t id = tokenizer_.find(rest.substr(0, length), rest.size() < word_.size());
      if (id == k_none) continue;
      ids_.push_back(id);
      break;
    }
    if (length == 0) return false;
    rest.remove_prefix(length);
  }
  return true;
}

WordPiece::WordPiece(std::string_view json) {
  const Json file = parse_json(json);
  const Json& model = member(file, "model");
  const Json& normalizer = member(file, "normalizer");
  const Json& vocabulary = member(model, "vocab");
  if (!model.is_object()) throw bad_argument("the model's tokenizer.json is damaged");
  // Older tokenizer files omit the type.
  if (model.contains("type") || !model.contains("max_input_chars_per_word")) require_type(model, "WordPiece");
  require_type(normalizer, "BertNormalizer");
  require_type(member(file, "pre_tokenizer"), "BertPreTokenizer");
  if (!vocabulary.is_object() || vocabulary.empty()) throw bad_argument("the model's tokenizer.json has no vocabulary");

  cleans_ = flag(normalizer, "clean_text", true);
  spaces_ideographs_ = flag(normalizer, "handle_chinese_chars", true);
  lowers_ = flag(normalizer, "lowercase", true);
  strips_accents_ = flag(normalizer, "strip_accents", lowers_);
  if (model.contains("continuing_subword_prefix")) continuation_ = text_member(model, "continuing_subword_prefix");
  if (const Json& limit = member(model, "max_input_chars_per_word"); limit.is_number_unsigned()) longest_word_ = limit;

  slots_.resize(std::bit_ceil(2 * vocabulary.size() + 1));
  std::vector<size_t> lengths;
  lengths.reserve(vocabulary.size());
  for (const auto& [token, id] : vocabulary.get_ref<const Json::object_t&>()) {
    insert(token, checked_id(id));
    lengths.push_back(character_count(token));
  }
  const auto ranked = [&](size_t rank) {
    std::ranges::nth_element(lengths, lengths.begin() + static_cast<ptrdiff_t>(rank));
    return lengths[rank];
  };
  median_length_ = (ranked((lengths.size() - 1) / 2) + ranked(lengths.size() / 2)) / 2;
  unknown_ = find(text_member(model, "unk_token"));
  if (unknown_ == k_none) throw bad_argument("the model's tokenizer.json has no token for unknown words");
  for (size_t c = 0; c < ascii_ids_.size(); ++c) {
    const uint32_t id = find(std::string(1, static_cast<char>(c)));
    ascii_ids_[c] = id == k_none ? unknown_ : id;
  }

  for (const Json& added : member(file, "added_tokens")) {
    const std::string content = text_member(added, "content");
    if (content.empty()) continue;
    added_.emplace_back(content, checked_id(member(added, "id")));
    size_ = std::max<size_t>(size_, added_.back().second + 1);
    starts_added_[static_cast<uint8_t>(content.front())] = true;
  }
  std::ranges::sort(added_, std::greater(), [](const auto& added) { return added.first.size(); });
}

void WordPiece::insert(std::string_view token, uint32_t id) {
  const auto put = [&](uint64_t hash) {
    size_t slot = hash & (slots_.size() - 1);
    while (slots_[slot].id != k_none) slot = (slot + 1) & (slots_.size() - 1);
    slots_[slot] = {hash, id};
    filter_[(hash >> 32) % k_filter_bits] = true;
  };
  put(piece_hash(token, false));
  if (token.starts_with(continuation_)) put(piece_hash(token.substr(continuation_.size()), true));
  size_ = std::max<size_t>(size_, id + 1);
  longest_token_ = std::max(longest_token_, token.size());
}

uint32_t WordPiece::find(std::string_view piece, bool continues) const {
  const uint64_t hash = piece_hash(piece, continues);
  if (!filter_[(hash >> 32) % k_filter_bits]) return k_none;
  size_t slot = hash & (slots_.size() - 1);
  while (slots_[slot].id != k_none && slots_[slot].hash != hash) slot = (slot + 1) & (slots_.size() - 1);
  return slots_[slot].id;
}

uint32_t WordPiece::find(std::string_view token) const {
  return find(token, false);
}

}  // namespace silica::vectors
