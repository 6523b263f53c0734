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

/// Returns the `1234` of a note named `1234-…`, or an empty string.
std::string decision_number(std::string_view path) {
  const std::string_view name = file_name(path);
  return std::string(name.size() > 4 && name[4] == '-' && is_note_path(name) ? name.substr(0, 4) : "");
}

bool is_anchored(std::string_view target) {
  return target.starts_with("./") || target.starts_with("../") || target.starts_with('/');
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

std::string target_key(std::string_view target) {
  return key_of(is_note_path(target) ? without_extension(target) : target);
}

std::vector<EdgeView> stored_edges(const index::Snapshot& snapshot, index::FileRef ref) {
  const index::FileRecord file = snapshot.file(ref);
  if (file.status != FileStatus::indexed) return {};
  ByteReader stored = snapshot.segments[ref.segment]->structure_view(file).edges;
  return take_edges(stored);
}

std::vector<LinkResolver::Id> LinkResolver::update(const workspace::Folders& folders) {
  std::vector<Id> changed;
  auto earlier = std::exchange(folders_, {});
  for (const auto& folder : folders) {
    auto known = earlier.extract(folder->path);
    if (!known) {
      update_folder({}, folder->entries, changed);
      folders_[folder->path] = folder;
      continue;
    }
    if (known.mapped() != folder) update_folder(known.mapped()->entries, folder->entries, changed);
    known.mapped() = folder;
    folders_.insert(std::move(known));
  }
  for (const auto& [path, folder] : earlier) update_folder(folder->entries, {}, changed);
  return changed;
}

/// Both lists are sorted by path.
void LinkResolver::update_folder(std::span<const workspace::WalkEntry> before,
                                 std::span<const workspace::WalkEntry> after, std::vector<Id>& changed) {
  while (!before.empty() || !after.empty()) {
    const int order = before.empty() ? 1 : after.empty() ? -1 : before[0].path.compare(after[0].path);
    const bool is_same = order == 0 && before[0].reason == after[0].reason;
    if (order <= 0 && !is_same) update_entry(before[0], false, changed);
    if (order >= 0 && !is_same) update_entry(after[0], true, changed);
    before = before.subspan(order <= 0 ? 1 : 0);
    after = after.subspan(order >= 0 ? 1 : 0);
  }
}

void LinkResolver::update_entry(const workspace::WalkEntry& entry, bool comes, std::vector<Id>& changed) {
  if (entry.is_folder) return;
  const std::string key = key_of(entry.path);
  if (!entry.reason.empty()) {
    const std::string name(file_name(key));
    comes ? hidden_names_.insert(name) : hidden_names_.erase(hidden_names_.find(name));
    return;
  }
  if (!ids_.contains(entry.path)) {
    const File& added = files_.emplace_back(File{entry.path, std::ranges::count(entry.path, '/')});
    ids_[added.path] = static_cast<Id>(files_.size() - 1);
  }
  const Id id = changed.emplace_back(ids_[entry.path]);
  files_[id].exists = comes;
  list(by_path_, key, id, comes);
  list(by_suffix_, key, id, comes);
  for (size_t slash = key.find('/'); slash != std::string::npos; slash = key.find('/', slash + 1))
    list(by_suffix_, key.substr(slash + 1), id, comes);
  if (const std::string number = decision_number(key); !number.empty())
    list(contains(split(parent_path(key), '/'), "adr") ? decisions_by_number_ : others_by_number_, number, id, comes);
}

void LinkResolver::list(Table& table, const std::string& key, Id id, bool comes) {
  std::vector<Id>& ids = table[key];
  const auto rank_of = [&](Id each) { return std::tie(files_[each].depth, files_[each].path); };
  const auto place = std::ranges::lower_bound(ids, rank_of(id), std::less(), rank_of);
  comes ? ids.insert(place, id) : ids.erase(place);
  if (ids.empty()) table.erase(key);
}

std::vector<std::string> LinkResolver::set_aliases(Id id, const std::vector<EdgeView>& edges) {
  std::vector<std::string> aliases;
  for (const EdgeView& edge : edges) {
    if (edge.kind == EdgeKind::alias) aliases.push_back(key_of(edge.target));
  }
  if (aliases == files_[id].aliases) return {};
  std::vector<std::string> changed = std::exchange(files_[id].aliases, aliases);
  for (const std::string& alias : changed) list(by_alias_, alias, id, false);
  for (const std::string& alias : aliases) list(by_alias_, changed.emplace_back(alias), id, true);
  return changed;
}

std::optional<LinkResolver::Id> LinkResolver::id_of(std::string_view path) const {
  const auto found = ids_.find(path);
  return found != ids_.end() && exists(found->second) ? std::optional(found->second) : std::nullopt;
}

std::string LinkResolver::name_key(std::string_view target) {
  std::string key = key_of(file_name(without_final_slashes(target)));
  while (key.ends_with(".md")) key.resize(key.size() - 3);
  return key;
}

std::vector<std::string> LinkResolver::names_of(Id id) const {
  const std::string number = decision_number(path(id));
  std::vector<std::string> names = files_[id].aliases;
  names.push_back(path(id));
  if (!number.empty()) names.push_back("adr-" + number);
  return names;
}

std::optional<LinkResolver::Id> LinkResolver::resolve(std::string_view source, std::string_view target,
                                                      std::string_view form) const {
  std::optional<Id> found;
  if (const auto path =
          is_anchored(target) || form == extract::k_markdown_link ? relative_path(source, target) : std::nullopt)
    found = find_file(by_path_, key_of(*path), source);
  if (found || is_anchored(target)) return found;
  const std::string key = key_of(target);
  if (contains(key, '/') || form == extract::k_canvas_card) found = find_file(by_path_, key, source);
  if (!found) found = find_file(by_suffix_, key, source);
  if (!found) found = nearest(by_alias_, key, source);
  if (!found && key.starts_with("adr-")) found = by_decision_number(key.substr(4), source);
  return found;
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
  const auto path_of = [&](Id id) -> const std::string& { return path(id); };
  for (auto begin = choices.begin(); begin != choices.end();) {
    const ptrdiff_t depth = files_[*begin].depth;
    const auto end = std::partition_point(begin, choices.end(), [&](Id id) { return files_[id].depth == depth; });
    const auto below = std::ranges::lower_bound(begin, end, folder, {}, path_of);
    if (below != end && path(*below).starts_with(folder)) return *below;
    begin = end;
  }
  return choices.front();
}

bool LinkResolver::leads_to_hidden(std::string_view source, std::string_view target, std::string_view form) const {
  if (const std::string key = hidden_names_.empty() ? "" : key_of(target);
      !key.empty() && (hidden_names_.contains(key) || hidden_names_.contains(key + ".md")))
    return true;
  if (form != extract::k_markdown_link && !contains(target, '/')) return false;
  // The walk lists no folders, and nothing inside those that it skips.
  for (const auto& place : {relative_path(source, target), relative_path("", target)}) {
    if (!place || contains(*place, '\0')) continue;
    if (platform::exists(join_path(root_, *place)) || platform::exists(join_path(root_, *place + ".md"))) return true;
  }
  return false;
}

}  // namespace silica::notes
