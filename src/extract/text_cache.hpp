#pragma once

#include <optional>
#include <string>
#include <unordered_set>

#include "document/document.hpp"
#include "util/storage.hpp"

namespace silica::extract {

/// The extension counts too, since it can decide how the same bytes are read.
uint64_t text_key(std::string_view path, uint64_t content_hash);

/// Extracted documents, by `text_key`. An entry is `<key>.txt`, the served text, and
/// `<key>.meta`, its structure and version. One that is damaged, edited or from another reader counts as absent.
class TextCache {
 public:
  TextCache(Storage& storage, const std::string& state_folder);

  std::optional<Document> find(uint64_t key) const;
  /// Failing to store costs only time, so it is no error.
  void store(uint64_t key, const Document& document) const;
  /// The `.txt`, if there is one.
  std::optional<std::string> text_path(uint64_t key) const;

  /// Keeps a picture of one of its pages until a later sweep. Returns the path, unless it cannot be written.
  std::optional<std::string> store_image(uint64_t key, uint32_t page, std::string_view png) const;

  /// Removes the entries that `live` lacks: those in `dead` at once, and others once a reader has had time to use them.
  void sweep(const std::unordered_set<uint64_t>& live, const std::unordered_set<uint64_t>& dead) const;

 private:
  std::string path_of(uint64_t key, std::string_view extension) const;

  Storage& storage_;
  std::string folder_;
};

/// Raise it with any change that gives a file other text, sections or edges.
constexpr uint64_t k_extraction_version = 3;

}  // namespace silica::extract
