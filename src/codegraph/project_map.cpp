#include "codegraph/project_map.hpp"

#include <cmath>
#include <set>

#include "codegraph/most_used.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/builtin_skips.hpp"

namespace silica::codegraph {

namespace {

struct MapFile {
  std::string_view path;
  enum class Use : uint8_t { source, test, document, other } use;
  uint64_t size;
};
using MapFiles = std::vector<const MapFile*>;

/// The files under one path, without those that another row of the map has.
struct MapRow {
  std::string_view folder;
  MapFiles files;
  bool is_split = false;  ///< Its larger subfolders have rows of their own.

  /// Source counts by its size, and all else far less.
  double weight() const {
    double sum = 0;
    for (const MapFile* file : files)
      sum += file->use == MapFile::Use::source ? std::min(static_cast<double>(file->size), 1e5) : 50;
    return sum;
  }
  size_t count(MapFile::Use use) const { return std::ranges::count(files, use, &MapFile::use); }
};

MapFile::Use use_of(std::string_view path, const index::FileRecord& file) {
  if (file.kind == index::ContentKind::prose) {
    const bool is_data = std::ranges::any_of(split(parent_path(path), '/'), [](std::string_view folder) {
      return has_word("test tests testdata fixtures requirements", folder);
    });
    return is_data && extension_of(path) == "txt" ? MapFile::Use::other : MapFile::Use::document;
  }
  if (code::language_of(path) == nullptr) return MapFile::Use::other;
  if (file.role == index::FileRole::test) return MapFile::Use::test;
  return file.role == index::FileRole::source ? MapFile::Use::source : MapFile::Use::other;
}

/// Returns the deepest folder that holds all the files.
std::string_view folder_holding(const MapFiles& files) {
  std::string_view folder = parent_path(files.front()->path);
  for (const MapFile* file : files) {
    while (!is_within(file->path, folder)) folder = parent_path(folder);
  }
  return folder;
}

std::vector<MapRow> subfolders_of(const MapRow& row) {
  std::map<std::string_view, MapFiles> by_name;
  for (const MapFile* file : row.files) {
    const size_t slash = file->path.find('/', row.folder.empty() ? 0 : row.folder.size() + 1);
    if (slash != std::string_view::npos) by_name[file->path.substr(0, slash)].push_back(file);
  }
  std::vector<MapRow> rows;
  rows.reserve(by_name.size());
  for (auto& [name, files] : by_name) rows.push_back({folder_holding(files), std::move(files)});
  return rows;
}

/// Gives the heaviest folder that has no row yet a row of its own, again and again.
std::vector<MapRow> main_folders(MapRow top, size_t most) {
  const bool is_project = top.count(MapFile::Use::source) > 0;
  std::vector<MapRow> rows{std::move(top)};
  std::multimap<double, std::pair<size_t, MapRow>, std::greater<>> waiting;
  const auto offer_subfolders = [&](size_t parent) {
    // In a project, only source is worth a closer look. In a folder of documents, everything is.
    if (parent != 0 && is_project && rows[parent].count(MapFile::Use::source) == 0) return;
    for (MapRow& below : subfolders_of(rows[parent])) {
      if (parent != 0 && is_project && below.count(MapFile::Use::source) == 0) continue;
      // A folder at the top says more about a project than one of the same size further down.
      const double weight = below.weight() * (parent == 0 ? 20 : 1);
      waiting.emplace(weight, std::pair(parent, std::move(below)));
    }
  };
  for (offer_subfolders(0); !waiting.empty() && rows.size() < most; offer_subfolders(rows.size() - 1)) {
    auto [parent, row] = std::move(waiting.extract(waiting.begin()).mapped());
    std::erase_if(rows[parent].files,
                  [folder = row.folder](const MapFile* file) { return is_within(file->path, folder); });
    rows[parent].is_split = true;
    rows.push_back(std::move(row));
  }
  std::erase_if(rows, [](const MapRow& row) { return row.files.empty(); });
  std::ranges::sort(rows, {}, &MapRow::folder);
  return rows;
}

/// Returns the commonest keys, as in `12 py, 3 md`.
std::string commonest(const MapFiles& files, size_t most, const auto& key_of) {
  std::map<std::string, size_t> counts;
  for (const MapFile* file : files) ++counts[key_of(*file)];
  std::vector<std::pair<std::string, size_t>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::string, size_t>::second);
  std::vector<std::string> parts;
  for (const auto& [key, count] : ranked) {
    if (parts.size() < most && (parts.empty() || 20 * count >= files.size())) parts.push_back(str_cat(count, ' ', key));
  }
  return join(parts, ", ");
}

std::string type_of(const MapFile& file) {
  const std::string extension = extension_of(file.path);
  return extension.empty() ? "other" : shorten(extension, 12);
}

std::string paths_line(std::string_view label, MapFiles files, const auto& is_wanted) {
  constexpr size_t k_most = 4;
  std::erase_if(files, std::not_fn(is_wanted));
  std::ranges::stable_sort(files, {}, [](const MapFile* file) { return std::ranges::count(file->path, '/'); });
  std::string line;
  for (size_t i = 0; i < std::min(files.size(), k_most); ++i) line += str_cat(' ', shorten(files[i]->path, 100));
  return files.empty()
             ? ""
             : str_cat(label, ':', line, files.size() > k_most ? str_cat(" +", files.size() - k_most) : "", '\n');
}

/// Says which folders hold the files of one use.
std::string places_line(std::string_view label, MapFiles files, MapFile::Use use, std::string_view top) {
  std::erase_if(files, [&](const MapFile* file) { return file->use != use; });
  std::vector<MapRow> rows = subfolders_of({top, files});
  size_t at_top = files.size();
  for (const MapRow& row : rows) at_top -= row.files.size();
  std::ranges::stable_sort(rows, std::greater(), [](const MapRow& row) { return row.files.size(); });
  std::vector<std::string> parts;
  for (size_t i = 0; i < std::min<size_t>(rows.size(), 3); ++i)
    parts.push_back(str_cat(rows[i].files.size(), " in ", shorten(rows[i].folder, 100), '/'));
  if (at_top > 0) parts.push_back(str_cat(at_top, " at the top"));
  return parts.empty() ? "" : str_cat(label, ": ", join(parts, ", "), '\n');
}

std::string overview(Codebase& code, const MapFiles& files, std::string_view top) {
  std::set<std::string_view> with_main;
  for (const SourceFile* file : code.files_defining("main")) {
    if (file->find_top("main") != nullptr || std::ranges::any_of(file->symbols(), [](const Section& each) {
          return each.title.ends_with(".main") || each.title.ends_with(".Main");
        }))
      with_main.insert(file->path());
  }
  // Python's outermost packages are entered through their `__init__.py`.
  const auto opens_package = [&](std::string_view path) {
    const std::string_view above = parent_path(parent_path(path));
    return file_name(path) == "__init__.py" && code.find(join_path(above, "__init__.py")) == nullptr;
  };
  const auto is_entry = [&](const MapFile* file) {
    const bool is_shallow = std::ranges::count(relative_to(file->path, top), '/') <= 2;
    return file->use == MapFile::Use::source &&
           (with_main.contains(file->path) || has_word("main __main__ Program manage", file_stem(file->path)) ||
            (is_shallow && (has_word("index lib cli app server", file_stem(file->path)) || opens_package(file->path))));
  };
  const auto is_manifest = [](const MapFile* file) {
    return workspace::is_project_manifest(file_name(file->path)) ||
           has_word("csproj gemspec cabal", extension_of(file->path));
  };
  const auto is_introduction = [&](const MapFile* file) {
    return parent_path(file->path) == top && file->use == MapFile::Use::document &&
           has_word("readme contributing architecture agents", ascii_lower(file_stem(file->path)));
  };
  const auto is_ci = [](const MapFile* file) {
    return contains(file->path, ".github/workflows/") || file->path.starts_with(".circleci/") ||
           file->path == ".gitlab-ci.yml";
  };
  return str_cat(count_of(files.size(), "file"), ": ", commonest(files, 5, type_of), '\n',
                 paths_line("Read first", files, is_introduction), paths_line("Manifests", files, is_manifest),
                 paths_line("Entry points", files, is_entry), paths_line("CI", files, is_ci),
                 places_line("Tests", files, MapFile::Use::test, top),
                 places_line("Docs", files, MapFile::Use::document, top));
}

/// The largest files are weighed first, since a huge folder has too many for all to be.
std::string symbols_of(SymbolGraph& graph, MapFiles files, size_t room) {
  constexpr size_t k_most_files = 150;
  constexpr size_t k_shortest_name = 9;
  std::erase_if(files, [](const MapFile* file) { return file->use != MapFile::Use::source; });
  std::ranges::stable_sort(files, std::greater(), &MapFile::size);
  SourceFiles sources;
  for (size_t i = 0; i < std::min(files.size(), k_most_files); ++i) {
    if (const SourceFile* source = graph.resolver().code().find(files[i]->path)) sources.push_back(source);
  }
  std::string names;
  for (const Symbol symbol : most_used_symbols(graph, sources, std::min<size_t>(room / k_shortest_name, 14))) {
    const std::string name = str_cat(names.empty() ? ": " : " ", symbol.section->name());
    if (names.size() + name.size() <= room) names += name;
  }
  return names;
}

}  // namespace

std::string project_map(Codebase& code, const index::Snapshot& snapshot, std::string_view folder, size_t budget) {
  constexpr size_t k_room_per_row = 100;
  std::vector<MapFile> all;
  snapshot.for_each_file([&](index::FileRef ref) {
    const index::FileRecord file = snapshot.file(ref);
    const std::string_view path = snapshot.path(ref);
    if (file.status == FileStatus::indexed && is_within(path, folder))
      all.push_back({path, use_of(path, file), file.file_stat.size});
  });
  if (all.empty()) return std::string(first_characters("No indexed files.\n", budget));
  std::ranges::sort(all, {}, &MapFile::path);
  MapRow top{folder};
  for (const MapFile& file : all) top.files.push_back(&file);
  std::string text = overview(code, top.files, folder);

  const size_t room = budget - std::min(budget, character_count(text));
  const std::vector<MapRow> rows = main_folders(std::move(top), std::clamp<size_t>(room / k_room_per_row, 1, 400));
  std::vector<std::string> labels;
  size_t left = room;
  double all_shares = 0;
  for (const MapRow& row : rows) {
    labels.push_back(str_cat(row.folder.empty() ? "." : row.folder, row.is_split ? "/ (rest) " : "/ ",
                             commonest(row.files, 2, type_of)));
    left -= std::min(left, character_count(labels.back()) + 1);
    all_shares += row.count(MapFile::Use::source) > 0 ? std::sqrt(row.weight()) : 0;
  }
  NameResolver resolver(code);
  SymbolGraph graph(resolver);
  for (size_t i = 0; i < rows.size(); ++i) {
    const double share = rows[i].count(MapFile::Use::source) > 0 ? std::sqrt(rows[i].weight()) / all_shares : 0;
    text += str_cat(
        labels[i],
        share > 0 ? symbols_of(graph, rows[i].files, static_cast<size_t>(share * static_cast<double>(left))) : "",
        '\n');
  }
  const std::string_view kept = first_characters(text, budget);
  return std::string(contains(kept, '\n') ? kept.substr(0, kept.rfind('\n') + 1) : kept);
}

}  // namespace silica::codegraph
