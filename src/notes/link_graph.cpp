#include "notes/link_graph.hpp"

#include "extract/markup/wikilinks.hpp"
#include "extract/unreadable.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::notes {
namespace {

/// The journals that other tools keep at the root link to everything, and would hide every orphan.
bool is_graph_note(std::string_view path) {
  return is_note_path(path) && path != "log.md" && path != "GRAPH_REPORT.md";
}

bool is_link_source(std::string_view path) {
  return is_note_path(path) || extension_of(path) == "canvas";
}

template <class Item>
void sort_without_repeats(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

std::string_view without_brackets(std::string_view name) {
  return trim(name.starts_with("[[") && name.ends_with("]]") ? name.substr(2, name.size() - 4) : name);
}

/// `People/Ada` and `Ada` may both mean one note that is yet to be written.
bool may_be_one_note(std::string a, std::string b) {
  for (std::string* key : {&a, &b}) {
    while (key->starts_with("./") || key->starts_with("../") || key->starts_with('/'))
      key->erase(0, key->find('/') + 1);
  }
  return ('/' + a).ends_with('/' + b) || ('/' + b).ends_with('/' + a);
}

}  // namespace

void LinkGraph::update(const indexer::IndexReader& reader, const extract::Loader& loader, const std::stop_token& stop) {
  Work work{.to_read = resolver_.update(reader.folders)};
  nodes_.resize(resolver_.id_count());
  for (const Id id : work.to_read) {
    std::ranges::move(resolver_.names_of(id), std::back_inserter(work.names));
    judge_orphan(id);
  }
  find_changed_files(reader, work);
  sort_without_repeats(work.to_read);
  for (const Id id : work.to_read) {
    throw_if_stopped(stop);
    if (is_link_source(resolver_.path(id))) read_node(id, reader.snapshot, loader, stop, work);
  }
  for (std::string& name : work.names) name = LinkResolver::name_key(name);
  sort_without_repeats(work.names);
  for (const std::string& name : work.names) {
    if (const auto sources = sources_by_name_.find(name); sources != sources_by_name_.end())
      work.to_resolve.insert(work.to_resolve.end(), sources->second.begin(), sources->second.end());
  }
  sort_without_repeats(work.to_resolve);
  for (const Id id : work.to_resolve) resolve_links(id);
}

/// A file's content can change only with a segment that comes or goes, with an entry that is restored, or while the
/// file is pending.
void LinkGraph::find_changed_files(const indexer::IndexReader& reader, Work& work) {
  const auto read_again = [&](const std::vector<Id>& ids) {
    work.to_read.insert(work.to_read.end(), ids.begin(), ids.end());
  };
  const auto add_source = [&](std::string_view path, std::vector<Id>& ids) {
    if (const auto id = is_link_source(path) ? resolver_.id_of(path) : std::nullopt) ids.push_back(*id);
  };
  auto earlier = std::exchange(sources_by_segment_, {});
  for (const index::LiveSegment& segment : reader.snapshot.segments) {
    if (auto known = earlier.extract(segment->id())) {
      SegmentSources& sources = known.mapped();
      if (sources.deleted != segment.deleted()) {
        for (uint32_t file = 0; file < segment->file_count(); ++file) {
          if (sources.deleted[file] && !segment.is_deleted(file))
            add_source(segment->path(segment->file(file)), work.to_read);
        }
        sources.deleted = segment.deleted();
      }
      sources_by_segment_.insert(std::move(known));
      continue;
    }
    auto& [ids, deleted] = sources_by_segment_[segment->id()];
    deleted = segment.deleted();
    for (uint32_t file = 0; file < segment->file_count(); ++file) add_source(segment->path(segment->file(file)), ids);
    read_again(ids);
  }
  for (const auto& [segment, sources] : earlier) read_again(sources.ids);
  read_again(std::exchange(pending_, {}));
  for (const std::string& path : reader.pending_paths) add_source(path, pending_);
  read_again(pending_);
}

void LinkGraph::read_node(Id id, const index::Snapshot& snapshot, const extract::Loader& loader,
                          const std::stop_token& stop, Work& work) {
  const std::string& path = resolver_.path(id);
  if (const auto ref = resolver_.exists(id) ? snapshot.find(path) : std::nullopt) {
    const uint64_t content_hash = snapshot.file(*ref).content_hash;
    if (std::exchange(nodes_[id].content_hash, content_hash) != content_hash || content_hash == 0)
      set_edges(id, stored_edges(snapshot, *ref), work);
    return;
  }
  nodes_[id].content_hash = 0;
  Document note;
  try {
    if (resolver_.exists(id)) note = loader.load(path, loader.open(path), nodes_[id].content_hash, stop);
  } catch (const std::runtime_error& error) {
    log_debug(str_cat(path, ": ", error.what()));  // `files` reports why it cannot be read.
  }
  std::vector<EdgeView> edges;
  edges.reserve(note.edges.size());
  for (const Edge& edge : note.edges) edges.push_back({edge.kind, edge.line, edge.target, edge.member});
  set_edges(id, edges, work);
}

void LinkGraph::set_edges(Id id, const std::vector<EdgeView>& edges, Work& work) {
  std::ranges::move(resolver_.set_aliases(id, edges), std::back_inserter(work.names));
  if (is_note_path(resolver_.path(id)) && !is_graph_note(resolver_.path(id))) return;
  for (Link& link : std::exchange(nodes_[id].links, {})) {
    point(link, std::nullopt);
    sources_by_name_[LinkResolver::name_key(link.target)].erase(id);
  }
  for (const EdgeView& edge : edges) {
    if (edge.kind != EdgeKind::link) continue;
    nodes_[id].links.push_back({std::string(edge.target), std::string(edge.member)});
    sources_by_name_[LinkResolver::name_key(edge.target)].insert(id);
  }
  work.to_resolve.push_back(id);
}

void LinkGraph::point(Link& link, std::optional<Id> file) {
  if (link.file == file) return;
  if (link.file && --nodes_[*link.file].incoming == 0) judge_orphan(*link.file);
  if (file && ++nodes_[*file].incoming == 1) judge_orphan(*file);
  link.file = file;
}

void LinkGraph::resolve_links(Id id) {
  const std::string& path = resolver_.path(id);
  with_dead_links_.erase(path);
  for (Link& link : nodes_[id].links) {
    point(link, resolver_.resolve(path, link.target, link.form));
    if (!link.file) with_dead_links_[path] = id;
  }
}

void LinkGraph::judge_orphan(Id id) {
  const std::string& path = resolver_.path(id);
  if (resolver_.exists(id) && nodes_[id].incoming == 0 && is_graph_note(path)) {
    orphans_.insert(path);
  } else {
    orphans_.erase(path);
  }
}

std::optional<LinkGraph::Id> LinkGraph::file_named(std::string_view name) const {
  auto id = resolver_.id_of(name);
  name = without_brackets(name);
  if (!id) id = resolver_.resolve("", name, extract::k_wikilink);
  if (!id) id = resolver_.resolve("", trim(name.substr(0, name.find_first_of("|#"))), extract::k_wikilink);
  return id;
}

std::vector<std::string> LinkGraph::links(std::string_view name) const {
  const auto id = file_named(name);
  if (!id) return {};
  std::vector<std::string> paths;
  std::unordered_set<Id> seen;
  for (const Link& link : nodes_[*id].links) {
    if (link.file && seen.insert(*link.file).second) paths.push_back(resolver_.path(*link.file));
  }
  return paths;
}

std::vector<std::string> LinkGraph::backlinks(std::string_view name) const {
  const auto id = file_named(name);
  name = without_brackets(name);
  name = trim(name.substr(0, name.find_first_of("|#")));
  const auto leads_there = [&](const Link& link) {
    return id ? link.file == id : !link.file && may_be_one_note(target_key(link.target), target_key(name));
  };
  std::vector<std::string> paths;
  for (const std::string& each : id ? resolver_.names_of(*id) : std::vector{std::string(name)}) {
    const auto sources = sources_by_name_.find(LinkResolver::name_key(each));
    if (sources == sources_by_name_.end()) continue;
    for (const Id source : sources->second) {
      if (std::ranges::any_of(nodes_[source].links, leads_there)) paths.push_back(resolver_.path(source));
    }
  }
  sort_without_repeats(paths);
  return paths;
}

std::vector<std::string> LinkGraph::orphans() const {
  return {orphans_.begin(), orphans_.end()};
}

std::vector<UnresolvedLink> LinkGraph::unresolved() const {
  std::vector<UnresolvedLink> dead;
  for (const auto& [source, id] : with_dead_links_) {
    std::set<std::string_view> seen;
    for (const Link& link : nodes_[id].links) {
      if (link.file || resolver_.leads_to_hidden(source, link.target, link.form)) continue;
      const std::string_view name = is_note_path(link.target) ? without_extension(link.target) : link.target;
      if (seen.insert(name).second) dead.push_back({std::string(source), std::string(name)});
    }
  }
  return dead;
}

const LinkGraph& LinkGraphCache::current(indexer::Indexer& index, const std::stop_token& stop) {
  const auto reader = index.reader(stop);
  if (graph_ && reader_.lock() == reader) return *graph_;
  // An update that fails leaves no graph, rather than half of one.
  auto graph = graph_ ? std::move(graph_) : std::make_unique<LinkGraph>(index.loader().workspace().root);
  graph->update(*reader, index.loader(), stop);
  reader_ = reader;
  return *(graph_ = std::move(graph));
}

}  // namespace silica::notes
