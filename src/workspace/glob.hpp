#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace silica::workspace {

/// A path pattern as git reads it: `*`, `?` and `[…]` stay within a name, and a `**` between slashes spans folders.
/// A pattern without a slash matches the last name of a path at any depth; one with a slash matches from the start.
class Glob {
 public:
  explicit Glob(std::string_view pattern, bool ignore_case = false);

  bool matches(std::string_view path) const;
  /// Returns false only if no path that ends so can match.
  bool may_end_with(char last) const;
  /// Whether it spells out a way into `folder`, and so may match something below it.
  bool leads_into(std::string_view folder) const;

 private:
  struct Name {
    enum class Form { literal, suffix, wildcard, any_folders, malformed };
    Form form;
    std::string text;
    std::string needle;  ///< What every match of a wildcard holds, which spares most calls of fnmatch.
  };

  static Name compile(std::string_view name, bool ignore_case);
  bool name_matches(const Name& name, std::string_view text) const;

  std::vector<Name> names_;
  bool anchored_;
  bool ignore_case_;
};

/// Turns `*.{c,h}` into `*.c` and `*.h`, as a shell does and git does not. Past a few hundred, braces stay as they are.
std::vector<std::string> expand_braces(std::string_view pattern);

}  // namespace silica::workspace
