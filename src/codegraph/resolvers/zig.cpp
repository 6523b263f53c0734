#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

/// Zig imports a file by its relative path, or a package by its name.
class ZigResolver final : public ImportResolver {
 public:
  bool opens_module(const SourceFile& /*importer*/, const EdgeView& edge) const override { return is_wildcard(edge); }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    return {finder.relative_to_folder(request.folder, request.target, {""}), request.member};
  }

  std::string package_name(std::string_view target) const override {
    return target.ends_with(".zig") || has_word("std builtin root", target) ? "" : std::string(target);
  }
};

}  // namespace

const ImportResolver& zig_resolver() {
  static constexpr ZigResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
