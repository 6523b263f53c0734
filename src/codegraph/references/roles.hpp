#pragma once

#include "codegraph/references/lexed_file.hpp"

namespace silica::codegraph {

/// What a name does where it stands. When a line has several, the earliest here names the line.
enum class Role : uint8_t { definition, implementation, import, call, reference };

std::string_view name_of(Role role);

/// Tells the role by the syntax alone. A name in a list of bases is an `implementation`.
Role role_at(const LexedFile& file, TokenId name);

bool is_in_import(const LexedFile& file, TokenId id);

/// Whether the name only labels something, as the key of a literal or the name of an argument does.
bool is_label(const LexedFile& file, TokenId name);

}  // namespace silica::codegraph
