#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codegraph/module_finder.hpp"

namespace silica::codegraph {

/// An Import is what an import statement makes visible.
struct Import {
  SourceFiles files;   ///< The list is empty if the module is outside the root.
  std::string member;  ///< The member is empty if the module itself is imported.
};

/// These rules tell name resolution and the search for callers how a style's languages scope their names.
struct ScopeRules {
  /// The names that a file imports without a prefix are visible to its importers too, as with C headers.
  bool imports_are_transitive = true;
  /// Code can use a fully qualified name without importing it.
  bool allows_qualified_paths = false;
  /// A header declares a function that another file defines.
  bool has_headers = false;
  /// The qualifier of a call may be a namespace, which corresponds to no file.
  bool qualifier_may_be_namespace = false;
  /// A call without a receiver never calls a method.
  bool methods_need_receiver = false;
  /// What parses as a method is a module's function, because the language has no types.
  bool methods_are_top_level = false;
};

/// An ImportResolver holds the rules of one code::ImportStyle. Each style has a file in resolvers/ and a row in
/// resolvers/table.cpp. Resolvers are stateless constants, shared by all threads.
class ImportResolver {
 public:
  /// Finds the files that an import edge of `importer` refers to.
  Import resolve(ModuleFinder& finder, const SourceFile& importer, const EdgeView& edge) const;
  /// Returns the name that the import binds in its file, or an empty name if it binds none.
  std::string_view local_name(const EdgeView& edge) const;
  /// Names the third-party package of an unresolved import. The name is empty for the standard library and for paths.
  std::string external_name(const EdgeView& edge) const;
  /// Returns the names by which other files' imports can mention `file`.
  std::vector<std::string> import_names(const SourceFile& file) const;

  virtual ScopeRules rules() const { return {}; }
  /// Tells whether the import makes all names of its module visible without a prefix.
  virtual bool opens_module(const SourceFile& /*importer*/, const EdgeView& edge) const { return edge.alias.empty(); }
  /// Tells whether `target` resolves alike from every file, so that importers can share one result.
  virtual bool is_absolute(std::string_view /*target*/) const { return false; }
  /// Tells whether two files of this style see each other's top-level names without an import.
  virtual bool in_same_scope(const SourceFile& /*a*/, const SourceFile& /*b*/) const { return false; }

  using LazyFiles = std::function<const SourceFiles&()>;
  /// Returns the name under which a module is imported, if the module declares that name itself. Its files are resolved
  /// on demand, because most styles do not need them.
  virtual std::optional<std::string_view> declared_name(const LazyFiles& /*module*/) const { return std::nullopt; }

 protected:
  struct Request {
    const SourceFile& importer;
    std::string_view folder;  ///< The importer is in this folder.
    std::string_view target;  ///< A final `.*` has been removed.
    std::string member;       ///< The member is empty for a wildcard or a whole module.
  };

  ~ImportResolver() = default;

  virtual Import find_module(ModuleFinder& finder, const Request& request) const = 0;
  /// Returns the name that importing the whole module binds, if there is no alias.
  virtual std::string_view module_name(std::string_view /*target*/) const { return {}; }
  /// Implements `external_name` for a target that is not relative and has no variable.
  virtual std::string package_name(std::string_view target) const;
  /// Adds the style's own names to those that `import_names` returns for every style.
  virtual void add_import_names(const SourceFile& /*file*/, std::vector<std::string>& /*names*/) const {}
};

/// Returns the resolver for the file's language. The file must have a language.
const ImportResolver& resolver_for(const SourceFile& file);

/// Tells whether both files were parsed and can import each other, as Java and Kotlin files can.
bool share_resolver(const SourceFile& a, const SourceFile& b);
/// Tells whether each file sees the other's top-level names without an import.
bool share_scope(const SourceFile& a, const SourceFile& b);

}  // namespace silica::codegraph
