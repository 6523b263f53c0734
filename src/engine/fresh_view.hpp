#pragma once

#include <typeinfo>

#include "indexer/indexer.hpp"
#include "search/document_cache.hpp"
#include "util/strings.hpp"

namespace silica::engine {

/// Call this while `error` is being handled. What was not found may lie in a pending file, so the hint says so.
[[noreturn]] inline void rethrow_with_pending(const Error& error, size_t pending) {
  const bool may_be_absence = error.code() == ErrorCode::not_found || error.code() == ErrorCode::bad_argument;
  if (pending == 0 || !may_be_absence || typeid(error) != typeid(Error)) throw;
  throw Error(error.code(),
              str_cat(error.what(), "; ", count_of(pending, "file"), " still to be indexed, so ask again shortly"));
}

template <class Reply>
struct FreshReply {
  Reply reply;
  std::vector<std::string> changed;  ///< These files changed under the second try too.
};

/// Catches the index up and calls `work` with a reader and a `Files` over it, which reads texts and knows the files
/// that turn out to have changed. If any did, the index may have missed a write, so it catches up and `work` runs once
/// more.
template <class Reply, class Files>
FreshReply<Reply> with_fresh_view(indexer::Indexer& index, const std::stop_token& stop, const auto& work) {
  for (bool is_last_try = false;; is_last_try = true) {
    auto reader = index.reader(stop);
    // Only a search can make do with the beginning of a file.
    if (std::is_same_v<Files, search::DocumentCache> && reader->with_grown_files) reader = reader->with_grown_files;
    Files files(reader->snapshot, index.loader());
    std::vector<index::FileRef> changed;
    try {
      FreshReply<Reply> made{work(reader, files)};
      changed = files.changed();
      for (const index::FileRef ref : changed) made.changed.emplace_back(reader->snapshot.path(ref));
      if (is_last_try || changed.empty()) return made;
    } catch (const Error& error) {
      // An error may rest on old text too, as when it lists a file's symbols.
      changed = files.changed();
      if (is_last_try || changed.empty()) rethrow_with_pending(error, reader->status.pending);
    }
    index.invalidate(reader->snapshot, changed);
  }
}

}  // namespace silica::engine
