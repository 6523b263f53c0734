#pragma once

#include <optional>
#include <string>

#include "platform/file.hpp"
#include "util/storage.hpp"

namespace silica::setup {

/// A file of the user's as it was when it was read, and what it is to become.
class UserFile {
 public:
  /// Follows links. A missing file reads as empty; one that cannot be read throws Error.
  explicit UserFile(std::string path);

  const std::string& path() const { return path_; }
  const std::string& target() const { return target_; }
  bool exists() const { return info_.has_value(); }
  const std::string& text() const { return text_; }

  void set_content(std::string text) { wanted_ = std::move(text); }
  void mark_deleted() { wanted_.reset(); }
  bool is_deleted() const { return !wanted_; }
  bool will_change() const { return wanted_ ? *wanted_ != text_ : exists(); }

  /// In the unified format.
  std::string diff() const;
  /// Copies it, with its mode, to a name with the time in it, and returns that.
  std::string back_up(Storage& storage) const;
  /// Throws if it has changed since it was read, or is read-only.
  void check_writable() const;
  /// `mode` is for a new file.
  void save(Storage& storage, uint32_t mode) const;

 private:
  std::string path_;
  std::string target_;  ///< Where its links lead.
  std::optional<FileInfo> info_;
  std::string text_;
  std::optional<std::string> wanted_;
};

}  // namespace silica::setup
