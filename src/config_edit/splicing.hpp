#pragma once

#include "config_edit/syntax.hpp"

// Helpers shared by all syntaxes: finding positions in a text, formatting values, and editing inside brackets.
namespace silica::config_edit {

constexpr size_t k_deepest_config = 200;

enum class Dialect : uint8_t { json, toml };

Error syntax_error(std::string_view text, size_t at, std::string_view what);
Json opaque(std::string_view text);

size_t line_begin(std::string_view text, size_t at);
/// Returns the offset just past the line's `\n`.
size_t line_end(std::string_view text, size_t at);
/// Skips white space and the comments of all three syntaxes.
size_t skip_filler(std::string_view text, size_t at, bool hash_comments = true);

/// Replaces `[begin, end)` with `added`, converting its line endings to those of `text`.
std::string splice(std::string_view text, size_t begin, size_t end, std::string_view added);
/// Inserts whole lines at the start of a line, or at the end of the text.
std::string insert_lines(std::string_view text, size_t at, std::string_view lines);

/// Returns an object's keys in the conventional order for a server entry.
std::vector<std::string> keys_in_order(const Json& object);
/// Whether the value is written on one line: a scalar, an empty object or a list of scalars.
bool is_flat(const Json& value);
std::string key_text(const std::string& key, Dialect dialect);
std::string on_one_line(const Json& value, Dialect dialect);
std::string on_lines(const Json& value, const std::string& indent, const std::string& step);

std::string add_in_brackets(std::string_view text, NodePath parent, const std::string& key, const Json& value,
                            Dialect dialect);
std::string remove_in_brackets(std::string_view text, NodePath node);

}  // namespace silica::config_edit
