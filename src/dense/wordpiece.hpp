#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace silica {

/// BERT's tokenizer, as a `tokenizer.json` describes it.
class WordPiece {
 public:
  static constexpr uint32_t k_none = UINT32_MAX;

  /// Throws `bad_argument` if the file is damaged or describes another kind of tokenizer.
  explicit WordPiece(std::string_view json);

  /// The first `most` tokens, with no special ones added.
  std::vector<uint32_t> encode(std::string_view text, size_t most) const;

  /// `k_none` if it is not in the vocabulary.
  uint32_t find(std::string_view token) const;
  uint32_t unknown() const { return unknown_; }
  /// One more than the largest id.
  size_t size() const { return size_; }
  /// Of the tokens, in characters.
  size_t median_length() const { return median_length_; }

 private:
  class Encoding;

  struct Slot {
    uint64_t hash = 0;
    uint32_t id = k_none;
  };

  uint32_t find(std::string_view piece, bool continues) const;
  void insert(std::string_view token, uint32_t id);

  /// Open addressing. Tokens are told apart by their 64-bit hash alone.
  std::vector<Slot> slots_;
  std::string continuation_ = "##";
  std::vector<std::pair<std::string, uint32_t>> added_;  ///< Matched as written, longest first.
  std::array<bool, 256> starts_added_{};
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

}  // namespace silica
