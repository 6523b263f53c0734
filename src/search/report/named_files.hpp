#pragma once

#include "search/report/report.hpp"

namespace silica::search {

struct NamedFile {
  float certainty = 0;  ///< It is 1 if a path can mean no other file.
  bool is_in_title = false;
  std::vector<uint32_t> lines;
  std::vector<const TraceFrame*> frames;
};

/// Returns the names by which code refers to a file: its folders and its stem, unless that is one such as `index`.
std::vector<std::string> module_names(std::string_view path);

/// Returns those of the files that the report's paths, modules and frames name. Each goes to the files whose paths
/// end most like it, since the reporter's folders are not ours.
std::map<index::FileRef, NamedFile> find_named_files(const index::Snapshot& snapshot, const Report& report,
                                                     const std::vector<index::FileRef>& files);

}  // namespace silica::search
