#pragma once

#include <string>
#include <string_view>

namespace silica::workspace {

constexpr std::string_view k_redaction = "[redacted]";

/// Puts `k_redaction` for the data of each private key, and for each access token that has a well-known prefix.
/// The markers and prefixes stay, and so does every line's number.
std::string redact_secrets(std::string text);

size_t count_redactions(std::string_view text);
/// How many places `redact_secrets` would redact.
size_t count_secrets(const std::string& text);

/// How much of a text that arrives in pieces can be redacted now, because no key in it runs on into the next piece.
size_t redactable_size(std::string_view text);

}  // namespace silica::workspace
