#pragma once

#include "indexer/indexer.hpp"

namespace silica::engine {

/// Catches the index up and calls `work` with a reader and a `Files` over it, which reads texts and notes the files
/// that turn out to have changed. If any did, the index may have missed a write, so it catches up and `work` runs once
/// more. What changes again by then is for `work` to report.
template <class Files>
auto with_fresh_view(indexer::Indexer& index, const std::stop_token& stop, const auto& work) {
  for (bool is_last_try = false;; is_last_try = true) {
    const auto reader = index.reader(stop);
    Files files(reader->snapshot, index.loader());
    try {
      auto reply = work(reader, files);
      if (is_last_try || files.changed().empty()) return reply;
    } catch (const Error&) {
      // An error may rest on old text too, as when it lists a file's symbols.
      if (is_last_try || files.changed().empty()) throw;
    }
    index.invalidate(reader->snapshot, files.changed());
  }
}

}  // namespace silica::engine
