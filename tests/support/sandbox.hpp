// A scratch folder with its own root, HOME and SILICA_HOME, and the real binary run inside it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/json.hpp"
#include "support/process.hpp"

namespace silica::test {

namespace fs = std::filesystem;

struct RunOptions {
  fs::path folder;      ///< The working folder, from the root.
  Variables variables;  ///< Added to HOME, SILICA_HOME and an empty PATH; nothing else is inherited.
  Strings unset;
  ResourceLimits limits;
  bool unprivileged = false;  ///< Root ignores file modes, so hand the sandbox to another user and run as that one.
};

std::string read_file(const fs::path& path);

/// The regular files at any depth, relative to the folder and sorted.
Strings files_under(const fs::path& folder);

class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  fs::path root() const { return base_ / "root"; }
  fs::path home() const { return base_ / "home"; }
  fs::path silica_home() const { return base_ / "state"; }
  fs::path outside() const { return base_ / "outside"; }

  // Paths are taken from the root unless absolute. Missing folders are made.
  void write(const fs::path& path, std::string_view content) const;
  void link(const fs::path& path, const fs::path& target) const;
  void rename(const fs::path& from, const fs::path& to) const;
  void remove(const fs::path& path) const;

  /// Writes `<folder>/1.md` and so on, each with `text` and a paragraph of filler of its own.
  void write_many(const fs::path& folder, int count, const std::string& text) const;

  /// Marks the root as adopted without building an index.
  void adopt() const { write("vault.yaml", "# adopted\n"); }

  Launch launch(const Strings& arguments, const RunOptions& overrides = {}) const;
  Result run(const Strings& arguments, const RunOptions& overrides = {}) const;

  /// Runs git in the root, untouched by the machine's configuration, and returns its output.
  std::string git(const Strings& arguments) const;

  /// The reply of a run that must succeed.
  Json ok(const Strings& arguments, const RunOptions& overrides = {}) const;

  /// The reply of a run that must exit 1 with a well-formed error, and that error's code.
  Json failure(const Strings& arguments, const RunOptions& overrides = {}) const;
  std::string error_code(const Strings& arguments, const RunOptions& overrides = {}) const;

  Json index() const { return ok({"index"}); }
  Json files(const Strings& flags = {}) const { return ok(Strings{"files"} + flags); }
  Json search(const std::string& query, const Strings& flags = {}) const;
  Json read(const std::string& path, const Strings& flags = {}) const;

  Json find(const std::string& pattern, const Strings& flags = {}) const {
    return ok(Strings{"find"} + flags + Strings{"--", pattern});
  }
  /// What a command that must succeed prints with `-t`.
  std::string text(const Strings& arguments, const RunOptions& overrides = {}) const;

  /// The first hit; there must be one.
  Json top_hit(const std::string& query, const Strings& flags = {}) const;

  /// Every file with a hit, sorted.
  Strings found(const std::string& query, const RunOptions& overrides = {}) const;

  /// Updates the index and returns the files in it, sorted, leaving out vault.yaml.
  Strings indexed() const;

  /// The row that `files` has for a file, or for a folder not entered (`name/`).
  Json row(const std::string& path, const RunOptions& overrides = {}) const;

 private:
  fs::path place(const fs::path& path) const;

  fs::path base_;
};

}  // namespace silica::test
