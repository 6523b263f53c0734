#include "codegraph/resolvers/table.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

bool is_include_root(FileList& /*files*/, std::string_view root) {
  return root.ends_with("include/");
}

/// C and C++ include a header by its path. The target keeps its angle brackets, but not its quotes.
class HeaderResolver final : public ImportResolver {
 public:
  ScopeRules rules() const override { return {.has_headers = true, .qualifier_may_be_namespace = true}; }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    if (!request.target.starts_with('<'))
      return {finder.beside_or_on_search_path(request.importer, request.target, {""})};
    const std::string_view path = request.target.substr(1, request.target.size() - 2);
    // A bare name must be in an include folder, so that `<string.h>` does not match a test's `compat/string.h`.
    return {finder.on_search_path(request.importer, path, {""},
                                  contains(path, '/') ? ModuleFinder::any_root : is_include_root)};
  }

  std::string package_name(std::string_view target) const override {
    return target.starts_with('<') ? std::string(target) : "";
  }
};

}  // namespace

const ImportResolver& header_resolver() {
  static constexpr HeaderResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
