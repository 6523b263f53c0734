#pragma once

#include <exception>
#include <string>
#include <variant>

#include "silica/vault.hpp"

namespace silica::tools {

using Reply = std::variant<InitReply, IndexReply, FilesReply, SearchReply, ReadReply, CodePackReply, ImportReply,
                           WriteNoteReply, LinksReply, OrphansReply, UnresolvedReply>;

enum class JsonStyle { compact, indented };

/// Always valid JSON: a byte that is not UTF-8, as in a file's name, becomes U+FFFD.
std::string to_json(const Reply& reply, JsonStyle style);

/// Whether the reply tells of a failure beside what was done.
bool is_failure(const Reply& reply);

/// Returns `{"error":{"code","hint"}}` and whatever else the error carries. An exception that is no Error is an
/// `io_error`.
std::string error_to_json(const std::exception& error, JsonStyle style, const std::string& root = {});

}  // namespace silica::tools
