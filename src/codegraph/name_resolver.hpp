#pragma once

#include <deque>
#include <map>
#include <span>
#include <tuple>

#include "codegraph/imports.hpp"

namespace silica::codegraph {

/// Follows names through imports and re-exports, and remembers what it has found.
class NameResolver {
 public:
  explicit NameResolver(Codebase& code) : code_(code) {}

  Codebase& code() const { return code_; }
  const Import& resolve(const SourceFile& file, const EdgeView& edge);

  /// A whole list that is kept here. Thousands of importers may share one, so it is never copied.
  using Files = std::span<const SourceFile* const>;

  struct Binding {
    Files files;               ///< That declare it, or that are the module it stands for.
    std::string name;          ///< As it is declared there; empty for a module.
    bool is_external = false;  ///< It is bound by an import from outside the root.
  };

  /// What an unqualified name means in a file, by its own symbols and its imports.
  const Binding& binding_of(const SourceFile& file, std::string_view name);
  /// What `qualifier.name` means, where the qualifier leads to a module.
  Binding binding_of(const SourceFile& file, std::string_view qualifier, std::string_view name);

 private:
  /// A file's imports, in its order.
  struct ImportTable {
    std::multimap<std::string_view, const EdgeView*> by_name;
    std::vector<const EdgeView*> opening;  ///< Those that make all names of a module visible.
  };

  const ImportTable& imports_of(const SourceFile& file);
  std::string_view bound_name(const SourceFile& file, const EdgeView& edge);
  Binding find_binding(const SourceFile& file, std::string_view name);
  Binding member_of(Files modules, std::string_view name);
  Files joined(Files known, Files more);

  Codebase& code_;
  /// By language, importer (null if any), target and member.
  std::map<std::tuple<const code::Language*, const SourceFile*, std::string, std::string>, Import> imports_;
  std::map<std::pair<const SourceFile*, std::string>, Binding> bindings_;
  std::map<std::pair<Files::pointer, std::string>, SourceFiles> declaring_;
  std::deque<SourceFiles> lists_;
  std::map<const SourceFile*, ImportTable> import_tables_;
  size_t depth_ = 0;
};

}  // namespace silica::codegraph
