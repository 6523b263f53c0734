#pragma once

#include <map>
#include <string>
#include <vector>

#include "extract/loader.hpp"

namespace silica::convert {

struct Figure {
  std::string name;  ///< The file name within `Images/`.
  std::string bytes;
};

/// A file converted to Markdown, with a record of what converted it.
struct Conversion {
  std::string text;
  std::string converter;
  std::string tool;  ///< The program or library, with its version where that is known.
  bool is_transcript = false;
  std::map<std::string, std::string> properties;  ///< The same keys as in Document::properties.
  std::vector<Figure> figures;
  std::string warning;  ///< Why the converter is not the preferred one.
};

/// The file to convert.
struct Source {
  const extract::Loader& loader;
  std::string path;
  const InputFile& file;
  std::stop_token stop;

  const workspace::Settings& settings() const { return loader.workspace().settings; }
  const workspace::Limits& limits() const { return loader.workspace().config.limits; }
  std::string absolute() const;
};

bool can_convert(std::string_view path);

/// Picks the converter by the file's kind and the user's settings. Throws `bad_argument` or Unreadable.
Conversion convert(const Source& source);

/// Joins the pages, putting each non-empty one under a heading with its number.
std::string paged_text(const std::vector<std::string>& pages);

}  // namespace silica::convert
