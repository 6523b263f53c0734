#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"

namespace silica::codegraph {
namespace {

/// Ruby, Bash and Julia load a file by its path.
class FileResolver final : public ImportResolver {
 public:
  ScopeRules rules() const override { return {.qualifier_may_be_namespace = true}; }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    return {
        finder.beside_or_on_search_path(request.importer, literal_tail(request.target), {"", ".rb", ".bash", ".jl"})};
  }

  std::string package_name(std::string_view target) const override { return first_names(target, '/', 1); }
};

}  // namespace

const ImportResolver& file_resolver() {
  static constexpr FileResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
