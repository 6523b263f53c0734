#include <algorithm>

#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"

namespace silica::codegraph {
namespace {

/// Elixir imports a module by its full name, whichever file defines it.
class ElixirResolver final : public ImportResolver {
 public:
  ScopeRules rules() const override { return {.allows_qualified_paths = true}; }

  bool is_absolute(std::string_view /*target*/) const override { return true; }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    SourceFiles files = finder.files().files_defining(last_name(request.target));
    std::erase_if(files, [&](const SourceFile* each) {
      return std::ranges::find(each->symbols(), request.target, &Section::title) == each->symbols().end();
    });
    return {std::move(files)};
  }

  std::string_view module_name(std::string_view target) const override { return last_name(target); }

  void add_import_names(const SourceFile& file, std::vector<std::string>& names) const override {
    add_top_level_names(file, names);
  }
};

}  // namespace

const ImportResolver& elixir_resolver() {
  static constexpr ElixirResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
