#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

/// Returns the folder under `Sources/` or `Tests/`, which is one Swift module.
std::string_view swift_module(std::string_view path) {
  for (const std::string_view top : {"Sources/", "Tests/"}) {
    if (const size_t at = path.find(top); at != std::string_view::npos)
      return path.substr(0, path.find('/', at + top.size()));
  }
  return contains(path, '/') ? path.substr(0, path.find('/')) : "";
}

/// Swift imports a whole module, which the package manager keeps in `Sources/<module>`.
class SwiftResolver final : public ImportResolver {
 public:
  ScopeRules rules() const override { return {.imports_are_transitive = false}; }

  bool is_absolute(std::string_view /*target*/) const override { return true; }

  bool in_same_scope(const SourceFile& a, const SourceFile& b) const override {
    return swift_module(a.path()) == swift_module(b.path());
  }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    return {finder.files().in_folder(join_path("Sources", request.target))};
  }

  void add_import_names(const SourceFile& file, std::vector<std::string>& names) const override {
    add_folder_name(file, names);
  }
};

}  // namespace

const ImportResolver& swift_resolver() {
  static constexpr SwiftResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
