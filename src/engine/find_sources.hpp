#pragma once

#include <vector>

#include "engine/scope.hpp"
#include "search/find/matches.hpp"

namespace silica::engine {

/// A file that `find` has to read.
struct FindSource {
  enum class Origin : uint8_t {
    indexed,
    left_out,  ///< its type or its size keeps it out of the index
    pending,   ///< the index has not caught up with it
  };

  std::string_view path;  ///< It points into the reader.
  Origin origin = Origin::indexed;
  index::FileRef ref;
};

struct FindSources {
  std::vector<FindSource> files;  ///< They are sorted by path.
  size_t unread = 0;              ///< These pending documents would take too long to extract.
};

/// Lists the files in scope that the index cannot rule out.
FindSources list_sources(const extract::Loader& loader, const indexer::IndexReader& reader, const Scope& scope,
                         const search::Pattern& pattern);

/// Feeds the file's text, as it is on disk now, to the collector. Returns `indexed` if it could be searched.
FileStatus search_source(const extract::Loader& loader, const index::Snapshot& snapshot, const FindSource& source,
                         search::MatchCollector& collector, const std::stop_token& stop);

/// A web page of prose is searched by its text. This returns a few `path:line` where its markup has the pattern.
std::vector<std::string> places_in_markup(const extract::Loader& loader, const index::Snapshot& snapshot,
                                          const Scope& scope, const search::Pattern& pattern);

}  // namespace silica::engine
