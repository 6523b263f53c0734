#include "codegraph/resolvers/node_manifests.hpp"

#include "codegraph/resolvers/import_syntax.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

namespace {

using Paths = std::vector<std::string>;

void add_path(std::string_view folder, std::string_view path, Paths& paths) {
  if (auto normal = normalize_path(join_path(folder, path))) paths.push_back(*std::move(normal));
}

/// Adds every string of a value, which may be a list of fallbacks or a table of conditions.
void add_targets(const Json& value, std::string_view folder, std::string_view star, Paths& paths) {
  if (value.is_string()) add_path(folder, replace_all(value.get_ref<const std::string&>(), "*", star), paths);
  if (!value.is_structured()) return;
  for (const Json& inner : value) add_targets(inner, folder, star, paths);
}

/// Looks the specifier up in a table whose keys may hold one `*`. The key with the longest start wins.
void add_mapped(const Json& table, std::string_view specifier, std::string_view folder, Paths& paths) {
  if (!table.is_object()) return;
  const Json* best = nullptr;
  std::string_view best_star;
  for (const auto& [key, value] : table.items()) {
    const size_t star = std::min(key.find('*'), key.size());
    const std::string_view end = std::string_view(key).substr(std::min(star + 1, key.size()));
    const bool fits = star == key.size() ? key == specifier
                                         : specifier.size() >= star + end.size() &&
                                               specifier.starts_with(key.substr(0, star)) && specifier.ends_with(end);
    const std::string_view matched = fits ? specifier.substr(star, specifier.size() - star - end.size()) : "";
    if (!fits || (best != nullptr && matched.size() >= best_star.size())) continue;
    best = &value;
    best_star = matched;
  }
  if (best != nullptr) add_targets(*best, folder, best_star, paths);
}

/// Returns the folder of the nearest file of one of these names, and the file.
std::pair<std::string, std::string> nearest_file(ModuleFinder& finder, std::string_view folder, Endings names) {
  for (;; folder = parent_path(folder)) {
    for (const std::string_view name : names) {
      if (std::string path = join_path(folder, name); finder.files().find(path) != nullptr)
        return {std::string(folder), std::move(path)};
    }
    if (folder.empty()) return {};
  }
}

void add_compiler_paths(ModuleFinder& finder, std::string path, std::string_view specifier, Paths& paths) {
  constexpr int k_most_extended = 8;
  const Json* table = nullptr;
  std::optional<std::string> base;
  std::string table_folder;
  for (int depth = 0; depth < k_most_extended && !path.empty(); ++depth) {
    const Json& config = finder.json_file(path);
    const std::string folder(parent_path(path));
    const Json& options = member(config, "compilerOptions");
    if (!base && member(options, "baseUrl").is_string())
      base = normalize_path(join_path(folder, text_member(options, "baseUrl")));
    if (table == nullptr && member(options, "paths").is_object()) {
      table = &member(options, "paths");
      table_folder = folder;
    }
    const Json& extends = member(config, "extends");
    const Json& last = extends.is_array() && !extends.empty() ? extends.back() : extends;
    const std::string parent = last.is_string() ? last.get<std::string>() : "";
    path = parent.starts_with('.')
               ? normalize_path(join_path(folder, parent.ends_with(".json") ? parent : parent + ".json")).value_or("")
               : "";
  }
  if (table != nullptr) add_mapped(*table, specifier, base.value_or(table_folder), paths);
  if (base) add_path(*base, specifier, paths);
}

std::string package_name_in(std::string_view manifest) {
  return text_member(parse_json(manifest), "name");
}

void add_package_paths(ModuleFinder& finder, const std::string& folder, std::string_view subpath, Paths& paths) {
  const Json& manifest = finder.json_file(join_path(folder, "package.json"));
  const Json& exports = member(manifest, "exports");
  Paths named;
  if (exports.is_object() && !exports.empty() && exports.begin().key().starts_with('.')) {
    add_mapped(exports, str_cat('.', subpath), folder, named);
  } else if (subpath.empty()) {
    add_targets(exports, folder, "", named);
  }
  for (const char* key : {"source", "module", "main", "types"}) {
    if (subpath.empty()) add_targets(member(manifest, key), folder, "", named);
  }
  // A manifest mostly names what the build makes, and the source of that lies at the same place under `src`.
  for (const std::string& path : named) {
    std::string_view inside = is_within(path, folder) ? relative_to(path, folder) : "";
    while (contains(inside, '/') && has_word("dist lib build out esm cjs es types", inside.substr(0, inside.find('/'))))
      inside.remove_prefix(inside.find('/') + 1);
    add_path(join_path(folder, "src"), inside.substr(0, inside.find('.')), paths);
    paths.push_back(path);
  }
  add_path(folder, str_cat("src", subpath), paths);
  add_path(folder, str_cat('.', subpath), paths);
}

}  // namespace

std::vector<std::string> configured_paths(ModuleFinder& finder, std::string_view folder, std::string_view specifier) {
  Paths paths;
  add_compiler_paths(finder, nearest_file(finder, folder, {"tsconfig.json", "jsconfig.json"}).second, specifier, paths);
  if (specifier.starts_with('#')) {
    const auto [package, manifest] = nearest_file(finder, folder, {"package.json"});
    add_mapped(member(finder.json_file(manifest), "imports"), specifier, package, paths);
  }
  const std::string name = first_names(specifier, '/', specifier.starts_with('@') ? 2 : 1);
  const ModuleFinder::Projects& packages = finder.projects("package.json", package_name_in);
  for (auto [each, end] = packages.equal_range(name); each != end && !name.empty(); ++each)
    add_package_paths(finder, each->second, specifier.substr(std::min(name.size(), specifier.size())), paths);
  return paths;
}

}  // namespace silica::codegraph
