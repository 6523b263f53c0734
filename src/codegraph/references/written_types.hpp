#pragma once

#include "codegraph/references/lexed_files.hpp"
#include "codegraph/references/symbol_graph.hpp"

namespace silica::codegraph {

/// What is known of the value of an expression.
struct ValueType {
  enum class Kind : uint8_t {
    unknown,
    null,      ///< `None` or `null`, which says nothing of a variable's other values
    instance,  ///< a value of the type `symbol`
    symbol,    ///< `symbol` itself: a type, a function or a constant
    module,
    external,       ///< a value of a type from outside the root
    external_name,  ///< a module, type or function from outside the root
    parameter,      ///< a type parameter, whose one argument is its bound if it has any
  };

  Kind kind = Kind::unknown;
  Symbol symbol;
  std::string name;  ///< It names an external type or a type parameter.
  std::vector<ValueType> arguments;
  NameResolver::Files module;
  bool is_exact = false;  ///< The value was just constructed, so it is of no subtype.

  static ValueType instance_of(Symbol type) { return {type.section != nullptr ? Kind::instance : Kind::unknown, type}; }
  static ValueType external(std::string_view name, std::vector<ValueType> arguments = {}) {
    return {Kind::external, {}, std::string(name), std::move(arguments)};
  }
  bool is_tuple() const { return kind == Kind::external && name == k_tuple; }

  static constexpr std::string_view k_tuple = "()";
  static constexpr std::string_view k_array = "[]";
  static constexpr std::string_view k_self = "Self";
};

/// Reads the types that declarations spell out.
class WrittenTypes {
 public:
  WrittenTypes(SymbolGraph& graph, LexedFiles& files) : graph_(graph), files_(files) {}

  ValueType at(const LexedFile& file, TokenId start) { return read_union(file, start); }
  /// Returns nothing if the function does not declare its result.
  std::optional<ValueType> result_of(const LexedFile& file, const Section& function);
  /// Returns what an alias, or a Go type that is no struct, is defined as.
  ValueType underlying(Symbol type);
  /// Returns the type of the elements that a loop or an index gives.
  ValueType element_of(const ValueType& container);
  /// Puts the receiver's type arguments in place of the type parameters in the type of one of its members.
  ValueType seen_through(ValueType type, const ValueType& receiver);
  /// Returns the type that a Kotlin or C# extension function extends.
  std::optional<ValueType> extended_by(const LexedFile& file, const Section& function);

 private:
  ValueType read_union(const LexedFile& file, TokenId& id);
  ValueType read_one(const LexedFile& file, TokenId& id);
  ValueType read_bracketed(const LexedFile& file, TokenId& id);
  std::vector<ValueType> read_items(const LexedFile& file, TokenId open);
  ValueType named(const LexedFile& file, TokenId place, std::string_view dotted, std::vector<ValueType> arguments);
  ValueType named_outside(const LexedFile& file, std::string_view name, std::vector<ValueType> arguments);

  SymbolGraph& graph_;
  LexedFiles& files_;
  int depth_ = 0;
};

/// Returns the type that `this` means at the token, or a symbol with a null section.
Symbol enclosing_type(SymbolGraph& graph, const LexedFile& file, TokenId place);

/// If this `{` opens an anonymous class, returns where the name of its base begins.
TokenId anonymous_class_base(const LexedFile& file, TokenId open);

/// Counts a level of recursion for as long as it lives, since declarations can refer to each other in a circle.
class Deeper {
 public:
  explicit Deeper(int& depth) : depth_(++depth) {}
  Deeper(const Deeper&) = delete;
  Deeper& operator=(const Deeper&) = delete;
  ~Deeper() { --depth_; }

 private:
  int& depth_;
};

}  // namespace silica::codegraph
