#pragma once

#include <optional>

#include "codegraph/references/lexed_file.hpp"

namespace silica::codegraph {

/// What a declaration of a variable, a parameter or a field says about it.
struct Declaration {
  TokenId name = k_no_token;
  TokenId type = k_no_token;       ///< The written type begins here.
  TokenId value = k_no_token;      ///< The initial value begins here.
  bool is_element = false;         ///< The variable takes each element of that value in turn.
  std::optional<size_t> position;  ///< It is one of several names that share the value.
  bool is_parameter = false;
};

/// Returns the declaration that this name token makes, if it makes one.
std::optional<Declaration> declaration_at(const LexedFile& file, TokenId name);

/// Reads the `: Type` and the `= value` after a name that is known to be declared here.
Declaration annotation_after(const LexedFile& file, TokenId name);

/// Returns where the type begins that ends in this token, in a language that writes it before a name.
TokenId type_start(const LexedFile& file, TokenId last);

bool is_parameter_list(const LexedFile& file, TokenId open);

}  // namespace silica::codegraph
