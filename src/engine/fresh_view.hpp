#pragma once

#include "indexer/indexer.hpp"

namespace silica::engine {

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
    const auto reader = index.reader(stop);
    Files files(reader->snapshot, index.loader());
    std::vector<index::FileRef> changed;
    try {
      FreshReply<Reply> made{work(reader, files)};
      changed = files.changed();
      for (const index::FileRef ref : changed) made.changed.emplace_back(reader->snapshot.path(ref));
      if (is_last_try || changed.empty()) return made;
    } catch (const Error&) {
      // An error may rest on old text too, as when it lists a file's symbols.
      changed = files.changed();
      if (is_last_try || changed.empty()) throw;
    }
    index.invalidate(reader->snapshot, changed);
  }
}

}  // namespace silica::engine
