#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

std::string_view without_last_name(std::string_view dotted) {
  return dotted.substr(0, contains(dotted, '.') ? dotted.rfind('.') : 0);
}

/// PHP can also include a file by its path.
bool names_file(std::string_view target) {
  return contains(target, '/') || target.ends_with(".php");
}

/// Tries ever shorter prefixes of `target` as a top-level name, because the rest may name its members.
Import find_in_namespace(FileList& list, std::string_view target) {
  if (SourceFiles whole = list.in_package(target); !whole.empty()) return {std::move(whole)};
  for (std::string_view path = target; contains(path, '.'); path = without_last_name(path)) {
    const SourceFiles& named = list.files_defining(last_name(path));
    const SourceFiles& in_package = named.size() > 1 ? list.in_package(without_last_name(path)) : named;
    SourceFiles files = named.size() < in_package.size() ? named : in_package;
    std::erase_if(files, [&](const SourceFile* each) {
      return each->package() != without_last_name(path) || each->find_top(last_name(path)) == nullptr;
    });
    if (!files.empty()) return {std::move(files), std::string(last_name(target))};
  }
  return {};
}

/// Java, Kotlin, Scala, C# and PHP import a namespace or a name declared in one, whichever files declare it.
class NamespacesResolver final : public ImportResolver {
 public:
  ScopeRules rules() const override { return {.imports_are_transitive = false, .allows_qualified_paths = true}; }

  bool opens_module(const SourceFile& importer, const EdgeView& edge) const override {
    return is_wildcard(edge) || importer.language()->name == "csharp" || edge.target.ends_with(".php");
  }

  bool is_absolute(std::string_view target) const override { return !names_file(target); }

  bool in_same_scope(const SourceFile& a, const SourceFile& b) const override {
    return a.package() == b.package() && (!a.package().empty() || parent_path(a.path()) == parent_path(b.path()));
  }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    if (!names_file(request.target)) return find_in_namespace(finder.files(), request.target);
    return {finder.beside_or_on_search_path(request.importer, literal_tail(request.target), {""})};
  }

  std::string_view module_name(std::string_view target) const override { return last_name(target); }

  std::string package_name(std::string_view target) const override {
    return target.ends_with(".php") ? "" : first_names(target, '.', 2);
  }

  void add_import_names(const SourceFile& file, std::vector<std::string>& names) const override {
    add_top_level_names(file, names);
  }
};

}  // namespace

const ImportResolver& namespaces_resolver() {
  static constexpr NamespacesResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
