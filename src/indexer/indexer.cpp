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
/// How often it indexes a log again that is still growing.
constexpr int64_t k_between_saves_of_logs = 30 * k_second;
/// How long it indexes in memory when that process is suspended.
constexpr auto k_time_beside_stalled_writer = 6s;
constexpr std::string_view k_stalled_writer =
    "another silica-core process holds the index and shows no sign of life; if it is suspended, resume or end it";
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

/// `undone` counts the scan's jobs that the snapshot lacks.
std::shared_ptr<IndexReader> reader_of(index::Snapshot snapshot, size_t undone, const ScanResult& scan) {
  const ChangeSet& changes = scan.changes;
  const IndexStatus status = status_of(snapshot, undone + changes.slow_documents.size());
  auto reader = std::make_shared<IndexReader>(IndexReader{std::move(snapshot), status, changes.failures, scan.folders,
                                                          changes.unsearched, changes.slow_documents});
  for (const ChangeSet::Job& job : changes.jobs) {
    if (undone > 0 && !reader->snapshot.find(job.path)) reader->pending_paths.push_back(job.path);
  }
  return reader;
}

struct MemoryUpdate {
  std::shared_ptr<const IndexReader> reader;
  bool is_whole = false;  ///< It did all the jobs that it was given.
};

/// Returns the stored index, with as many of these jobs as can be done before the stop.
MemoryUpdate read_with(const extract::Loader& loader, const ScanResult& scan, const std::vector<ChangeSet::Job>& jobs,
                       const std::stop_token& stop) {
  index::Snapshot snapshot = *scan.snapshot;
  const size_t done = update_in_memory(loader, snapshot, scan.changes, jobs, stop);
  const auto reader = reader_of(std::move(snapshot), scan.changes.jobs.size() - done, scan);
  std::shared_ptr<IndexReader> with_grown;
  for (const ChangeSet::Job& job : scan.changes.jobs) {
    if (!job.outdated || !job.has_grown(*scan.snapshot) || reader->snapshot.find(job.path)) continue;
    if (!with_grown) with_grown = std::make_shared<IndexReader>(*reader);
    with_grown->snapshot.segments[job.outdated->segment].restore(job.outdated->file,
                                                                 scan.snapshot->file(*job.outdated).file_stat);
    with_grown->snapshot.grown.push_back(*job.outdated);
  }
  reader->with_grown_files = std::move(with_grown);
  return {reader, done == jobs.size()};
}

bool needs_commit(const ScanResult& scan) {
  const ChangeSet& changes = scan.changes;
  return !changes.jobs.empty() || !changes.removed.empty() || !changes.touched.empty() || changes.settles ||
         scan.snapshot->damaged || scan.snapshot->built_at == 0;
}

void set_slow_documents_aside(const std::set<std::string>& marks, ChangeSet& changes) {
  if (marks.empty()) return;
  std::erase_if(changes.jobs, [&](const ChangeSet::Job& job) {
    if (!marks.contains(SlowDocuments::mark_of(job))) return false;
    changes.slow_documents.push_back(job.path);
    if (job.outdated) changes.removed.push_back(*job.outdated);
    return true;
  });
}

/// Adds the files that the plan would leave alone: all of them, or those that failed or have lost their text.
void add_repeats(const ScanResult& scan, const extract::Loader& loader, bool all, ChangeSet& changes) {
  const index::Snapshot current = without_outdated(*scan.snapshot, changes);
  for (const auto& folder : scan.folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      const auto ref = current.find(entry.path);
      if (ref && (all || current.file(*ref).status == FileStatus::failed || current.has_lost_text(*ref, loader)))
        changes.jobs.push_back({entry.path, entry.file_stat.size, ref, entry.file_stat.changed,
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
      slow_documents_(loader_),
      is_watching_(watching),
      on_progress_(std::move(on_progress)),
      tree_(workspace, watching) {
  if (!watching) return;
  const auto pass = [this](const std::stop_token& stop) {
    run_in_background(stop);
    return 0ms;
  };
  // Each worker wakes the other, but only after a scan, which this holds back until both exist.
  const std::scoped_lock lock(scan_mutex_);
  background_.emplace(pass, k_wait_for_more_edits);
  finisher_.emplace([this](const std::stop_token& stop) {
    finish_slow_documents(stop);
    return 1000ms;
  });
}

Indexer::~Indexer() {
  if (finisher_) finisher_->stop();
  if (background_) background_->stop();
}

std::shared_ptr<const ScanResult> Indexer::scan() {
  const std::scoped_lock lock(scan_mutex_);
  auto earlier = std::exchange(scan_, nullptr);
  const bool moved = tree_.refresh();
  auto snapshot = unsaved_ ? unsaved_ : store_.load();
  std::set<std::string> slow_marks = slow_documents_.waiting();
  if (earlier && !moved && earlier->snapshot == snapshot && earlier->slow_marks == slow_marks) return scan_ = earlier;
  ChangeSet changes = planner_.plan(*workspace_, tree_.folders(), snapshot);
  set_slow_documents_aside(slow_marks, changes);
  log_debug(str_cat("compared the files with the index: ", changes.jobs.size(), " to read, ", changes.removed.size(),
                    " removed"));
  return scan_ = std::make_shared<ScanResult>(
             ScanResult{tree_.folders(), std::move(snapshot), std::move(changes), std::move(slow_marks)});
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

std::shared_ptr<const IndexReader> Indexer::one_shot_reader(const std::stop_token& stop) {
  auto reader = catch_up_once(stop);
  throw_if_stopped(stop);
  if (reader->status.pending > 0) slow_documents_.finish_in_another_process();
  return reader;
}

std::shared_ptr<const IndexReader> Indexer::catch_up_once(const std::stop_token& stop) {
  auto found = scan();
  if (!needs_commit(*found)) return reader_of(*found->snapshot, 0, *found);
  if (only_logs_grow(found->changes, *found->snapshot) &&
      wall_clock_ns() - found->snapshot->built_at < k_between_saves_of_logs)
    return read_with(loader_, *found, {}, stop).reader;
  try {
    if (const auto lock = store_.lock(found->changes.is_small() ? 0s : k_wait_for_other_writer, stop)) {
      found = rescan(found);
      const size_t put_off = needs_commit(*found) ? update_stored(store_, loader_, *found->snapshot, found->changes,
                                                                  {.on_progress = on_progress_, .stop = stop})
                                                  : 0;
      return reader_of(*store_.load(), put_off, *found);
    }
  } catch (const SystemError& error) {
    log_warning(str_cat("the index is not saved: ", error.what()));
    found = rescan(found);
    return read_with(loader_, *found, found->changes.jobs, stop).reader;
  }
  throw_if_stopped(stop);
  found = rescan(found);
  if (found->changes.is_small() || !store_.has_stalled_writer())
    return read_with(loader_, *found, found->changes.quick_jobs(), stop).reader;
  log_warning(k_stalled_writer);
  const Timeout timeout(k_time_beside_stalled_writer, stop);
  return read_with(loader_, *found, found->changes.jobs, timeout.token()).reader;
}

std::shared_ptr<const IndexReader> Indexer::watching_reader() {
  const auto deadline = std::chrono::steady_clock::now() + k_wait_for_background;
  auto found = scan();
  if (!found->changes.slow_documents.empty()) finisher_->request();
  BusyFiles::Verdict verdict = busy_files_.judge(found->changes, *found->snapshot);
  if (verdict.should_wait) {
    background_->request_and_wait(deadline);
    found = scan();
    verdict = busy_files_.judge(found->changes, *found->snapshot);
  }
  if (verdict.should_save && needs_commit(*found)) background_->request();
  {
    const std::scoped_lock lock(scan_mutex_);
    if (found == reader_scan_) return reader_;
  }
  std::optional<Timeout> timeout;
  if (!verdict.quick_jobs.empty()) timeout.emplace(k_time_for_quick_jobs);
  MemoryUpdate made = read_with(loader_, *found, verdict.quick_jobs, timeout ? timeout->token() : std::stop_token());
  const std::scoped_lock lock(scan_mutex_);
  reader_scan_ = made.is_whole ? found : nullptr;
  return reader_ = std::move(made.reader);
}

std::optional<Document> Indexer::stored_document(const std::string& path) {
  const auto snapshot = store_.load();
  const auto ref = snapshot->find(path);
  if (!ref || snapshot->file(*ref).status != FileStatus::indexed) return std::nullopt;
  return snapshot->current_document(*ref, loader_, true);
}

bool Indexer::has_only_grown_since(const std::string& path, std::string_view version) {
  if (!may_be_log(path)) return false;
  const auto snapshot = store_.load();
  const auto ref = snapshot->find(path);
  if (!ref) return false;
  const index::FileRecord record = snapshot->file(*ref);
  return record.file_stat.size >= index::k_smallest_growing_file && version_text(record.version) == version &&
         loader_.text_if_unchanged(path, record.file_stat, record.content_hash, record.is_verbatim(), true);
}

index::WriterLock Indexer::wait_for_lock(const std::stop_token& stop) {
  std::string_view said;
  while (true) {
    if (auto lock = store_.lock(k_wait_for_other_writer, stop)) return *std::move(lock);
    const std::string_view why =
        store_.has_stalled_writer() ? k_stalled_writer : "waiting for another silica-core process, which is indexing";
    if (!sleep_unless_stopped(200ms, stop)) throw Stopped();
    if (std::exchange(said, why) != why) log_warning(why);
  }
}

size_t Indexer::update(bool rebuild, const std::stop_token& stop) {
  BuildOptions options{.on_progress = on_progress_, .stop = stop, .reuses_work = !rebuild};
  size_t changed = 0;
  {
    const index::WriterLock lock = wait_for_lock(stop);
    throw_if_stopped(stop);
    const auto found = scan();
    // Search checks only the blocks that it reads. This is the moment to check the rest.
    for (const index::LiveSegment& segment : found->snapshot->segments) segment->verify();
    loader_.cache().forget_failures(rebuild);
    if (rebuild) store_.prune_retired(0);
    ChangeSet changes = found->changes;
    add_repeats(*found, loader_, rebuild, changes);
    changed = (rebuild ? changes : found->changes).jobs.size() + changes.slow_documents.size();
    if (update_stored(store_, loader_, *found->snapshot, changes, options) + changes.slow_documents.size() == 0)
      return changed;
  }
  // Others may write the index while the slow documents are read.
  if (!slow_documents_.finish(k_wait_for_other_writer, core_count(), stop)) {
    log_warning("waiting for another silica-core process, which reads slow documents");
    slow_documents_.finish(FolderLock::k_forever, core_count(), stop);
  }
  const index::WriterLock lock = wait_for_lock(stop);
  const auto found = scan();
  options.puts_off_slow_documents = false;
  update_stored(store_, loader_, *found->snapshot, found->changes, options);
  return changed;
}

/// Returns false if the changes must be kept in memory.
bool Indexer::save_changes(const std::stop_token& stop) {
  if (has_failed_to_save_) return false;
  try {
    const auto held = store_.lock(FolderLock::k_forever, stop);
    throw_if_stopped(stop);
    if (!held) {
      if (!unsaved_) log_warning(k_stalled_writer);  // Only this thread sets it.
      return false;
    }
    if (unsaved_) {
      const std::scoped_lock lock(scan_mutex_);
      unsaved_ = nullptr;
    }
    const auto found = scan();
    if (needs_commit(*found)) update_stored(store_, loader_, *found->snapshot, found->changes, {500ms, {}, stop, true});
    return true;
  } catch (const SystemError& error) {
    if (!is_folder(workspace_->root)) throw;
    log_warning(str_cat("the index is kept in memory from now on: ", error.what()));
    has_failed_to_save_ = true;
    return false;
  }
}

void Indexer::run_pass(const std::stop_token& stop) {
  if (save_changes(stop)) return;
  const auto found = scan();
  auto snapshot = std::make_shared<index::Snapshot>(*found->snapshot);
  update_in_memory(loader_, *snapshot, found->changes, found->changes.jobs, stop);
  snapshot->drop_empty_segments();
  snapshot->verified_at = found->changes.begun_at;
  snapshot->damaged = false;
  const std::scoped_lock lock(scan_mutex_);
  unsaved_ = std::move(snapshot);
}

void Indexer::finish_slow_documents(const std::stop_token& stop) try {
  if (slow_documents_.waiting().empty()) return;
  lower_thread_priority();
  slow_documents_.finish(FolderLock::k_forever, SlowDocuments::background_threads(), stop);
  if (needs_commit(*scan())) background_->request();
} catch (const std::exception& error) {
  if (!stop.stop_requested()) log_warning(str_cat("a slow document is left: ", error.what()));
}

void Indexer::run_in_background(const std::stop_token& stop) {
  lower_thread_priority();
  try {
    with_recovery([&] { run_pass(stop); });
    if (!slow_documents_.waiting().empty() && !scan()->changes.slow_documents.empty()) finisher_->request();
  } catch (const std::exception& error) {
    if (!stop.stop_requested()) log_warning(str_cat("indexing failed: ", error.what()));
  }
}

}  // namespace silica::indexer
