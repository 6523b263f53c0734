#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <unordered_set>
#include <vector>

namespace silica::code {

/// While it lives, all that tree-sitter allocates on this thread comes from here, and all goes with it. That spares
/// malloc millions of small nodes, and a tree need not be taken apart. Nothing made inside it may be used after it, and
/// nothing made before it may be changed or freed inside it.
class ParseArena {
 public:
  ParseArena();
  ParseArena(const ParseArena&) = delete;
  ParseArena& operator=(const ParseArena&) = delete;
  ~ParseArena();

  void* allocate(size_t size);
  void* reallocate(void* block, size_t size);
  void release(void* block);

 private:
  /// A block is whole words, after one that holds their number. A free block's first word leads to the next.
  using Word = size_t;
  static constexpr size_t k_max_small_words = 64;
  static constexpr size_t k_chunk_words = 8192;

  static bool is_large(size_t words);

  std::vector<std::unique_ptr<std::array<Word, k_chunk_words>>> chunks_;
  size_t used_words_ = k_chunk_words;  ///< Of the last chunk.
  std::array<void*, k_max_small_words + 1> free_{};
  std::unordered_set<Word*> large_;
};

}  // namespace silica::code
