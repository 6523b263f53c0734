#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace silica::vectors {

/// BERT's tokenizer, as a `tokenizer.json` describes it.
class WordPiece {
 public:
  static constexpr uint32_t k_none = UINT32_MAX;

  /// Throws `bad_argument` if the file is damaged or describes another kind of tokenizer.
  explicit WordPiece(std::string_view json);

  class Encoder;

  /// Returns the token's id, or `k_none` if it is not in the vocabulary.
  uint32_t find(std::string_view token) const;
  uint32_t unknown() const { return unknown_; }
  /// Returns one more than the largest id.
  size_t size() const { return size_; }
  /// Returns the median length of the vocabulary's tokens, in characters.
  size_t median_length() const { return median_length_; }

 private:
  static constexpr size_t k_filter_bits = size_t{1} << 19;

  struct Slot {
    uint64_t hash = 0;
    uint32_t id = k_none;
  };

  uint32_t find(std::string_view piece, bool continues) const;
  void insert(std::string_view token, uint32_t id);

  /// An open-addressing hash table. Tokens are compared only by their 64-bit hash.
  std::vector<Slot> slots_;
  /// A one-hash Bloom filter, which saves most lookups of an absent piece a cache miss in `slots_`.
  std::vector<bool> filter_ = std::vector<bool>(k_filter_bits);
  std::string continuation_ = "##";
  std::vector<std::pair<std::string, uint32_t>> added_;  ///< Added tokens, matched verbatim, longest first.
  std::array<bool, 256> starts_added_{};
  std::array<uint32_t, 128> ascii_ids_{};  ///< The id of each ASCII character as a word of its own.
  uint32_t unknown_ = k_none;
  size_t size_ = 0;
  size_t median_length_ = 0;
  size_t longest_token_ = 0;
  size_t longest_word_ = 100;
  bool cleans_ = true;
  bool spaces_ideographs_ = true;
  bool lowers_ = true;
  bool strips_accents_ = true;
};

/// Normalises a text and splits it into words and pieces in one pass. It caches words across calls, and is not
/// thread-safe.
class WordPiece::Encoder {
 public:
  explicit Encoder(const WordPiece& tokenizer) : tokenizer_(tokenizer) {}

  /// Returns the first `most` tokens, without adding special ones. The result is valid until the next call.
  std::span<const uint32_t> encode(std::string_view text, size_t most);

 private:
  static constexpr size_t k_known_words = 4096;
  using Letters = std::array<uint64_t, 2>;
  struct KnownWord {
    Letters letters{};
    std::array<uint32_t, 7> ids{};
    uint32_t count = 0;
  };

  bool take_added(std::string_view text, size_t& at);
  bool take_plain_word(std::string_view text, size_t& at);
  void take_ascii(char c);
  void take(char32_t c);
  void take_normalised(char32_t c);
  void take_alone(char32_t c);
  void end_word();
  bool split_word();

  const WordPiece& tokenizer_;
  std::string word_;
  std::vector<uint32_t> ids_;
  std::vector<KnownWord> known_ = std::vector<KnownWord>(k_known_words);
};

}  // namespace silica::vectors
