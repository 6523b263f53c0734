#include "code/names.hpp"
#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

/// Returns the path on the `module` line of a go.mod.
std::string go_module(std::string_view manifest) {
  constexpr std::string_view k_key = "module";
  for (const std::string_view line : split(manifest, '\n')) {
    const std::string_view code = trim(line.substr(0, line.find("//")));
    if (code.size() > k_key.size() && code.starts_with(k_key) && is_space(code[k_key.size()]))
      return std::string(code::unquoted(trim(code.substr(k_key.size()))));
  }
  return {};
}

/// Go imports a package, which is a folder below the module that a go.mod declares.
class GoResolver final : public ImportResolver {
 public:
  ScopeRules rules() const override { return {.imports_are_transitive = false, .methods_need_receiver = true}; }

  bool opens_module(const SourceFile& /*importer*/, const EdgeView& edge) const override { return edge.alias == "."; }

  bool is_absolute(std::string_view /*target*/) const override { return true; }

  bool in_same_scope(const SourceFile& a, const SourceFile& b) const override {
    return parent_path(a.path()) == parent_path(b.path()) && a.package() == b.package();
  }

  /// A package's name can differ from its folder's name.
  std::optional<std::string_view> declared_name(const LazyFiles& module) const override {
    for (const SourceFile* file : module()) {
      if (file->package() != "main") return file->package();
    }
    return std::nullopt;
  }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    const ModuleFinder::Projects& modules = finder.projects("go.mod", go_module);
    for (std::string_view module = request.target; !module.empty() && module != "/"; module = parent_path(module)) {
      for (auto each = modules.lower_bound(module); each != modules.end() && each->first == module; ++each) {
        SourceFiles files = finder.files().in_folder(join_path(each->second, relative_to(request.target, module)));
        std::erase_if(files, [](const SourceFile* file) {
          return !file->path().ends_with(".go") || file->path().ends_with("_test.go");
        });
        if (!files.empty()) return {std::move(files)};
      }
    }
    return {};
  }

  /// A final major version, as in `chi/v5`, is not part of the name.
  std::string_view module_name(std::string_view target) const override {
    const std::string_view name = file_name(target);
    return name.size() > 1 && name[0] == 'v' && is_digit(name[1]) ? file_name(parent_path(target)) : name;
  }

  /// Only paths outside the standard library start with a host name.
  std::string package_name(std::string_view target) const override {
    return contains(first_names(target, '/', 1), '.') ? first_names(target, '/', 3) : "";
  }

  void add_import_names(const SourceFile& file, std::vector<std::string>& names) const override {
    add_folder_name(file, names);
  }
};

}  // namespace

const ImportResolver& go_resolver() {
  static constexpr GoResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
