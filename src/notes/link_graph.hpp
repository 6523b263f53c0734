#pragma once

#include <mutex>

#include "indexer/indexer.hpp"
#include "notes/link_resolver.hpp"
#include "silica/notes.hpp"

namespace silica::notes {

/// A snapshot of the resolved links between notes, built from the index alone.
class LinkGraph {
 public:
  LinkGraph(const std::string& root, const indexer::IndexReader& reader);

  /// Returns the files that a note links to, in text order. The list is empty for an unknown name.
  std::vector<std::string> links(std::string_view name) const { return paths_for(name, outgoing_); }
  std::vector<std::string> backlinks(std::string_view name) const { return paths_for(name, incoming_); }
  const std::vector<std::string>& orphans() const { return orphans_; }
  const std::vector<UnresolvedLink>& unresolved() const { return unresolved_; }

 private:
  using Lists = std::vector<std::vector<LinkResolver::Id>>;

  void add_note(LinkResolver::Id id, const std::vector<EdgeView>& edges);
  std::vector<std::string> paths_for(std::string_view name, const Lists& lists) const;

  LinkResolver resolver_;
  Lists outgoing_;
  Lists incoming_;
  std::vector<std::string> orphans_;
  std::vector<UnresolvedLink> unresolved_;
};

/// Caches the graph until something under the root changes. It is thread-safe.
class LinkGraphCache {
 public:
  /// Waits for indexing to finish, because a list of links has no way to report that it is incomplete.
  std::shared_ptr<const LinkGraph> current(indexer::Indexer& index, const std::stop_token& stop);

 private:
  std::mutex mutex_;
  std::weak_ptr<const indexer::IndexReader> reader_;
  std::shared_ptr<const LinkGraph> graph_;
};

}  // namespace silica::notes
