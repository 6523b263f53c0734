#pragma once

#include <map>

#include "codegraph/name_resolver.hpp"
#include "codegraph/qualified_name.hpp"

namespace silica::codegraph {

/// An entity lists no more of one file's overloads than this.
constexpr size_t k_most_overloads = 128;

/// What a name means, as far as the index alone can tell.
struct Entity {
  enum class Kind : uint8_t {
    unknown,
    external,  ///< it comes from outside the root
    module,
    symbol,
    variable,  ///< a module has it, but not as a symbol
  };

  Kind kind = Kind::unknown;
  std::vector<Symbol> symbols;  ///< There are several for overloads, prototypes and conditional definitions.
  NameResolver::Files files;    ///< These make up the module, or declare the variable.
  std::string name;             ///< A variable or an external entity is declared under this name.

  static Entity of(std::vector<Symbol> symbols) {
    return {symbols.empty() ? Kind::unknown : Kind::symbol, std::move(symbols)};
  }
  /// Returns the first of the symbols that can have members, or one with a null section.
  Symbol as_type() const;
};

struct Base {
  Symbol type;  ///< Its section is null if the base was not found in the root.
  std::string_view name;
};

constexpr bool can_extend(SectionKind kind) {
  return is_type(kind) || kind == SectionKind::module;
}

/// Relates the symbols of all files to each other: by scope, by import, by ownership and by inheritance.
class SymbolGraph {
 public:
  explicit SymbolGraph(NameResolver& resolver) : resolver_(resolver) {}

  NameResolver& resolver() const { return resolver_; }

  /// Resolves a name at the top of a file: by its symbols, its imports, its package, and at last the whole root.
  const Entity& top_level(const SourceFile& file, std::string_view name);
  /// Resolves a dotted name of a type or a module as it is written inside the symbol `around`, which may be null.
  Entity type_path(const SourceFile& file, const Section* around, std::string_view dotted);
  /// Resolves `qualifier.name` where the qualifier is a package that no import has bound.
  Entity qualified(const SourceFile& file, std::string_view qualifier, std::string_view name);
  /// Resolves a name through the imports that stand inside the function.
  Entity imported_in(Symbol function, std::string_view name);
  Entity in_module(NameResolver::Files module, std::string_view name);

  /// Returns the members of that name which the type itself declares, in its body or elsewhere.
  const std::vector<Symbol>& own_members(Symbol type, std::string_view name);
  /// Returns the type that a member belongs to, or a symbol with a null section.
  Symbol owner_of(Symbol member);
  /// An `impl` block, an extension or one part of a partial class stands for the type that it adds to.
  Symbol canonical(Symbol type);
  Entity base_named(const SourceFile& file, const Section& type, const EdgeView& base);
  const std::vector<Base>& bases_of(Symbol type);
  /// Returns the type and all its bases in the order in which a member is looked for.
  const std::vector<Base>& lineage(Symbol type);
  bool inherits(Symbol type, Symbol base);
  /// Whether both are one symbol to their users, as a prototype and its definition are, or two overloads.
  bool is_same(Symbol a, Symbol b);

 private:
  const std::vector<Symbol>& top_symbols(NameResolver::Files files, std::string_view name);
  Entity from_binding(const NameResolver::Binding& binding, std::string_view name);
  Entity without_import(const SourceFile& file, std::string_view name);
  void add_included(const SourceFile& file, std::string_view name, std::vector<Symbol>& found);
  Entity nested_type(const SourceFile& file, const Section* around, std::string_view name);
  std::vector<Symbol> parts_of(Symbol type);

  NameResolver& resolver_;
  std::map<std::pair<const SourceFile*, std::string>, Entity> top_level_;
  std::map<std::pair<NameResolver::Files::pointer, std::string>, std::vector<Symbol>> top_symbols_;
  std::map<std::pair<const Section*, std::string>, std::vector<Symbol>> members_;
  std::map<const Section*, Symbol> owners_;
  std::map<const Section*, std::vector<Base>> bases_;
  std::map<const Section*, std::vector<Base>> lineages_;
};

/// Returns the symbols of that name directly inside `parent`.
std::vector<Symbol> children_named(Symbol parent, std::string_view name);
const Section* parent_of(Symbol symbol);
/// Returns the type whose header has this base.
const Section* declaring_type(const SourceFile& file, const EdgeView& base);

}  // namespace silica::codegraph
