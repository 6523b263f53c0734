#pragma once

#include <map>
#include <stop_token>
#include <string>
#include <vector>

namespace silica {

struct ImportRequest {
  std::string path;           ///< A file, or a folder to go through.
  std::stop_token stop = {};  ///< A stop that is requested through it makes the call throw `Stopped`.
};

struct ImportReply {
  std::string root;
  std::string source;
  std::vector<std::string> notes;             ///< The sidecars written now.
  std::map<std::string, std::string> failed;  ///< In a folder, the reason for each file that got none.
  std::string next;
  std::map<std::string, std::string>
      previous_paths;                                ///< For each sidecar that was replaced, a private copy of the old.
  std::map<std::string, std::string> warnings = {};  ///< For a source, why its converter was not the preferred one.
};

}  // namespace silica
