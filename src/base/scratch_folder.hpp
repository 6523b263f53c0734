#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace silica {

/// A private temporary folder, removed with all that is in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const;
  /// The regular files at any depth whose names end so, sorted.
  std::vector<std::string> files_ending(std::string_view ending) const;

 private:
  std::string path_;
};

}  // namespace silica
