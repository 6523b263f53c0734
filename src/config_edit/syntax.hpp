#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "silica/error.hpp"
#include "util/json.hpp"

namespace silica::config_edit {

/// A value in a configuration file, with its position in the text.
struct ConfigNode {
  /// A scalar, or an empty object or array. A scalar with no JSON type is stored as a binary value holding its source
  /// text.
  Json value;
  std::vector<ConfigNode> children;
  std::string key;
  size_t member_begin = 0;  ///< The offset of the key, or of the value if it is a list item.
  size_t begin = 0;
  size_t end = 0;
  bool is_bracketed = false;  ///< True if the children are inside `{}` or `[]`, separated by commas.
};

/// The nodes from the root down to a given node.
using NodePath = std::span<const ConfigNode* const>;

/// The functions that parse one language and edit its text in place. ConfigText verifies each edit, so a mistake on an
/// unusual layout is rejected rather than saved.
struct Syntax {
  std::string_view name;
  /// Throws `bad_argument` on a syntax error. A text without a value gives a null node.
  ConfigNode (*parse)(std::string_view text);
  /// Appends a member to an object, or an item to an array, in which case `key` is ignored.
  std::string (*add)(std::string_view text, NodePath parent, const std::string& key, const Json& value);
  std::string (*replace)(std::string_view text, NodePath node, const Json& value);
  std::string (*remove)(std::string_view text, NodePath node);
  bool takes_comments = true;
};

/// Both JSON syntaxes read all of JSON5: comments, trailing commas, bare keys and single quotes. `k_json5` is for
/// clients that are known to accept comments.
extern const Syntax k_json;
extern const Syntax k_json5;
extern const Syntax k_toml;
extern const Syntax k_yaml;

}  // namespace silica::config_edit
