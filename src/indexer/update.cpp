#include "indexer/update.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_set>

#include "extract/format.hpp"
#include "extract/unreadable.hpp"
#include "index/merge.hpp"
#include "indexer/reuse.hpp"
#include "platform/random.hpp"
#include "util/hash.hpp"

namespace silica::indexer {
namespace {

void apply_removals_and_file_stats(index::Snapshot& snapshot, const ChangeSet& changes) {
  for (const index::FileRef ref : changes.removed) snapshot.segments[ref.segment].remove(ref.file);
  for (const auto& [ref, file_stat] : changes.touched) snapshot.segments[ref.segment].update_stat(ref.file, file_stat);
}

void merge_as_needed(index::IndexStore& store, index::Snapshot& snapshot, const std::stop_token& stop) {
  for (auto chosen = choose_merge(snapshot.segments); !chosen.empty(); chosen = choose_merge(snapshot.segments)) {
    std::ranges::sort(chosen, std::greater());
    std::vector<index::LiveSegment> inputs;
    for (const size_t position : chosen) {
      inputs.push_back(std::move(snapshot.segments[position]));
      snapshot.segments.erase(snapshot.segments.begin() + static_cast<ptrdiff_t>(position));
    }
    snapshot.segments.emplace_back(store.write_segment(
        [&](uint64_t id, const index::ByteSink& sink) { index::merge_segments(inputs, id, sink, stop); }));
    store.commit(snapshot);
  }
}

/// The cache keys of the documents that the plan removes or replaces.
std::unordered_set<uint64_t> outdated_documents(const extract::TextCache& cache, const index::Snapshot& snapshot,
                                                const ChangeSet& changes) {
  std::unordered_set<uint64_t> keys;
  const auto note = [&](index::FileRef ref) {
    if (const uint64_t key = snapshot.text_key(ref); cache.text_path(key)) keys.insert(key);
  };
  std::ranges::for_each(changes.removed, note);
  for (const ChangeSet::Job& job : changes.jobs) {
    if (job.outdated) note(*job.outdated);
  }
  return keys;
}

void sweep_cache(const extract::TextCache& cache, const index::Snapshot& snapshot,
                 const std::unordered_set<uint64_t>& dead) {
  std::unordered_set<uint64_t> live;
  snapshot.for_each_file([&](index::FileRef ref) { live.insert(snapshot.text_key(ref)); });
  cache.sweep(live, dead);
}

}  // namespace

size_t update_stored(index::IndexStore& store, const extract::Loader& loader, index::Snapshot snapshot,
                     const ChangeSet& changes, const BuildOptions& options) {
  // What a killed writer left behind goes first, so that repeated kills cannot pile it up.
  store.remove_unused(snapshot);
  const auto dead = outdated_documents(loader.cache(), snapshot, changes);
  const bool is_first_build = snapshot.segments.empty();
  if (is_first_build) snapshot.verified_at = changes.begun_at;
  const index::Snapshot before = snapshot;
  apply_removals_and_file_stats(snapshot, changes);

  const std::vector<ChangeSet::Job> jobs =
      options.reuses_work ? reuse_earlier_work(store, loader, snapshot, changes.jobs, options.stop) : changes.jobs;
  if (!jobs.empty() && jobs.size() < changes.jobs.size() && options.answers_meanwhile) store.commit(snapshot);
  std::mutex mutex;
  size_t files_left = jobs.size();
  const auto put_off = build_segments(loader, jobs, options, [&](const SegmentBuilder& builder) {
    auto segment = store.write_segment([&](uint64_t id, const index::ByteSink& sink) { builder.write(id, sink); });
    const std::scoped_lock lock(mutex);
    files_left -= segment->file_count();
    snapshot.add(std::move(segment));
    if (files_left > 0) store.commit(snapshot);
  });
  if (options.stop.stop_requested() && files_left > 0) throw Stopped();
  for (const ChangeSet::Job* job : put_off) {
    if (job->outdated) snapshot.segments[job->outdated->segment].remove(job->outdated->file);
  }

  snapshot.drop_empty_segments();
  snapshot.verified_at = changes.begun_at;
  if (changes.pending() > 0 || snapshot.built_at == 0) snapshot.built_at = wall_clock_ns();
  store.commit(snapshot);
  merge_as_needed(store, snapshot, options.stop);
  if (options.reuses_work && changes.pending() >= index::k_fewest_for_branch) store.retire(before, snapshot);
  store.remove_unused(snapshot);
  const auto is_document = [](const ChangeSet::Job& job) {
    return extract::format_of(job.path).category == extract::FormatCategory::document;
  };
  if (!dead.empty() || is_first_build || std::ranges::any_of(changes.jobs, is_document))
    sweep_cache(loader.cache(), snapshot, dead);
  return put_off.size();
}

size_t update_in_memory(const extract::Loader& loader, index::Snapshot& snapshot, const ChangeSet& changes,
                        const std::vector<ChangeSet::Job>& jobs, const std::stop_token& stop) {
  snapshot = without_outdated(std::move(snapshot), changes);
  std::mutex mutex;
  size_t done = 0;
  const auto put_off = build_segments(loader, jobs, {.stop = stop}, [&](const SegmentBuilder& builder) {
    const uint64_t id = random_number();
    std::string bytes;
    builder.write(id, [&](std::string_view piece) { bytes += piece; });
    const std::scoped_lock lock(mutex);
    done += snapshot.segments.emplace_back(std::make_shared<index::Segment>(std::move(bytes), id))->file_count();
  });
  if (!stop.stop_requested()) done = jobs.size() - put_off.size();  // A file that has vanished is done too.
  if (done == changes.jobs.size() && (changes.pending() > 0 || snapshot.built_at == 0))
    snapshot.built_at = wall_clock_ns();
  return done;
}

index::Snapshot without_outdated(index::Snapshot snapshot, const ChangeSet& changes) {
  apply_removals_and_file_stats(snapshot, changes);
  for (const ChangeSet::Job& job : changes.jobs) {
    if (job.outdated) snapshot.segments[job.outdated->segment].remove(job.outdated->file);
  }
  return snapshot;
}

}  // namespace silica::indexer
