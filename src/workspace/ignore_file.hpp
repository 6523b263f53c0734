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
  std::string reason;  ///< Names the file and the line, for `files`.
};

/// One file in .gitignore's syntax, linked to the files that it overrides.
class IgnoreFile {
 public:
  struct Place {
    std::string label;    ///< How reasons name the file.
    std::string folder;   ///< Its folder, for a file inside the root.
    std::string to_root;  ///< The way from its folder down to the root, for a file above it.
    bool ignore_case = false;
  };

  IgnoreFile(std::string_view text, Place place, std::shared_ptr<const IgnoreFile> outer);

  /// The rule that decides a root-relative path: the last that matches, in the innermost file with one.
  const IgnoreRule* match(std::string_view path, bool is_folder) const;
  /// Whether a `!` rule names something below the folder.
  bool may_whitelist_descendant(std::string_view folder) const;

 private:
  void add_rule(std::string_view line);
  std::string_view as_seen_here(std::string_view path, std::string& buffer) const;

  std::vector<IgnoreRule> rules_;
  /// The numbers of the rules that may match a path, by its last byte.
  static constexpr size_t k_endings = 32;
  std::array<std::vector<uint32_t>, k_endings> rules_by_ending_;
  Place place_;
  std::shared_ptr<const IgnoreFile> outer_;
};

}  // namespace silica::workspace
