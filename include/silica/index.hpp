#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "silica/error.hpp"
#include "silica/status.hpp"

namespace silica {

struct IndexRequest {
  bool rebuild = false;
  bool embed = false;
  bool allow_remote = false;  ///< Consents, for good, to sending text to the embedding endpoint's host.
  std::stop_token stop = {};  ///< A stop that is requested through it makes the call throw `Stopped`.
};

struct Embeddings {
  size_t docs = 0;      ///< Files that have their vectors.
  size_t sections = 0;  ///< Passages and symbols that have one.
  size_t embedded = 0;  ///< Those that the model embedded in this run.
  std::string model;
};

struct IndexReply {
  std::string root;
  size_t changed = 0;                         ///< Files that were new or different, or all after a rebuild.
  std::map<std::string, std::string> failed;  ///< The reason for each file that could not be read.
  IndexStatus index;
  std::optional<Embeddings> embeddings;
  std::optional<Error> error;  ///< Why embedding failed. The index is up to date all the same.
  size_t unconverted = 0;      ///< Documents that give no text, such as scans.
};

struct InitReply {
  std::string root;
  std::optional<std::string> silicaignore;  ///< Its path, if it was written now.
  std::optional<std::string> write_dir;     ///< As vault.yaml has it, if that was written now.
  std::vector<std::string> skipped;         ///< The top-level folders that are not indexed.
  IndexStatus index;
  std::string next;
  std::map<std::string, std::string> failed;  ///< The reason for each file that could not be read.
  size_t unconverted = 0;                     ///< Documents that give no text, such as scans.
  size_t excluded = 0;                        ///< As in a SearchScope.
};

}  // namespace silica
