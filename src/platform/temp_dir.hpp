#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace silica::inline platform {

/// A private temporary folder, which the destructor removes with its contents.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const;
  /// Returns the sorted paths of the regular files, at any depth, whose names end in `ending`.
  std::vector<std::string> files_ending(std::string_view ending) const;

 private:
  std::string path_;
};

}  // namespace silica::inline platform
