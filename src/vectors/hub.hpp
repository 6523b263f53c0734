#pragma once

#include <string>
#include <vector>

#include "silica/error.hpp"
#include "vectors/download.hpp"
#include "workspace/settings.hpp"

namespace silica::vectors {

/// Thrown if the model is not in the cache and downloading was not permitted.
class NotDownloaded : public Error {
 public:
  explicit NotDownloaded(const std::string& hint) : Error(ErrorCode::bad_argument, hint) {}
};

std::string hub_cache_folder(const workspace::Settings& settings);

/// The names that one of a model's files may have, best first.
using FileNames = std::vector<std::string>;

struct ModelFiles {
  std::string folder;
  std::vector<std::string> paths;  ///< The real path of each needed file.
};

/// `source` is an absolute folder or a Hugging Face id. An id is looked up in the standard hub cache. If `download` is
/// set, what is needed is downloaded into it, with the small files that describe the model. Throws Error or Stopped.
ModelFiles find_model_files(const workspace::Settings& settings, const std::string& source,
                            const std::vector<FileNames>& needed, const Download* download);

}  // namespace silica::vectors
