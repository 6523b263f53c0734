#pragma once

#include "index/store.hpp"
#include "indexer/build.hpp"

// The ways to bring a snapshot in line with a plan that was made for it.
namespace silica::indexer {

/// Carries the plan out on disk, committing as it goes, and then merges. The caller holds the store's lock.
/// Whenever it stops or fails, the last commit is a whole index. Returns how many documents it put off. Throws Stopped.
size_t update_stored(index::IndexStore& store, const extract::Loader& loader, index::Snapshot snapshot,
                     const ChangeSet& changes, const BuildOptions& options);

/// Carries it out in memory, for an answer that must not wait for the disk or the lock. Of the plan's jobs it does only
/// `jobs`, and only until it is stopped. Returns how many it did.
size_t update_in_memory(const extract::Loader& loader, index::Snapshot& snapshot, const ChangeSet& changes,
                        const std::vector<ChangeSet::Job>& jobs, const std::stop_token& stop = {});

/// Returns the snapshot without the files that have changed or gone. It adds nothing.
index::Snapshot without_outdated(index::Snapshot snapshot, const ChangeSet& changes);

}  // namespace silica::indexer
