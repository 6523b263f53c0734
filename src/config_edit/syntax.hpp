#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "silica/error.hpp"
#include "util/json.hpp"

namespace silica::config_edit {

/// A value in a configuration file, with the place where it is written.
struct ConfigNode {
  /// A scalar, or an empty object or array. A scalar that JSON has no type for is binary, and holds its own text.
  Json value;
  std::vector<ConfigNode> children;
  std::string key;
  size_t member_begin = 0;  ///< Of its key, or of the value in a list.
  size_t begin = 0;
  size_t end = 0;
  bool is_bracketed = false;  ///< Its children stand in `{}` or `[]`, with commas between.
};

/// The nodes from the root down to one.
using NodePath = std::span<const ConfigNode* const>;

/// Reads one language, and edits its text in place. ConfigText checks what an edit makes, so these may get odd layouts
/// wrong without harm.
struct Syntax {
  std::string_view name;
  /// Throws `bad_argument`. A text without a value gives null.
  ConfigNode (*parse)(std::string_view text);
  /// Appends to an object or, without a key, to an array.
  std::string (*add)(std::string_view text, NodePath parent, const std::string& key, const Json& value);
  std::string (*replace)(std::string_view text, NodePath node, const Json& value);
  std::string (*remove)(std::string_view text, NodePath node);
  bool takes_comments = true;
};

/// Both read whatever JSON5 allows: comments, trailing commas, bare keys and single quotes. The second is for clients
/// that are known to take comments.
extern const Syntax k_json;
extern const Syntax k_json5;
extern const Syntax k_toml;
extern const Syntax k_yaml;

}  // namespace silica::config_edit
