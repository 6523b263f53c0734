#include "search/document_cache.hpp"

namespace silica::search {

const LoadedDocument* DocumentCache::open(index::FileRef ref) {
  std::unique_lock lock(mutex_);
  auto found = files_.find(ref);
  if (found == files_.end()) {
    lock.unlock();
    auto file = read(ref);
    lock.lock();
    const auto added = files_.emplace(ref, std::move(file));
    found = added.first;
    if (added.second && !found->second) changed_.push_back(ref);
  }
  return found->second ? &*found->second : nullptr;
}

std::optional<LoadedDocument> DocumentCache::read(index::FileRef ref) const {
  auto document = snapshot_.indexed_part(ref, loader_);
  if (!document) return std::nullopt;
  LoadedDocument file{std::string(snapshot_.path(ref)), snapshot_.file(ref), *std::move(document)};
  file.chunks = snapshot_.chunks_of(ref, file.document);
  return file;
}

}  // namespace silica::search
