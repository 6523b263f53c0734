#include "indexer/indexer.hpp"

#include <cmath>

#include "extract/selection.hpp"
#include "extract/unreadable.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"

namespace silica::indexer {
namespace {

using namespace std::chrono_literals;

/// How long a shell command gives another process to finish a large update.
constexpr auto k_wait_for_other_writer = 3s;
/// How far into a call a server's answer waits for its background thread, and how long it then gives the latest edits.
constexpr auto k_wait_for_background = 500ms;
constexpr auto k_time_for_quick_jobs = 200ms;
/// Edits come in bursts, and those already taken in need not reach the disk one by one.
constexpr auto k_wait_for_more_edits = 500ms;

IndexStatus status_of(const index::Snapshot& snapshot, size_t pending) {
  IndexStatus status{.docs = snapshot.stats().count(FileStatus::indexed), .pending = pending};
  if (snapshot.built_at != 0) status.built_at = std::floor(static_cast<double>(snapshot.built_at) / 1e6) / 1000;
  if (snapshot.built_at != 0 || !snapshot.segments.empty()) {
    status.state = pending > 0 ? IndexStatus::State::stale : IndexStatus::State::ready;
  }
  return status;
}

std::shared_ptr<const IndexReader> reader_of(index::Snapshot snapshot, size_t pending, const ScanResult& scan) {
  const IndexStatus status = status_of(snapshot, pending);
  IndexReader reader{std::move(snapshot), status, scan.changes.failures, scan.folders, scan.changes.unsearched};
  for (const ChangeSet::Job& job : scan.changes.jobs) {
    if (pending > 0 && !reader.snapshot.find(job.path)) reader.pending_paths.push_back(job.path);
  }
  return std::make_shared<IndexReader>(std::move(reader));
}

bool needs_commit(const ScanResult& scan) {
  const ChangeSet& changes = scan.changes;
  return changes.pending() > 0 || !changes.touched.empty() || changes.settles || scan.snapshot->damaged ||
         scan.snapshot->built_at == 0;
}

/// Adds the files that the plan would leave alone: all of them, or those that failed or have lost their text.
void add_repeats(const ScanResult& scan, const extract::Loader& loader, bool all, ChangeSet& changes) {
  const index::Snapshot current = without_outdated(*scan.snapshot, changes);
  for (const auto& folder : scan.folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      const auto ref = current.find(entry.path);
      if (ref && (all || current.file(*ref).status == FileStatus::failed || current.has_lost_text(*ref, loader)))
        changes.jobs.push_back({entry.path, entry.file_stat.size, ref, 0,
                                extract::select_file(loader.workspace(), *folder, entry).sidecar_candidates});
    }
  }
}

}  // namespace

IndexStatus ScanResult::status() const {
  return status_of(*snapshot, changes.pending());
}

Indexer::Indexer(const std::shared_ptr<const workspace::Workspace>& workspace, Storage& storage, bool watching,
                 std::function<void(const Progress&)> on_progress)
    : workspace_(workspace),
      loader_(workspace, storage),
      store_(*workspace, storage),
      is_watching_(watching),
      on_progress_(std::move(on_progress)),
      tree_(workspace, watching) {
  if (!watching) return;
  const auto pass = [this](const std::stop_token& stop) {
    run_in_background(stop);
    return 0ms;
  };
  background_.emplace(pass, k_wait_for_more_edits);
}

std::shared_ptr<const ScanResult> Indexer::scan() {
  const std::scoped_lock lock(scan_mutex_);
  auto earlier = std::exchange(scan_, nullptr);
  const bool moved = tree_.refresh();
  auto snapshot = unsaved_ ? unsaved_ : store_.load();
  if (earlier && !moved && earlier->snapshot == snapshot) return scan_ = earlier;
  ChangeSet changes = planner_.plan(*workspace_, tree_.folders(), snapshot);
  log_debug(str_cat("compared the files with the index: ", changes.jobs.size(), " to read, ", changes.removed.size(),
                    " removed"));
  return scan_ = std::make_shared<ScanResult>(ScanResult{tree_.folders(), std::move(snapshot), std::move(changes)});
}

/// A walk costs far more than a look at the manifest, so it is repeated only after another writer's commit.
std::shared_ptr<const ScanResult> Indexer::rescan(const std::shared_ptr<const ScanResult>& earlier) {
  return earlier && !is_watching_ && store_.load() == earlier->snapshot ? earlier : scan();
}

void Indexer::invalidate(const index::Snapshot& snapshot, std::span<const index::FileRef> files) {
  const std::scoped_lock lock(scan_mutex_);
  tree_.invalidate();
  for (const index::FileRef ref : files)
    planner_.mark_dirty(std::string(snapshot.path(ref)), snapshot.file(ref).content_hash);
}

std::shared_ptr<const IndexReader> Indexer::reader(const std::stop_token& stop) {
  throw_if_stopped(stop);
  return is_watching_ ? watching_reader() : one_shot_reader(stop);
}

std::shared_ptr<const IndexReader> Indexer::stored_reader() {
  const auto found = scan();
  return reader_of(without_outdated(*found->snapshot, found->changes), found->changes.jobs.size(), *found);
}

/// Returns the stored index, with as many of the latest edits as a moment allows.
std::shared_ptr<const IndexReader> Indexer::quick_reader(const ScanResult& scan) const {
  const ChangeSet& changes = scan.changes;
  std::optional<Timeout> timeout;
  if (is_watching_ && !changes.jobs.empty()) timeout.emplace(k_time_for_quick_jobs);
  index::Snapshot snapshot = *scan.snapshot;
  const size_t done = update_in_memory(loader_, snapshot, changes, changes.quick_jobs(),
                                       timeout ? timeout->token() : std::stop_token());
  return reader_of(std::move(snapshot), changes.jobs.size() - done, scan);
}

std::shared_ptr<const IndexReader> Indexer::one_shot_reader(const std::stop_token& stop) {
  auto found = scan();
  if (!needs_commit(*found)) return reader_of(*found->snapshot, 0, *found);
  try {
    if (const auto lock = store_.lock(found->changes.is_small() ? 0s : k_wait_for_other_writer, stop)) {
      found = rescan(found);
      if (needs_commit(*found))
        update_stored(store_, loader_, *found->snapshot, found->changes, {.on_progress = on_progress_, .stop = stop});
      return reader_of(*store_.load(), 0, *found);
    }
  } catch (const SystemError& error) {
    log_warning(str_cat("the index is not saved: ", error.what()));
    found = rescan(found);
    index::Snapshot snapshot = *found->snapshot;
    update_in_memory(loader_, snapshot, found->changes, found->changes.jobs, stop);
    throw_if_stopped(stop);
    return reader_of(std::move(snapshot), 0, *found);
  }
  throw_if_stopped(stop);
  return quick_reader(*rescan(found));
}

std::shared_ptr<const IndexReader> Indexer::watching_reader() {
  const auto deadline = std::chrono::steady_clock::now() + k_wait_for_background;
  auto found = scan();
  {
    const std::scoped_lock lock(scan_mutex_);
    if (found == reader_scan_ && reader_->status.pending == 0) return reader_;
  }
  const bool is_small = found->changes.is_small();
  if (is_small && needs_commit(*found)) background_->request();
  if (!is_small) {
    background_->request_and_wait(deadline);
    found = scan();
  }
  auto made = quick_reader(*found);
  const std::scoped_lock lock(scan_mutex_);
  reader_scan_ = found;
  return reader_ = made;
}

std::optional<Document> Indexer::stored_document(const std::string& path) {
  const auto snapshot = store_.load();
  const auto ref = snapshot->find(path);
  if (!ref || snapshot->file(*ref).status != FileStatus::indexed) return std::nullopt;
  return snapshot->current_document(*ref, loader_, true);
}

size_t Indexer::update(bool rebuild, const std::stop_token& stop) {
  const auto lock = store_.lock(FolderLock::k_forever, stop);
  throw_if_stopped(stop);
  const auto found = scan();
  // Search checks only the blocks that it reads. This is the moment to check the rest.
  for (const index::LiveSegment& segment : found->snapshot->segments) segment->verify();
  ChangeSet changes = found->changes;
  add_repeats(*found, loader_, rebuild, changes);
  update_stored(store_, loader_, *found->snapshot, changes, {.on_progress = on_progress_, .stop = stop});
  return rebuild ? changes.jobs.size() : found->changes.jobs.size();
}

void Indexer::run_pass(const std::stop_token& stop) {
  try {
    if (!unsaved_) {  // Only this thread sets it.
      const auto held = store_.lock(FolderLock::k_forever, stop);
      if (!held) throw Stopped();
      const auto found = scan();
      if (needs_commit(*found))
        update_stored(store_, loader_, *found->snapshot, found->changes, {500ms, {}, stop, true});
      return;
    }
  } catch (const SystemError& error) {
    if (!is_folder(workspace_->root)) throw;
    log_warning(str_cat("the index is kept in memory from now on: ", error.what()));
  }
  const auto found = scan();
  auto snapshot = std::make_shared<index::Snapshot>(*found->snapshot);
  update_in_memory(loader_, *snapshot, found->changes, found->changes.jobs, stop);
  snapshot->verified_at = found->changes.begun_at;
  snapshot->damaged = false;
  const std::scoped_lock lock(scan_mutex_);
  unsaved_ = std::move(snapshot);
}

void Indexer::run_in_background(const std::stop_token& stop) {
  lower_thread_priority();
  try {
    with_recovery([&] { run_pass(stop); });
  } catch (const std::exception& error) {
    if (!stop.stop_requested()) log_warning(str_cat("indexing failed: ", error.what()));
  }
}

}  // namespace silica::indexer
