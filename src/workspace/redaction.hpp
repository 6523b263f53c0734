#pragma once

#include <string>
#include <string_view>

namespace silica::workspace {

constexpr std::string_view k_redaction = "[redacted]";

/// Replaces the data of each private key, and each access token with a well-known prefix, by `k_redaction`. Markers,
/// prefixes and line numbers are preserved.
std::string redact_secrets(std::string text);

size_t count_redactions(std::string_view text);
/// Returns the number of redactions that `redact_secrets` would make.
size_t count_secrets(const std::string& text);

/// For a text that arrives in pieces, returns the length of the prefix that is safe to redact now, because no key in it
/// can continue into the next piece.
size_t redactable_size(std::string_view text);

}  // namespace silica::workspace
