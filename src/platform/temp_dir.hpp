#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace silica::inline platform {

/// A private temporary folder, removed with all that is in it.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const;
  /// The regular files at any depth whose names end so, sorted.
  std::vector<std::string> files_ending(std::string_view ending) const;

 private:
  std::string path_;
};

}  // namespace silica::inline platform
