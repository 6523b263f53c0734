#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "silica/error.hpp"
#include "silica/status.hpp"

namespace silica {

struct ReadRequest {
  std::string path;  ///< Or `path:12`, `path:10-40`, `path#Section`, the end of a path, a symbol or a note's name.
  /// The first line; 1 if unset. Beside `section`, it picks the section of that title which holds this line.
  std::optional<int64_t> start;
  int64_t end = 0;     ///< 0 is the end of the file.
  int64_t column = 1;  ///< The character of line `start` to begin at.
  std::string section;
  int64_t max_chars = 16000;
  std::string expect_version;
  bool image = false;               ///< Also render the PDF page that the text begins on.
  std::string highlight;            ///< Words to mark on that image; it implies `image`.
  std::stop_token stop = {};        ///< A stop that is requested through it makes the call throw `Stopped`.
  std::string working_folder = {};  ///< A path that is not found from the root is tried from this absolute one.
  bool outline = false;             ///< Give only the outline, from line `start` on.
  bool raw = false;  ///< Serve a text file as it is on disk, even if it is a document, such as a web page.
  std::optional<int64_t> line_count = {};  ///< At most this many lines, unless `end` is given.
};

struct OutlineRow {
  uint32_t level = 1;
  std::string title;
  uint32_t line = 1;
  std::optional<uint32_t> end_line;
  std::string kind;  ///< Of a symbol; empty in prose.
};

struct Outline {
  std::vector<OutlineRow> rows;
  bool truncated = false;                ///< Rows were cut to keep the reply small.
  std::vector<OutlineRow> nearest = {};  ///< In an error, these rows are the most like the title that was asked for.
};

struct PageStart {
  uint32_t page = 1;
  uint32_t line = 1;
  std::optional<std::string> page_label = {};  ///< The number printed on it, if that is not `page`.
};

struct PageImage {
  uint32_t page = 1;
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t highlighted = 0;  ///< How many words were marked.
  std::string png;
  std::optional<std::string> path;  ///< A file with the same bytes, unless it could not be written.
};

struct ReadReply {
  std::string root;
  std::string path;
  std::string version;
  uint64_t start = 1;
  uint64_t end = 0;
  std::string text;
  bool truncated = false;
  std::optional<uint64_t> next_start;
  std::optional<uint64_t> next_column;  ///< Where the rest of line `end` begins, if it was cut.
  Outline outline;
  std::optional<std::string> source;
  std::optional<SourceState> source_state;
  std::optional<uint32_t> pages;
  std::optional<std::vector<PageStart>> page_map;
  std::optional<std::string> extract_path;
  std::optional<PageImage> image;
  bool has_crlf = false;  ///< The file's lines end in `\r\n`, though those of `text` do not.
  bool has_bom = false;
  std::string warning;                 ///< Why `text` must not be written back as the whole note.
  std::optional<uint64_t> lines = {};  ///< How many lines the file has, unless it is too large to count them.
  bool is_outline_only = false;
  bool wants_outline = false;  ///< The whole file was asked for and did not fit, so the outline tells what is left.
};

/// The file is not at the expected version. `version` is empty if it is gone.
class ChangedError : public Error {
 public:
  ChangedError(const std::string& hint, std::string version)
      : Error(ErrorCode::changed, hint), version_(std::move(version)) {}
  const std::string& version() const { return version_; }

 private:
  std::string version_;
};

/// No section, or more than one, has the title.
class SectionError : public Error {
 public:
  SectionError(ErrorCode code, const std::string& hint, Outline outline)
      : Error(code, hint), outline_(std::move(outline)) {}
  const Outline& outline() const { return outline_; }

 private:
  Outline outline_;
};

}  // namespace silica
