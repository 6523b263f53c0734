#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <unordered_set>
#include <vector>

namespace silica::code {

/// While an arena exists, it serves all of tree-sitter's allocations on this thread and frees them together. This saves
/// millions of small malloc and free calls. Objects allocated in the arena must not outlive it, and older objects must
/// not be changed or freed while it exists.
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
  /// A block's size in words is stored in the word before it. A free block's first word points to the next free block.
  using Word = size_t;
  static constexpr size_t k_max_small_words = 64;
  static constexpr size_t k_chunk_words = 8192;

  static bool is_large(size_t words);

  std::vector<std::unique_ptr<std::array<Word, k_chunk_words>>> chunks_;
  size_t used_words_ = k_chunk_words;  ///< This counts the words used in the last chunk.
  std::array<void*, k_max_small_words + 1> free_{};
  std::unordered_set<Word*> large_;
};

}  // namespace silica::code
