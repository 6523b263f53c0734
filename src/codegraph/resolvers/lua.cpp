#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"

namespace silica::codegraph {
namespace {

/// Lua requires a dotted module name, or loads a file by its path.
class LuaResolver final : public ImportResolver {
 public:
  ScopeRules rules() const override { return {.methods_are_top_level = true}; }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    const std::string path =
        request.target.ends_with(".lua") ? std::string(request.target) : dots_to_slashes(request.target);
    return {finder.beside_or_on_search_path(request.importer, path, {"", ".lua", "/init.lua"})};
  }
};

}  // namespace

const ImportResolver& lua_resolver() {
  static constexpr LuaResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
