#pragma once

#include <map>

#include "codegraph/references/written_types.hpp"

namespace silica::codegraph {

/// What one name token stands for.
struct Meaning {
  Entity entity;
  Unit* unit = nullptr;                   ///< The declarations are in this file.
  std::vector<Declaration> declarations;  ///< A variable, a parameter or a field has these in place of an entity.
  std::optional<ValueType> receiver;      ///< A member was looked for in this.

  bool is_found() const { return entity.kind != Entity::Kind::unknown || !declarations.empty(); }
};

/// Works out names and the types of expressions from what is written, without a compiler. Where it cannot tell, it
/// answers `unknown` and never guesses.
class Inference {
 public:
  Inference(SymbolGraph& graph, LexedFiles& files) : graph_(graph), files_(files), types_(graph, files) {}

  WrittenTypes& types() { return types_; }
  Meaning meaning_of(Unit& unit, TokenId name);
  /// Looks a member up in a type and its bases. `wants_field` matters where a field and a method can share a name.
  Meaning member_of(const ValueType& receiver, std::string_view name, bool wants_field);

 private:
  // These are in name_lookup.cpp.
  Meaning after_accessor(Unit& unit, TokenId name);
  Meaning in_scope(Unit& unit, TokenId name);
  Meaning in_enclosing_symbols(Unit& unit, TokenId name);
  Meaning in_enclosing_type(const LexedFile& file, TokenId name, Symbol type, const Section& innermost);
  Meaning in_enclosing_function(const LexedFile& file, TokenId name, Symbol function);
  Meaning in_own_type(const LexedFile& file, TokenId name, const ValueType& type);
  std::optional<ValueType> initialised_type(const LexedFile& file, TokenId name);
  Meaning in_base(const Base& base, std::string_view name, bool wants_field);
  std::optional<ValueType> self_type(Unit& unit, TokenId id);
  std::optional<ValueType> anonymous_this(const LexedFile& file, TokenId place);

  // These are in expression_types.cpp.
  /// Returns the type of the chain of names, calls and indexes that ends in this token.
  ValueType ending_at(Unit& unit, TokenId last);
  ValueType starting_at(Unit& unit, TokenId first);
  ValueType of_name(Unit& unit, TokenId name);
  ValueType of_meaning(const Meaning& meaning);
  ValueType of_symbol(Symbol symbol);
  ValueType of_parentheses(Unit& unit, TokenId close);
  ValueType of_call(Unit& unit, TokenId callee, TokenId open);
  ValueType of_external_member(const ValueType& receiver, std::string_view name, const LexedFile& file);
  ValueType of_declarations(Unit& unit, const std::vector<Declaration>& declarations);
  ValueType of_declaration(Unit& unit, const Declaration& declared);
  ValueType of_callback_parameter(Unit& unit, TokenId name);
  ValueType entered(const ValueType& manager);
  ValueType narrowed(Unit& unit, TokenId name);
  ValueType result_of(Symbol function);

  SymbolGraph& graph_;
  LexedFiles& files_;
  WrittenTypes types_;
  std::map<std::pair<const SourceFile*, TokenId>, ValueType> declared_;
  std::map<const Section*, ValueType> results_;
  int depth_ = 0;
};

/// Whether the expression names a type of the root, and not a value of it.
bool is_type_name(const ValueType& type);
/// Returns a type parameter's bound, and any other type as it is.
ValueType upper_bound_of(ValueType type);

}  // namespace silica::codegraph
