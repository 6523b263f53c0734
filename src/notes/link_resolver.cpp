#include "notes/link_resolver.hpp"

#include "analysis/unicode.hpp"
#include "extract/markup/wikilinks.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::notes {
namespace {

std::string key_of(std::string_view text) {
  return std::ranges::all_of(text, is_ascii) ? ascii_lower(text) : analysis::lower_case(text);
}

ptrdiff_t depth_of(std::string_view path) {
  return std::ranges::count(path, '/');
}

/// Resolves `target` from the root if it starts with `/`, and otherwise from the source's folder.
std::optional<std::string> relative_path(std::string_view source, std::string_view target) {
  return normalize_path(target.starts_with('/') ? std::string(target.substr(1))
                                                : join_path(parent_path(source), target));
}

}  // namespace

bool is_note_path(std::string_view path) {
  return extension_of(path) == "md";
}

std::vector<EdgeView> stored_edges(const index::Snapshot& snapshot, index::FileRef ref) {
  const index::FileRecord file = snapshot.file(ref);
  if (file.status != FileStatus::indexed || !is_note_path(snapshot.path(ref))) return {};
  ByteReader stored = snapshot.segments[ref.segment]->structure_view(file).edges;
  return take_edges(stored);
}

LinkResolver::LinkResolver(std::string root, const workspace::Folders& folders) : root_(std::move(root)) {
  for (const auto& folder : folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      if (entry.reason.empty()) paths_.push_back(entry.path);
      if (!entry.reason.empty() && !entry.is_folder) hidden_names_.insert(key_of(file_name(entry.path)));
    }
  }
  std::ranges::sort(paths_);
  std::vector<std::pair<ptrdiff_t, Id>> by_depth;
  by_depth.reserve(paths_.size());
  for (Id id = 0; id < paths_.size(); ++id) by_depth.emplace_back(depth_of(paths_[id]), id);
  std::ranges::sort(by_depth);
  for (const auto& [depth, id] : by_depth) {
    const std::string key = key_of(paths_[id]);
    by_path_[key].push_back(id);
    by_suffix_[key].push_back(id);
    for (size_t slash = key.find('/'); slash != std::string::npos; slash = key.find('/', slash + 1))
      by_suffix_[key.substr(slash + 1)].push_back(id);
    const std::string_view name = file_name(key);
    if (name.size() <= 4 || name[4] != '-' || !is_note_path(name)) continue;
    Table& numbered = contains(split(parent_path(key), '/'), "adr") ? decisions_by_number_ : others_by_number_;
    numbered[std::string(name.substr(0, 4))].push_back(id);
  }
}

void LinkResolver::add_aliases(const index::Snapshot& snapshot) {
  snapshot.for_each_file([&](index::FileRef ref) {
    for (const EdgeView& edge : stored_edges(snapshot, ref)) {
      const auto id = edge.kind == EdgeKind::alias ? id_of(snapshot.path(ref)) : std::nullopt;
      if (id) by_alias_[key_of(edge.target)].push_back(*id);
    }
  });
  for (auto& [alias, ids] : by_alias_)
    std::ranges::sort(ids, {}, [&](Id id) { return std::pair(depth_of(paths_[id]), id); });
}

std::optional<LinkResolver::Id> LinkResolver::id_of(std::string_view path) const {
  const auto found = std::ranges::lower_bound(paths_, path, std::less());
  return found != paths_.end() && *found == path ? std::optional(static_cast<Id>(found - paths_.begin()))
                                                 : std::nullopt;
}

std::optional<LinkResolver::Id> LinkResolver::resolve(std::string_view source, std::string_view target,
                                                      std::string_view form) const {
  const bool is_anchored = target.starts_with("./") || target.starts_with("../") || target.starts_with('/');
  std::optional<Id> found;
  if (const auto path = is_anchored || form == extract::k_markdown_link ? relative_path(source, target) : std::nullopt)
    found = find_file(by_path_, key_of(*path), source);
  if (!found && !is_anchored) {
    const std::string key = key_of(target);
    if (contains(key, '/')) found = find_file(by_path_, key, source);
    if (!found) found = find_file(by_suffix_, key, source);
    if (!found) found = nearest(by_alias_, key, source);
    if (!found && key.starts_with("adr-")) found = by_decision_number(key.substr(4), source);
    if (!found && (hidden_names_.contains(key) || hidden_names_.contains(key + ".md"))) found = k_hidden;
  }
  return !found && (form == extract::k_markdown_link || contains(target, '/')) && exists_hidden(source, target)
             ? k_hidden
             : found;
}

/// `key` may omit `.md`. An exact match beats `key` + `.md` only if `key` has an extension.
std::optional<LinkResolver::Id> LinkResolver::find_file(const Table& table, const std::string& key,
                                                        std::string_view source) const {
  const auto exact = nearest(table, key, source);
  if (exact && contains(file_name(key), '.')) return exact;
  const auto note = nearest(table, key + ".md", source);
  return note ? note : exact;
}

std::optional<LinkResolver::Id> LinkResolver::by_decision_number(const std::string& number,
                                                                 std::string_view source) const {
  const auto decision = nearest(decisions_by_number_, number, source);
  return decision ? decision : nearest(others_by_number_, number, source);
}

/// Returns the shallowest match below the source's folder, or else the shallowest match anywhere.
std::optional<LinkResolver::Id> LinkResolver::nearest(const Table& table, const std::string& key,
                                                      std::string_view source) const {
  const auto found = table.find(key);
  if (found == table.end()) return std::nullopt;
  const std::vector<Id>& choices = found->second;
  if (choices.size() == 1) return choices.front();
  // Thousands of files may share a name. Those at one depth are sorted by path, so binary-search each depth.
  const std::string folder = str_cat(parent_path(source), '/');
  const auto path_of = [&](Id id) -> const std::string& { return paths_[id]; };
  for (auto begin = choices.begin(); begin != choices.end();) {
    const ptrdiff_t depth = depth_of(paths_[*begin]);
    const auto end = std::partition_point(begin, choices.end(), [&](Id id) { return depth_of(paths_[id]) == depth; });
    const auto below = std::ranges::lower_bound(begin, end, folder, {}, path_of);
    if (below != end && paths_[*below].starts_with(folder)) return *below;
    begin = end;
  }
  return choices.front();
}

/// Checks the disk, because `paths_` has no folders and nothing inside the folders that the walk skips.
bool LinkResolver::exists_hidden(std::string_view source, std::string_view target) const {
  for (const auto& path : {relative_path(source, target), relative_path("", target)}) {
    if (!path || contains(*path, '\0')) continue;
    if (exists(join_path(root_, *path)) || exists(join_path(root_, *path + ".md"))) return true;
  }
  return false;
}

}  // namespace silica::notes
