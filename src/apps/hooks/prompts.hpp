#pragma once

#include <string_view>

namespace silica::hooks {

/// It ends or begins as a question does, and is no request or slash command.
bool is_question(std::string_view prompt);

/// A backtick, snake_case, camelCase, a path, an extension, `::` or `#L`: something that grep could be given.
bool names_identifier(std::string_view prompt);

}  // namespace silica::hooks
