#pragma once

#include <optional>
#include <string>

#include "platform/file.hpp"
#include "util/storage.hpp"

namespace silica::setup {

/// A pending edit to one of the user's files: its content when read, and the content to write.
class UserFile {
 public:
  /// Reads the file, following symlinks. A missing file reads as empty. Throws Error if the file cannot be read.
  explicit UserFile(std::string path);

  const std::string& path() const { return path_; }
  const std::string& target() const { return target_; }
  bool exists() const { return info_.has_value(); }
  const std::string& text() const { return text_; }

  void set_content(std::string text) { wanted_ = std::move(text); }
  void mark_deleted() { wanted_.reset(); }
  bool is_deleted() const { return !wanted_; }
  bool will_change() const { return wanted_ ? *wanted_ != text_ : exists(); }

  /// Returns the pending change as a unified diff.
  std::string diff() const;
  /// Copies the file, with its mode, to a timestamped name, and returns that name.
  std::string back_up(Storage& storage) const;
  /// Throws if the file is read-only or has changed since it was read.
  void check_writable() const;
  /// Writes or deletes the file. `mode` applies only if the file is new.
  void save(Storage& storage, uint32_t mode) const;

 private:
  std::string path_;
  std::string target_;  ///< `path_` with symlinks resolved.
  std::optional<FileInfo> info_;
  std::string text_;
  std::optional<std::string> wanted_;
};

}  // namespace silica::setup
