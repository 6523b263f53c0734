#include "code/parse_arena.hpp"

#include <tree_sitter/api.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace silica::code {
namespace {

thread_local ParseArena* current = nullptr;

/// tree-sitter cannot go on without memory, and no exception may pass through it.
void* checked(void* block, size_t size) {
  if (block == nullptr && size > 0) std::abort();
  return block;
}

void* allocate_block(size_t size) noexcept {
  return current != nullptr ? current->allocate(size) : checked(std::malloc(size), size);
}

void* allocate_zeros(size_t count, size_t size) noexcept {
  return std::memset(allocate_block(std::max<size_t>(count * size, 1)), 0, count * size);
}

void* reallocate_block(void* block, size_t size) noexcept {
  return current != nullptr ? current->reallocate(block, size) : checked(std::realloc(block, size), size);
}

void release_block(void* block) noexcept {
  current != nullptr ? current->release(block) : std::free(block);
}

// The allocator is installed during static initialization, before any thread can use tree-sitter.
[[maybe_unused]] const bool is_installed =
    (ts_set_allocator(allocate_block, allocate_zeros, reallocate_block, release_block), true);

}  // namespace

bool ParseArena::is_large([[maybe_unused]] size_t words) {
#ifdef SILICA_FUZZED
  return true;  // Sanitizers see only the blocks of malloc.
#else
  return words > k_max_small_words;
#endif
}

ParseArena::ParseArena() {
  current = this;
}

ParseArena::~ParseArena() {
  current = nullptr;
  for (Word* start : large_) std::free(start);
}

void* ParseArena::allocate(size_t size) {
  const size_t words = std::max<size_t>(1, (size + sizeof(Word) - 1) / sizeof(Word));
  Word* start = nullptr;
  if (is_large(words)) {
    start = static_cast<Word*>(checked(std::malloc((words + 1) * sizeof(Word)), size));
    large_.insert(start);
  } else if (void* block = free_[words]) {
    std::memcpy(static_cast<void*>(&free_[words]), block, sizeof block);
    return block;
  } else {
    if (used_words_ + words + 1 > k_chunk_words) {
      chunks_.push_back(std::make_unique_for_overwrite<std::array<Word, k_chunk_words>>());
      used_words_ = 0;
    }
    start = chunks_.back()->data() + std::exchange(used_words_, used_words_ + words + 1);
  }
  *start = words;
  return start + 1;
}

void* ParseArena::reallocate(void* block, size_t size) {
  if (block == nullptr) return allocate(size);
  const size_t old_size = static_cast<Word*>(block)[-1] * sizeof(Word);
  if (size <= old_size) return block;
  void* larger = std::memcpy(allocate(size), block, old_size);
  release(block);
  return larger;
}

void ParseArena::release(void* block) {
  if (block == nullptr) return;
  Word* start = static_cast<Word*>(block) - 1;
  if (is_large(*start)) {
    large_.erase(start);
    return std::free(start);
  }
  std::memcpy(block, static_cast<void*>(&free_[*start]), sizeof block);
  free_[*start] = block;
}

}  // namespace silica::code
