#pragma once

#include "index/store.hpp"
#include "indexer/planner.hpp"

namespace silica::indexer {

/// Does the jobs whose path and content were indexed before: on another branch, or in another root such as a worktree
/// or a clone. It puts their entries into `snapshot`, and returns the other jobs. The caller holds the store's lock,
/// and commits. Throws Stopped.
std::vector<ChangeSet::Job> reuse_earlier_work(index::IndexStore& store, const extract::Loader& loader,
                                               index::Snapshot& snapshot, std::vector<ChangeSet::Job> jobs,
                                               const std::stop_token& stop);

}  // namespace silica::indexer
