#pragma once

#include <optional>
#include <string>
#include <unordered_set>

#include "document/document.hpp"
#include "extract/unreadable.hpp"
#include "util/storage.hpp"

namespace silica::extract {

/// Returns the cache key. It includes the extension, which can affect how the same bytes are read.
uint64_t text_key(std::string_view path, uint64_t content_hash);

/// A cache of extracted documents, keyed by `text_key`. `<key>.txt` holds the served text, and `<key>.meta` its
/// structure and version. An entry that is damaged, edited or from another extraction version counts as absent.
class TextCache {
 public:
  TextCache(Storage& storage, const std::string& state_folder);

  std::optional<Document> find(uint64_t key) const;
  /// A write failure is only logged, since the text can be extracted again.
  void store(uint64_t key, const Document& document) const;
  /// Returns the path of the entry's `.txt` file, if it exists.
  std::optional<std::string> text_path(uint64_t key) const;

  /// A lasting failure that took long is kept as `<key>.failed`, and holds as long as the limits stay the same.
  /// A passing one holds for a few minutes.
  std::optional<Unreadable> find_failure(uint64_t key, const workspace::Limits& limits) const;
  void store_failure(uint64_t key, const workspace::Limits& limits, const Unreadable& failure) const;
  /// Forgets the passing failures, or all.
  void forget_failures(bool all) const;

  /// Stores a rendered page until a later sweep. Returns its path, or nothing if it cannot be written.
  std::optional<std::string> store_image(uint64_t key, uint32_t page, std::string_view png) const;

  /// Removes the entries that are not in `live`: those in `dead` at once, and the others after a grace period.
  void sweep(const std::unordered_set<uint64_t>& live, const std::unordered_set<uint64_t>& dead) const;

 private:
  std::string path_of(uint64_t key, std::string_view extension) const;

  Storage& storage_;
  std::string folder_;
};

/// Increment this with any change that alters a file's extracted text, sections or edges.
constexpr uint64_t k_extraction_version = 4;

}  // namespace silica::extract
