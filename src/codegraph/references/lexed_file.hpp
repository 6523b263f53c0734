#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "code/lexer.hpp"
#include "codegraph/source_file.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

using code::k_no_token;
using code::TokenId;

/// A source file's tokens, joined with its symbols from the index. An id that is out of range reads as an empty sign.
class LexedFile {
 public:
  /// The file must have a language.
  LexedFile(const SourceFile& source, std::string text);

  const SourceFile& source() const { return source_; }
  const code::Syntax& syntax() const { return syntax_; }
  bool has(code::Syntax::Trait trait) const { return syntax_.has(trait); }
  bool is_language(std::string_view name) const { return syntax_.is(name); }
  const std::string& text() const { return text_; }
  TokenId count() const { return static_cast<TokenId>(tokens_.size()); }

  const code::Token& token(TokenId id) const { return id >= 0 && id < count() ? tokens_[id] : k_outside; }
  std::string_view operator[](TokenId id) const { return token(id).range.of(text_); }
  bool is_name(TokenId id) const { return token(id).kind == code::Token::Kind::name; }
  bool is_literal(TokenId id) const { return token(id).kind == code::Token::Kind::literal; }
  bool is_any(TokenId id, std::string_view words) const {
    return token(id).range.size() > 0 && has_word(words, (*this)[id]);
  }
  /// Whether the token is a name that can stand for a value or a type, and no word of the grammar such as `return`.
  bool is_operand(TokenId id) const;
  TokenId parent(TokenId id) const { return token(id).parent; }
  TokenId partner(TokenId id) const { return token(id).partner; }
  uint32_t line(TokenId id) const { return token(id).line; }
  bool starts_line(TokenId id) const { return token(id).starts_line; }
  /// Returns the token after this one, or after its brackets if it opens any.
  TokenId after(TokenId id) const { return std::max(id, partner(id)) + 1; }
  /// Returns the first token that begins at the offset or later.
  TokenId at_offset(size_t offset) const;
  TokenId first_on_line(uint32_t line) const;

  /// Returns the name tokens with this text, in order.
  const std::vector<TokenId>& occurrences(std::string_view name) const;
  /// Whether the token is a `.` or another sign that takes a member.
  bool is_accessor(TokenId id) const;
  /// Whether arguments follow the name, perhaps after type arguments. Returns their `(`, or `k_no_token`.
  TokenId arguments_of(TokenId name) const;
  /// These pair angle brackets, if what lies between them can be types.
  TokenId closing_angle(TokenId open) const { return pair_angle(open, 1); }
  TokenId opening_angle(TokenId close) const { return pair_angle(close, -1); }
  /// Returns the first token of each item between the commas inside a pair of brackets.
  std::vector<TokenId> items_in(TokenId open) const;
  TokenId statement_start(TokenId id) const;
  bool starts_statement(TokenId id) const;
  /// Returns the first name of the dotted path that ends in this name.
  TokenId path_start(TokenId name) const;
  std::string dotted_path(TokenId first, TokenId last) const;

  /// Returns the symbol that this token names where it is defined, or null.
  const Section* defined_at(TokenId id) const;
  TokenId name_token(const Section& symbol) const;
  /// Returns the innermost symbol that holds the token.
  const Section* symbol_around(TokenId id, bool (*test)(SectionKind) = is_symbol) const;
  /// Returns the symbol's last token.
  TokenId last_token(const Section& symbol) const { return first_on_line(symbol.end_line + 1) - 1; }
  /// Returns the `(` of a function's parameters, or `k_no_token`.
  TokenId parameters_of(const Section& function) const;

 private:
  static constexpr code::Token k_outside{};

  TokenId pair_angle(TokenId from, TokenId step) const;
  bool heads_clause(TokenId id, const Section& symbol) const;
  TokenId find_name_token(const Section& symbol) const;

  const SourceFile& source_;
  const code::Syntax& syntax_;
  std::string text_;
  std::vector<code::Token> tokens_;
  mutable std::unordered_map<std::string, std::vector<TokenId>> occurrences_;
  mutable bool has_all_occurrences_ = false;
  mutable std::unordered_map<const Section*, TokenId> name_tokens_;
};

}  // namespace silica::codegraph
