#pragma once

#include <functional>
#include <stop_token>

#include "codegraph/references/variable_judge.hpp"

namespace silica::codegraph {

/// A line that uses a symbol.
struct Use {
  const SourceFile* file = nullptr;
  uint32_t line = 0;
  Range name;  ///< The file has the name here.
  Role role = Role::reference;
  bool is_proven = false;
  const Section* section = nullptr;  ///< This symbol holds the line. It is null at the top level.
  bool names_owner = false;          ///< The file also names the member's type, which makes an unproven use likelier.
};

struct Uses {
  std::vector<Use> rows;  ///< The proven ones come first, and each kind is in the order of path and line.
  size_t ruled_out = 0;   ///< These lines have the name, but are shown to mean something else.
};

using FileFilter = std::function<bool(const SourceFile&)>;

struct UseRequest {
  Symbol symbol;
  bool is_one_overload = false;
  FileFilter filter;  ///< It may be empty.
  std::stop_token stop;
};

/// Answers questions about symbols' uses for one request. `find --symbol` and `code-pack` both go through it.
class References {
 public:
  explicit References(Codebase& code) : resolver_(code), graph_(resolver_), files_(code), inference_(graph_, files_) {}

  NameResolver& resolver() { return resolver_; }
  SymbolGraph& graph() { return graph_; }
  LexedFiles& files() { return files_; }

  /// Lists the definitions, calls, mentions, imports and implementations. A constructor is used where its type is
  /// called.
  Uses uses_of(const UseRequest& request);
  /// Returns nothing if there is no such field or variable.
  std::optional<Uses> uses_of(const Variable& variable, const FileFilter& filter, const std::stop_token& stop);
  /// Returns the symbols of that name in a type or its bases. The type's section may be null.
  std::vector<Symbol> members_named(Symbol type, std::string_view name);
  /// Returns the field or top-level variable whose declaration holds the line.
  std::optional<Variable> variable_at(const SourceFile& source, uint32_t line);
  /// Lists the lines that have the name of a symbol which is gone from `home`, and mean nothing else by it.
  std::vector<Use> left_behind(const SourceFile* home, std::string_view name, const std::stop_token& stop);
  /// Returns the subtypes of a type, or the overrides of a method.
  std::vector<Implementation> implementations_of(Symbol symbol);
  /// Returns the symbols of the root that these lines name, in the order of their first use.
  std::vector<Symbol> named_in(const SourceFile& file, uint32_t first_line, uint32_t last_line);

 private:
  /// Lexes those of the files that have the name, some at a time.
  void for_each_unit(SourceFiles sources, std::string_view name, const FileFilter& filter, const std::stop_token& stop,
                     const std::function<void(Unit&)>& visit);
  void add_uses(const UseRequest& request, std::vector<Use>& rows, std::vector<Use>& others);
  void add_string_mentions(const LexedFile& file, Symbol symbol, std::vector<Use>& rows);
  void add_short_spellings(const UseRequest& request, std::vector<Use>& rows);
  void add_implementations(const UseRequest& request, std::vector<Use>& rows);
  std::vector<std::string_view> aliases_in(const SourceFile& file, std::string_view name, Symbol symbol);
  Symbol constructed_by(Symbol symbol);

  NameResolver resolver_;
  SymbolGraph graph_;
  LexedFiles files_;
  Inference inference_;
  using Renames = std::multimap<std::string_view, std::string_view>;  ///< It leads from an imported name to its alias.
  std::map<const SourceFile*, Renames> renames_;
};

}  // namespace silica::codegraph
