#pragma once

#include <exception>
#include <string>
#include <variant>

#include "silica/vault.hpp"

namespace silica::tools {

using Reply = std::variant<InitReply, IndexReply, FilesReply, SearchReply, FindReply, ReadReply, CodePackReply,
                           ImportReply, WriteNoteReply, LinksReply, OrphansReply, UnresolvedReply>;

/// No default reply and no error is longer than these, in either form.
constexpr size_t k_max_reply_length = 40'000;
constexpr size_t k_max_error_length = 8000;

enum class JsonStyle { compact, indented };

/// Always valid JSON: a byte that is not UTF-8, as in a file's name, becomes U+FFFD.
std::string to_json(const Reply& reply, JsonStyle style, const std::vector<std::string>& ignored_arguments = {});

/// Whether the reply tells of a failure beside what was done.
bool is_failure(const Reply& reply);

/// Returns `{"error":{"code","hint"}}` and whatever else the error carries. An exception that is no Error is an
/// `io_error`.
std::string error_to_json(const std::exception& error, JsonStyle style, const std::string& root = {});

}  // namespace silica::tools
