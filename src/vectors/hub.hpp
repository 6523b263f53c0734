#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "silica/error.hpp"
#include "silica/status.hpp"
#include "util/storage.hpp"
#include "workspace/settings.hpp"

namespace silica::vectors {

/// Passing one of these permits a download, and supplies what it needs.
struct Download {
  Storage& storage;
  std::function<void(const Progress&)> on_progress;
  std::stop_token stop;
};

/// Thrown if the model is not in the cache and downloading was not permitted.
class NotDownloaded : public Error {
 public:
  explicit NotDownloaded(const std::string& hint) : Error(ErrorCode::bad_argument, hint) {}
};

std::string hub_cache_folder(const workspace::Settings& settings);

/// The names that one of a model's files may have, best first.
using FileNames = std::vector<std::string>;

/// Returns the real path of each needed file of a model. `source` is an absolute folder or a Hugging Face id. An id is
/// looked up in the standard hub cache, and downloaded into it if `download` is set. Throws Error or Stopped.
std::vector<std::string> find_model_files(const workspace::Settings& settings, const std::string& source,
                                          const std::vector<FileNames>& needed, const Download* download);

}  // namespace silica::vectors
