#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <tuple>

#include "codegraph/codebase.hpp"
#include "codegraph/import_resolver.hpp"

namespace silica::codegraph {

/// Follows names through imports and re-exports, and caches the results.
class NameResolver {
 public:
  explicit NameResolver(Codebase& code) : code_(code), finder_(code) {}

  Codebase& code() const { return code_; }
  const Import& resolve(const SourceFile& file, const EdgeView& edge);

  /// The span covers a whole list that this object owns. Thousands of importers may share a list, so it is never
  /// copied.
  using Files = std::span<const SourceFile* const>;

  struct Binding {
    Files files;               ///< These files declare the name, or are the module that it names.
    std::string name;          ///< This is the declared name, which is empty for a module.
    bool is_external = false;  ///< An import from outside the root binds the name.
  };

  /// Resolves an unqualified name through the file's own symbols and its imports.
  const Binding& binding_of(const SourceFile& file, std::string_view name);
  /// Resolves a name through the imports that stand inside the function.
  Binding binding_in(const SourceFile& file, const Section& function, std::string_view name);
  /// Resolves `qualifier.name`, where the qualifier names a module.
  Binding binding_of(const SourceFile& file, std::string_view qualifier, std::string_view name);

 private:
  /// The table lists a file's imports in source order.
  struct ImportTable {
    std::multimap<std::string_view, const EdgeView*> by_name;
    std::vector<const EdgeView*> opening;  ///< These imports make all names of a module visible.
  };

  const ImportTable& imports_of(const SourceFile& file);
  std::string_view bound_name(const SourceFile& file, const EdgeView& edge);
  /// The test is given the function around each import, or null.
  Binding imported(const SourceFile& file, std::string_view name,
                   const std::function<bool(const Section*)>& is_in_scope);
  Binding find_binding(const SourceFile& file, std::string_view name);
  Binding member_of(Files modules, std::string_view name);
  Files joined(Files known, Files more);

  Codebase& code_;
  ModuleFinder finder_;
  /// The key is the language, the importer (null for an absolute import), the target and the member.
  std::map<std::tuple<const code::Language*, const SourceFile*, std::string, std::string>, Import> imports_;
  std::map<std::pair<const SourceFile*, std::string>, Binding> bindings_;
  std::map<std::pair<Files::pointer, std::string>, SourceFiles> declaring_;
  std::deque<SourceFiles> lists_;
  std::map<const SourceFile*, ImportTable> import_tables_;
  size_t depth_ = 0;
};

}  // namespace silica::codegraph
