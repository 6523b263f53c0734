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

/// Leave to download, and the means.
struct Download {
  Storage& storage;
  std::function<void(const Progress&)> on_progress;
  std::stop_token stop;
};

/// The model is not in the cache, and there was no leave to fetch it.
class NotDownloaded : public Error {
 public:
  explicit NotDownloaded(const std::string& hint) : Error(ErrorCode::bad_argument, hint) {}
};

std::string hub_cache_folder(const workspace::Settings& settings);

/// The names that one of a model's files may have, best first.
using FileNames = std::vector<std::string>;

/// The real path of each needed file of a model. `source` is an absolute folder, or an id on the Hugging Face hub,
/// whose standard cache is used and, given `download`, filled. Throws Error or Stopped.
std::vector<std::string> find_model_files(const workspace::Settings& settings, const std::string& source,
                                          const std::vector<FileNames>& needed, const Download* download);

}  // namespace silica::vectors
