#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"

namespace silica::codegraph {
namespace {

/// Haskell keeps the module `A.B` in `A/B.hs`, below any source folder.
class HaskellResolver final : public ImportResolver {
 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    return {finder.nearest(request.importer, dots_to_slashes(request.target), {".hs"})};
  }

  std::string_view module_name(std::string_view target) const override { return target; }

  std::string package_name(std::string_view target) const override { return std::string(target); }
};

}  // namespace

const ImportResolver& haskell_resolver() {
  static constexpr HaskellResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
