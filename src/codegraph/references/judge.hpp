#pragma once

#include "codegraph/references/cpp_namespaces.hpp"
#include "codegraph/references/implementations.hpp"
#include "codegraph/references/inference.hpp"
#include "codegraph/references/roles.hpp"

namespace silica::codegraph {

enum class Verdict : uint8_t {
  proven,    ///< an import, the scope or the receiver's type shows that the name means the symbol
  unproven,  ///< it may
  other,     ///< it is shown to mean something else
};

/// Decides, for each token with a symbol's name, whether it means that symbol.
class Judge {
 public:
  /// With `is_one_overload`, a call counts only if its arguments fit this very overload.
  Judge(SymbolGraph& graph, LexedFiles& files, Inference& inference, Symbol target, bool is_one_overload);

  Verdict verdict_on(Unit& unit, TokenId name, Role role);

 private:
  bool is_member() const { return owner_.section != nullptr; }
  bool is_private_to_its_file(const LexedFile& file, TokenId name);
  bool is_target(const Entity& entity);
  Verdict without_namespaces(Unit& unit, TokenId name, Role role);
  Verdict of_import(Unit& unit, TokenId name);
  Verdict of_entity(const Entity& entity, const LexedFile& file, std::string_view local_name);
  Verdict of_member(const Meaning& meaning, const LexedFile& file, TokenId name);
  Verdict of_extension_call(const ValueType& receiver, const LexedFile& file, TokenId name);
  Verdict of_missing_member(const ValueType& receiver, const LexedFile& file, TokenId name);
  Verdict of_bare_name(const Meaning& meaning, const LexedFile& file, TokenId name);
  Verdict of_unbound_name(const LexedFile& file, TokenId name);
  Verdict of_overload(const LexedFile& file, TokenId name, const Entity& entity);
  bool fits_by_structure(Symbol interface);
  bool names_foreign_type(const LexedFile& file, TokenId name);
  bool may_dispatch_here(const ValueType& receiver);
  bool may_be_our_module(const LexedFile& file, std::string_view local_name) const;

  SymbolGraph& graph_;
  LexedFiles& files_;
  Inference& inference_;
  Symbol target_;
  Symbol owner_;  ///< Its section is null unless the target is a member of a type.
  bool is_one_overload_;
  CppNamespaces namespaces_;
  std::optional<ValueType> extended_;  ///< An extension function extends this type.
};

}  // namespace silica::codegraph
