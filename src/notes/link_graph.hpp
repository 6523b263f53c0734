#pragma once

#include <map>
#include <mutex>
#include <unordered_set>

#include "indexer/indexer.hpp"
#include "notes/link_resolver.hpp"
#include "silica/notes.hpp"

namespace silica::notes {

/// The resolved links of notes and canvases. An update costs what has changed, not what the root holds.
class LinkGraph {
 public:
  explicit LinkGraph(const std::string& root) : resolver_(root) {}

  /// Takes links from the index. It reads a pending note from disk, since a list of links cannot say that it is
  /// incomplete.
  void update(const indexer::IndexReader& reader, const extract::Loader& loader, const std::stop_token& stop);

  /// Returns the files that a note links to, in text order. The list is empty for an unknown name.
  std::vector<std::string> links(std::string_view name) const;
  /// The name may be that of a note that is not written yet.
  std::vector<std::string> backlinks(std::string_view name) const;
  std::vector<std::string> orphans() const;
  std::vector<UnresolvedLink> unresolved() const;

 private:
  using Id = LinkResolver::Id;
  struct Link {
    std::string target;
    std::string form;
    std::optional<Id> file = {};
  };
  struct Node {
    uint64_t content_hash = 0;  ///< The links were taken from this content.
    std::vector<Link> links;
    size_t incoming = 0;
  };
  /// What an update has yet to do.
  struct Work {
    std::vector<Id> to_read;
    std::vector<Id> to_resolve;
    std::vector<std::string> names;  ///< A link with one of these names may now lead elsewhere.
  };

  void find_changed_files(const indexer::IndexReader& reader, Work& work);
  void read_node(Id id, const index::Snapshot& snapshot, const extract::Loader& loader, const std::stop_token& stop,
                 Work& work);
  void set_edges(Id id, const std::vector<EdgeView>& edges, Work& work);
  void point(Link& link, std::optional<Id> file);
  void resolve_links(Id id);
  void judge_orphan(Id id);
  std::optional<Id> file_named(std::string_view name) const;

  LinkResolver resolver_;
  std::vector<Node> nodes_;  ///< By id.
  struct SegmentSources {
    std::vector<Id> ids;
    std::vector<bool> deleted;
  };
  std::unordered_map<uint64_t, SegmentSources> sources_by_segment_;
  std::vector<Id> pending_;
  /// The notes that link to a `name_key`, whether that leads anywhere or not.
  std::unordered_map<std::string, std::unordered_set<Id>> sources_by_name_;
  std::set<std::string_view> orphans_;
  std::map<std::string_view, Id> with_dead_links_;
};

/// Keeps the graph between calls. It is thread-safe.
class LinkGraphCache {
 public:
  /// Catches the graph up, and returns what `question` makes of it.
  auto ask(indexer::Indexer& index, const std::stop_token& stop, const auto& question) {
    const std::scoped_lock lock(mutex_);
    return question(current(index, stop));
  }

 private:
  const LinkGraph& current(indexer::Indexer& index, const std::stop_token& stop);

  std::mutex mutex_;
  std::weak_ptr<const indexer::IndexReader> reader_;
  std::unique_ptr<LinkGraph> graph_;
};

}  // namespace silica::notes
