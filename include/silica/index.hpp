#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "silica/status.hpp"

namespace silica {

struct IndexRequest {
  bool rebuild = false;
};

struct IndexReply {
  std::string root;
  size_t changed = 0;                         ///< Files that were new or different, or all after a rebuild.
  std::map<std::string, std::string> failed;  ///< The reason for each file that could not be read.
  IndexStatus index;
};

struct InitReply {
  std::string root;
  std::optional<std::string> silicaignore;  ///< Its path, if it was written now.
  std::optional<std::string> write_dir;     ///< As vault.yaml has it, if that was written now.
  std::vector<std::string> skipped;         ///< The top-level folders that are not indexed.
  IndexStatus index;
  std::string next;
};

}  // namespace silica
