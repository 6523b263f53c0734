#pragma once

#include <string_view>

namespace silica::hooks {

/// Whether the prompt begins or ends like a question and is not a request or a slash command.
bool is_question(std::string_view prompt);

/// Whether the prompt has something to grep for: a backtick, snake_case, camelCase, a path, an extension, `::` or `#L`.
bool names_identifier(std::string_view prompt);

}  // namespace silica::hooks
