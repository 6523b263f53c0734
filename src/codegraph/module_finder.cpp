#include "codegraph/module_finder.hpp"

#include <algorithm>

#include "code/lexer.hpp"
#include "util/memoize.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

SourceFiles ModuleFinder::relative_to_folder(std::string_view folder, std::string_view path, Endings endings) const {
  const auto base = normalize_path(join_path(folder, path));
  if (!base) return {};
  for (const std::string_view ending : endings) {
    if (const SourceFile* found =
            files_.find(str_cat(*base, base->empty() && ending.starts_with('/') ? ending.substr(1) : ending)))
      return {found};
  }
  return {};
}

SourceFiles ModuleFinder::nearest(const SourceFile& importer, std::string_view path, Endings endings, RootTest is_root,
                                  RootTest is_ancestor_root) {
  const auto closeness = [&](const SourceFile* file) {
    const std::string_view own = importer.path();
    return std::pair(std::ranges::count(own.substr(0, common_prefix_length(file->path(), own)), '/'),
                     ~file->path().size());
  };
  for (const std::string_view ending : endings) {
    const std::string suffix = str_cat(path, ending);
    if (files_.ending_in(suffix).empty()) continue;
    SourceFiles found;
    for (std::string_view folder = importer.path(); !folder.empty();) {
      folder = parent_path(folder);
      const std::string root = folder.empty() ? "" : str_cat(folder, '/');
      const SourceFile* direct = is_ancestor_root != nullptr ? files_.find(root + suffix) : nullptr;
      if (direct != nullptr && direct != &importer && is_ancestor_root(files_, root)) found.push_back(direct);
      const SourceFiles& below = ending_below(suffix, folder, is_root);
      const auto other = std::ranges::find_if(below, [&](const SourceFile* each) { return each != &importer; });
      if (other != below.end()) found.push_back(*other);
    }
    if (!found.empty()) return {std::ranges::max(found, {}, closeness)};
  }
  return {};
}

SourceFiles ModuleFinder::on_search_path(const SourceFile& importer, std::string_view path, Endings endings,
                                         RootTest is_root) {
  SourceFiles found = relative_to_folder("", path, endings);
  if (!found.empty() && found.front() != &importer) return found;
  return nearest(importer, normalize_path(path).value_or(""), endings, is_root);
}

SourceFiles ModuleFinder::beside_or_on_search_path(const SourceFile& importer, std::string_view path, Endings endings) {
  SourceFiles found = relative_to_folder(parent_path(importer.path()), path, endings);
  if (found.empty()) return on_search_path(importer, path, endings);
  if (found.front() != &importer) return found;
  // A file that seems to import itself means another file of the same name.
  return nearest(importer, normalize_path(path).value_or(""), endings);
}

const SourceFiles& ModuleFinder::ending_below(std::string_view suffix, std::string_view folder, RootTest is_root) {
  return memoize(ending_below_[is_root], {std::string(suffix), std::string(folder)}, [&] {
    const SourceFiles& all = files_.ending_in(suffix);
    const std::string prefix = folder.empty() ? "" : str_cat(folder, '/');
    SourceFiles found;
    for (auto each = std::ranges::lower_bound(all, prefix, {}, &SourceFile::path);
         each != all.end() && (*each)->path().starts_with(prefix); ++each) {
      const std::string_view path = (*each)->path();
      if (is_root(files_, path.substr(0, path.size() - suffix.size()))) found.push_back(*each);
    }
    std::ranges::stable_sort(found, {}, [](const SourceFile* file) { return file->path().size(); });
    return found;
  });
}

const ModuleFinder::Projects& ModuleFinder::projects(std::string_view manifest,
                                                     std::string (*name_in)(std::string_view)) {
  return memoize(projects_, std::string(manifest), [&] {
    Projects found;
    for (const SourceFile* file : files_.ending_in(manifest)) {
      if (const auto text = files_.text_of(*file)) found.emplace(name_in(*text), parent_path(file->path()));
    }
    return found;
  });
}

const ModuleFinder::Names& ModuleFinder::bound_in(const SourceFile& file,
                                                  std::string_view (*name_of)(const SourceFile&, const EdgeView&)) {
  return memoize(bound_in_, &file, [&] {
    Names names;
    for (const EdgeView& edge : file.edges()) {
      if (edge.kind == EdgeKind::import) names.insert(name_of(file, edge));
    }
    return names;
  });
}

const Json& ModuleFinder::json_file(std::string_view path) {
  return memoize(json_files_, std::string(path), [&] {
    const SourceFile* file = files_.find(path);
    const std::string text = file != nullptr ? files_.text_of(*file).value_or("") : "";
    // JavaScript's tokens leave the comments out.
    std::string strict;
    for (const code::Token& token : code::lex(code::syntax_of(*code::language_named("javascript")), text)) {
      if (strict.ends_with(',') && has_word("} ]", token.range.of(text))) strict.pop_back();
      strict += token.range.of(text);
    }
    Json json = parse_json(strict);
    return json.is_object() ? json : Json();
  });
}

}  // namespace silica::codegraph
