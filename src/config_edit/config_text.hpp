#pragma once

#include "config_edit/syntax.hpp"

namespace silica::config_edit {

/// Keys from the top down. A list's items go by their numbers.
using KeyPath = std::vector<std::string>;

/// As the last step of a path: a new item at the end of a list.
constexpr const char* k_append = "-";

KeyPath operator/(KeyPath path, const std::string& key);

/// A configuration file's text, which edits change no further than they must. Each edit is read back, and refused
/// unless the file then holds just what it held before and the change. Everything throws `bad_argument`.
class ConfigText {
 public:
  ConfigText(const Syntax& syntax, std::string_view text);

  std::string text() const { return mark_ + text_; }
  /// Null if there is no such value.
  const Json& at(const KeyPath& path) const;

  /// Makes whatever parents are missing.
  void set(const KeyPath& path, const Json& value);
  void remove(const KeyPath& path);

 private:
  /// As far down as there are nodes.
  std::vector<const ConfigNode*> nodes_to(const KeyPath& path) const;
  void accept(const KeyPath& path, const Json& expected, const auto& edit);

  const Syntax& syntax_;
  std::string mark_;  ///< A byte order mark, if there is one.
  std::string text_;
  ConfigNode root_;
  Json value_;
};

}  // namespace silica::config_edit
