#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <array>
#include "workspace/glob.hpp"

namespace silica::workspace {

struct IgnoreRule {
  Glob glob;
  bool negated;
  bool folders_only;
  std::string text;    ///< The line as written.
  std::string reason;  ///< A message that names the file and quotes the line, shown by `files`.
};

/// One file in .gitignore's syntax, linked to the files that it overrides.
class IgnoreFile {
 public:
  struct Place {
    std::string label;    ///< The file's name as it appears in reasons.
    std::string folder;   ///< The file's folder, if it is inside the root.
    std::string to_root;  ///< The path from the file's folder down to the root, if it is above the root.
    bool ignore_case = false;
  };

  IgnoreFile(std::string_view text, Place place, std::shared_ptr<const IgnoreFile> outer);

  /// Returns the deciding rule for a root-relative path: the last match in the innermost file that has one. May be
  /// null.
  const IgnoreRule* match(std::string_view path, bool is_folder) const;
  /// Whether a `!` rule names something below the folder.
  bool may_whitelist_descendant(std::string_view folder) const;

 private:
  void add_rule(std::string_view line);
  std::string_view as_seen_here(std::string_view path, std::string& buffer) const;

  std::vector<IgnoreRule> rules_;
  /// Rule indexes, bucketed by the last byte of the paths that each rule may match.
  static constexpr size_t k_endings = 32;
  std::array<std::vector<uint32_t>, k_endings> rules_by_ending_;
  Place place_;
  std::shared_ptr<const IgnoreFile> outer_;
};

}  // namespace silica::workspace
