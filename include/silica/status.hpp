#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace silica {

/// The values are stored.
enum class FileStatus : uint8_t {
  indexed,      ///< in the index, and equal to what is on disk
  changed,      ///< new or different since the index last caught up
  excluded,     ///< by a rule, its type or a limit
  failed,       ///< could not be read
  unconverted,  ///< a document that yields no text, such as a scan
};
constexpr size_t k_file_status_count = 5;

/// Whether a sidecar still stands for the document that it was made from.
enum class SourceState : uint8_t { current, stale, unverifiable };

struct IndexStatus {
  enum class State : uint8_t { cold, stale, ready };

  State state = State::cold;
  size_t docs = 0;
  std::optional<double> built_at;  ///< Seconds since the epoch.
  size_t pending = 0;              ///< Files that the index has not caught up with.
};

std::string_view name_of(FileStatus status);
std::string_view name_of(SourceState state);
std::string_view name_of(IndexStatus::State state);

struct Progress {
  size_t files_done = 0;
  size_t files = 0;
  uint64_t bytes_done = 0;
  uint64_t bytes = 0;
  std::string_view activity = "indexing";  ///< Or `embedding`, or `downloading`, which counts no files.
};

}  // namespace silica
