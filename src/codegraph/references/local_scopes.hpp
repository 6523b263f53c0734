#pragma once

#include <unordered_map>

#include "codegraph/references/declarations.hpp"

namespace silica::codegraph {

/// Finds the variables and parameters of one file. Fields are left to the types that have them.
class LocalScopes {
 public:
  explicit LocalScopes(const LexedFile& file) : file_(file) {}

  /// Returns the declarations that the name at `use` can mean. There are several only where an assignment declares and
  /// any of them may have run last.
  std::vector<Declaration> find(TokenId use);
  /// Returns the declarations of a name outside all symbols.
  std::vector<Declaration> top_level(std::string_view name);

 private:
  struct Scoped {
    Declaration declaration;
    TokenId first;  ///< The name is visible in these tokens.
    TokenId last;
    const Section* owner;
  };

  const std::vector<Scoped>& declarations_of(std::string_view name);
  std::optional<Scoped> with_scope(const Declaration& declared) const;
  bool may_reach_back(const Scoped& later, TokenId earlier, TokenId use) const;
  bool always_precedes(TokenId assignment, TokenId use) const;

  const LexedFile& file_;
  std::unordered_map<std::string, std::vector<Scoped>> by_name_;
};

/// Returns the declarations of a field in the body of a type, or else the assignments to `self.name` there.
std::vector<Declaration> find_field(const LexedFile& file, const Section& type, std::string_view name);

/// Whether the name is declared as a member here, directly in the braces of a type.
bool declares_field(const LexedFile& file, TokenId name);

}  // namespace silica::codegraph
