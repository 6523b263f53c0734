#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "silica/filters.hpp"
#include "silica/status.hpp"

namespace silica {

struct FilesRequest {
  std::string folder;
  std::string status;  ///< The name of a FileStatus; empty for all.
  int64_t limit = 200;
  std::string cursor;
  std::stop_token stop = {};        ///< A stop that is requested through it makes the call throw `Stopped`.
  std::string working_folder = {};  ///< A path that is not found from the root is tried from this absolute one.
  bool map = false;                 ///< Give `map` in place of the rows. This catches the index up, as a search does.
  int64_t budget_chars = 2500;
  Filters filters = {};    ///< All but the dates catch the index up, and keep only indexed files.
  bool list_tags = false;  ///< Give `tags` in place of the rows.
};

struct TagCount {
  std::string tag;
  size_t count = 0;  ///< These notes have the tag, or one that is nested under it.
};

struct FileRow {
  std::string path;  ///< Ends in `/` for a folder that is not entered.
  uint64_t bytes = 0;
  FileStatus status = FileStatus::indexed;
  std::string reason;
  std::optional<std::string> source;
  std::optional<SourceState> source_state;
};

struct FilesReply {
  std::string root;
  size_t total = 0;
  std::vector<FileRow> files;
  std::array<size_t, k_file_status_count> counts{};  ///< By FileStatus.
  size_t excluded_dirs = 0;
  std::optional<std::string> next_cursor;
  IndexStatus index;
  std::optional<std::string> map = {};
  std::optional<std::vector<TagCount>> tags = {};  ///< With these, `total` counts tags.
  bool is_from_index = false;                      ///< The reply then lacks the pending files.
  std::string hint = {};
};

}  // namespace silica
