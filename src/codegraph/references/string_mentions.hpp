#pragma once

#include "codegraph/references/lexed_file.hpp"

namespace silica::codegraph {

struct StringMention {
  TokenId literal = k_no_token;
  Range name;
  uint32_t line = 0;
};

/// Finds a name where a language reads it from a string: in Python's quoted annotations and `__all__`, in Kotlin's and
/// Scala's `"$name"`, and in Rust's `"{name}"`.
std::vector<StringMention> string_mentions(const LexedFile& file, std::string_view name);

}  // namespace silica::codegraph
