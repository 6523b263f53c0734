#include "notes/link_graph.hpp"

#include <set>

#include "extract/markup/wikilinks.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::notes {
namespace {

/// The journals that other tools keep at the root link to everything, and would hide every orphan.
bool is_graph_note(std::string_view path) {
  return is_note_path(path) && path != "log.md" && path != "GRAPH_REPORT.md";
}

}  // namespace

LinkGraph::LinkGraph(const std::string& root, const indexer::IndexReader& reader)
    : resolver_(root, reader.folders), outgoing_(resolver_.paths().size()), incoming_(outgoing_.size()) {
  resolver_.add_aliases(reader.snapshot);
  const std::vector<std::string>& paths = resolver_.paths();
  for (LinkResolver::Id id = 0; id < paths.size(); ++id) {
    const auto ref = is_graph_note(paths[id]) ? reader.snapshot.find(paths[id]) : std::nullopt;
    if (ref) add_note(id, stored_edges(reader.snapshot, *ref));
  }
  for (LinkResolver::Id id = 0; id < paths.size(); ++id) {
    if (incoming_[id].empty() && is_graph_note(paths[id])) orphans_.push_back(paths[id]);
  }
}

void LinkGraph::add_note(LinkResolver::Id id, const std::vector<EdgeView>& edges) {
  const std::string& source = resolver_.paths()[id];
  std::set<std::string_view> missing;
  for (const EdgeView& edge : edges) {
    if (edge.kind != EdgeKind::link) continue;
    const auto target = resolver_.resolve(source, edge.target, edge.member);
    if (!target) {
      const std::string_view name = is_note_path(edge.target) ? without_extension(edge.target) : edge.target;
      if (missing.insert(name).second) unresolved_.push_back({source, std::string(name)});
    } else if (*target != LinkResolver::k_hidden && (incoming_[*target].empty() || incoming_[*target].back() != id)) {
      outgoing_[id].push_back(*target);
      incoming_[*target].push_back(id);
    }
  }
}

std::vector<std::string> LinkGraph::paths_for(std::string_view name, const Lists& lists) const {
  auto id = resolver_.id_of(name);
  if (name.starts_with("[[") && name.ends_with("]]")) name = name.substr(2, name.size() - 4);
  if (!id) id = resolver_.resolve("", trim(name), extract::k_wikilink);
  if (!id) id = resolver_.resolve("", trim(name.substr(0, name.find_first_of("|#"))), extract::k_wikilink);
  std::vector<std::string> paths;
  if (!id || *id == LinkResolver::k_hidden) return paths;
  for (const LinkResolver::Id other : lists[*id]) paths.push_back(resolver_.paths()[other]);
  return paths;
}

std::shared_ptr<const LinkGraph> LinkGraphCache::current(indexer::Indexer& index, const std::stop_token& stop) {
  const auto give_up_at = std::chrono::steady_clock::now() + std::chrono::seconds(25);
  auto reader = index.reader(stop);
  for (; reader->status.pending > 0; reader = index.reader(stop)) {
    if (std::chrono::steady_clock::now() > give_up_at)
      throw Error(ErrorCode::io_error,
                  str_cat(reader->status.pending, " files are still being indexed; ask again shortly"));
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  const std::scoped_lock lock(mutex_);
  if (reader_.lock() != reader) graph_ = std::make_shared<LinkGraph>(index.loader().workspace().root, *reader);
  reader_ = reader;
  return graph_;
}

}  // namespace silica::notes
