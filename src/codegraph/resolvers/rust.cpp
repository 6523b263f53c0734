#include <span>

#include "codegraph/resolvers/cargo_manifest.hpp"
#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

/// Returns the folder in which a path starts, and removes the leading names that selected that folder.
std::optional<std::string> take_rust_start(ModuleFinder& finder, const SourceFile& importer,
                                           std::vector<std::string_view>& names) {
  const bool owns_folder = has_word("mod lib main", file_stem(importer.path()));
  std::string own(owns_folder ? parent_path(importer.path()) : without_extension(importer.path()));
  if (names.front() == "crate") {
    names.erase(names.begin());
    for (std::string_view folder = parent_path(importer.path());; folder = parent_path(folder)) {
      if (!finder.relative_to_folder(folder, "", {"/lib.rs", "/main.rs"}).empty() || folder.empty())
        return std::string(folder);
    }
  }
  const size_t all = names.size();
  for (; !names.empty() && has_word("self super", names.front()); names.erase(names.begin())) {
    if (names.front() == "super") own = parent_path(own);
  }
  if (names.size() < all || !finder.relative_to_folder(own, names.front(), {".rs", "/mod.rs"}).empty()) return own;
  const ModuleFinder::Projects& crates = finder.projects("Cargo.toml", crate_name);
  const auto crate = crates.lower_bound(names.front());
  if (names.front().empty() || crate == crates.end() || crate->first != names.front()) return std::nullopt;
  names.erase(names.begin());
  return join_path(crate->second, "src");
}

/// Rust imports a path that starts at a crate or at the current module. The target has dots in place of `::`.
class RustResolver final : public ImportResolver {
 public:
  ScopeRules rules() const override { return {.allows_qualified_paths = true}; }

  bool opens_module(const SourceFile& /*importer*/, const EdgeView& edge) const override { return is_wildcard(edge); }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    std::vector<std::string_view> names = split(request.target, '.');
    const auto start = names.empty() ? std::nullopt : take_rust_start(finder, request.importer, names);
    if (!start) return {};
    // The longest prefix that names a file is the module, and the next name is its member.
    for (size_t used = names.size() + 1; used-- > 0;) {
      const SourceFiles found = finder.relative_to_folder(*start, join(std::span(names).first(used), "/"),
                                                          {".rs", "/mod.rs", "/lib.rs", "/main.rs"});
      if (!found.empty()) return {found, used < names.size() ? std::string(names[used]) : ""};
    }
    return {};
  }

  std::string_view module_name(std::string_view target) const override { return last_name(target); }

  std::string package_name(std::string_view target) const override {
    const std::string name = first_names(target, '.', 1);
    // A capitalized name is an enum whose variants are imported, not a crate.
    const bool is_type_name = !name.empty() && is_upper(name[0]);
    return is_type_name || has_word("std core alloc crate self super", name) ? "" : name;
  }

  void add_import_names(const SourceFile& file, std::vector<std::string>& names) const override {
    names.insert(names.end(), {"super", "crate"});
    if (file_stem(file.path()) == "lib") add_top_level_names(file, names);
  }
};

}  // namespace

const ImportResolver& rust_resolver() {
  static constexpr RustResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
