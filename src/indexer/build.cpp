#include "indexer/build.hpp"

#include <algorithm>
#include <mutex>

#include <span>
#include "code/source.hpp"
#include "extract/sidecar.hpp"
#include "extract/unreadable.hpp"
#include "indexer/file_role.hpp"
#include "indexer/slow_documents.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/threads.hpp"

namespace silica::indexer {
namespace {

using Clock = std::chrono::steady_clock;

struct SidecarCandidates {
  std::string marks;
  FileStat document_file_stat;  ///< It was taken before the comparison.
  std::string sidecar;          ///< This candidate stands for the document. It is empty if none does.
};

SidecarCandidates examine_candidates(const extract::Loader& loader, const ChangeSet::Job& job,
                                     const std::stop_token& stop) {
  SidecarCandidates found;
  if (job.sidecar_candidates.empty()) return found;
  const std::string& root = loader.workspace().root;
  found.document_file_stat = file_info(join_path(root, job.path)).value_or(FileInfo{}).file_stat;
  const auto named = extract::find_sidecar(root, job.path);
  for (const std::string& note : job.sidecar_candidates) {
    uint64_t content_hash = 0;
    try {
      loader.load(note, loader.open(note), content_hash, stop);
    } catch (const std::runtime_error&) {
      continue;  // A note that cannot be searched stands for nothing. Its own job reports why.
    }
    found.marks += candidate_fingerprint(note, content_hash);
    const auto state = note == named ? sidecar_state(loader, job.path, note, stop) : std::nullopt;
    if (state && state != SourceState::stale) found.sidecar = note;
  }
  return found;
}

/// Whatever goes wrong with a file becomes its record.
void add_file(const extract::Loader& loader, const ChangeSet::Job& job, const std::stop_token& stop,
              SegmentBuilder& builder) {
  const std::string& path = job.path;
  const SidecarCandidates sidecar_candidates = examine_candidates(loader, job, stop);
  index::FileRecord record;
  Document document;
  const auto refuse = [&](FileStatus status, std::string reason) {
    record.status = status;
    document = {.note = std::move(reason)};
  };
  try {
    const InputFile file = loader.open(path);
    record.file_stat = file.file_stat();
    if (sidecar_candidates.sidecar.empty()) {
      document = loader.load(path, file, record.content_hash, stop);
    } else {
      record.content_hash = hash_file(file);
      // The document may have been replaced since it was compared. The next plan then finds another FileStat, and no
      // hash.
      if (file.file_stat() != sidecar_candidates.document_file_stat) record = {};
      refuse(FileStatus::excluded, str_cat(extract::k_converted_reason, sidecar_candidates.sidecar));
    }
    if (document.is_code && code::is_minified(document.text) && path != loader.workspace().named)
      refuse(FileStatus::excluded, std::string(extract::k_minified_reason));
  } catch (const extract::Unreadable& rejection) {
    refuse(rejection.status(), rejection.what());
    if (rejection.cause() == extract::Unreadable::Cause::passing)
      document.properties[k_retry_property] = str_cat(wall_clock_ns() + 300 * k_second);
  } catch (const SystemError& error) {
    const auto info = file_info(join_path(loader.workspace().root, path));
    if (!info) return;
    // A fault that may pass, such as a lack of descriptors, gets no FileStat, and so is tried again.
    using enum std::errc;
    const bool is_lasting = contains(std::array{permission_denied, operation_not_permitted,
                                                too_many_symbolic_link_levels, invalid_argument, is_a_directory},
                                     error.cause());
    record = {.file_stat = is_lasting ? info->file_stat : FileStat{}};
    refuse(FileStatus::failed, unreadable_reason(error.cause()));
  }
  if (!sidecar_candidates.marks.empty()) document.properties[k_candidates_property] = sidecar_candidates.marks;
  log_debug(str_cat(path, ": ", name_of(record.status), document.note.empty() ? "" : ", ", document.note));
  builder.add(path, record, document);
}

/// Lower numbers go first, so that answers during a long build are good. A project's own source and documents come
/// before its tests and its bulk, and the top of the tree before its depths.
ptrdiff_t priority_of(const ChangeSet::Job& job) {
  constexpr uint64_t k_bulky = 256 << 10;
  constexpr ptrdiff_t k_last = 1000;
  const extract::FormatCategory category = extract::format_of(job.path).category;
  const bool is_minor =
      (category != extract::FormatCategory::prose && job.size > k_bulky) ||
      (category == extract::FormatCategory::code && role_of(job.path, {.is_code = true}) != index::FileRole::source);
  return std::ranges::count(job.path, '/') + (is_minor ? k_last : 0);
}

class JobQueue {
 public:
  JobQueue(const std::vector<ChangeSet::Job>& jobs, const BuildOptions& options) : options_(options) {
    progress_.files = jobs.size();
    for (const ChangeSet::Job& job : jobs) progress_.bytes += job.size;
    std::vector<std::pair<ptrdiff_t, const ChangeSet::Job*>> ranked;
    ranked.reserve(jobs.size());
    // The files that could keep one core busy after the others have finished go first of all, unless answers are waited
    // for.
    for (const ChangeSet::Job& job : jobs)
      ranked.emplace_back(!options.answers_meanwhile && job.size > progress_.bytes / 64
                              ? -static_cast<ptrdiff_t>(job.size)
                              : priority_of(job),
                          &job);
    std::ranges::sort(ranked, {}, [](const auto& each) { return std::tie(each.first, each.second->path); });
    order_.reserve(jobs.size());
    for (const auto& [rank, job] : ranked) order_.push_back(job);
  }

  /// A thread is not worth its own segment for less work than this.
  size_t useful_threads() const { return std::min<size_t>(order_.size(), 1 + progress_.bytes / (64 << 10)); }

  /// `own` is the thread's run of jobs. Runs keep a folder's files together in a segment.
  const ChangeSet::Job* take(const ChangeSet::Job* finished, std::span<const ChangeSet::Job* const>& own) {
    const std::scoped_lock lock(mutex_);
    if (finished != nullptr) {
      ++progress_.files_done;
      progress_.bytes_done += finished->size;
      if (options_.on_progress) options_.on_progress(progress_);
    }
    if (own.empty()) own = next_run();
    if (own.empty() || is_abandoned_ || options_.stop.stop_requested()) return nullptr;
    return std::exchange(own, own.subspan(1)).front();
  }

  /// Once some documents have been slow, more may be, and all of them together must not take long either.
  std::chrono::milliseconds time_for_document() {
    const std::scoped_lock lock(mutex_);
    return std::chrono::milliseconds(put_off_.size() < 2 ? 4000 : put_off_.size() < 8 ? 500 : 0);
  }

  void put_off(const ChangeSet::Job& job) {
    const std::scoped_lock lock(mutex_);
    put_off_.push_back(&job);
  }
  std::vector<const ChangeSet::Job*> take_put_off() { return std::move(put_off_); }

  void abandon() {
    const std::scoped_lock lock(mutex_);
    is_abandoned_ = true;
  }

 private:
  std::span<const ChangeSet::Job* const> next_run() {
    const uint64_t room = std::min(progress_.bytes / 256, k_mebibyte / 2);
    const size_t first = next_;
    for (uint64_t bytes = 0; next_ < order_.size() && bytes <= room; ++next_)
      bytes += extract::format_of(order_[next_]->path).is_text() ? order_[next_]->size : room + 1;
    return std::span(order_).subspan(first, next_ - first);
  }

  const BuildOptions& options_;
  std::mutex mutex_;
  std::vector<const ChangeSet::Job*> order_;
  std::vector<const ChangeSet::Job*> put_off_;
  size_t next_ = 0;
  bool is_abandoned_ = false;
  Progress progress_;
};

void add_or_put_off(JobQueue& queue, const extract::Loader& loader, const ChangeSet::Job& job,
                    const std::stop_token& stop, SegmentBuilder& builder) try {
  add_file(loader, job, stop, builder);
} catch (const Stopped&) {
  throw_if_stopped(stop);
  // Without a mark nobody else would read it.
  if (!SlowDocuments(loader).put_off(job)) return add_file(loader.with_patience({}), job, stop, builder);
  queue.put_off(job);
}

void work_through(JobQueue& queue, const extract::Loader& loader, const BuildOptions& options, size_t memory_limit,
                  const std::function<void(const SegmentBuilder&)>& flush) {
  constexpr std::chrono::milliseconds k_max_wait{30'000};
  SegmentBuilder builder;
  auto wait = options.first_flush;
  auto due = Clock::now() + wait;
  std::span<const ChangeSet::Job* const> run;
  for (const ChangeSet::Job* job = queue.take(nullptr, run); job != nullptr; job = queue.take(job, run)) {
    try {
      add_or_put_off(queue, loader, *job, options.stop, builder);
    } catch (const Stopped&) {
      break;
    }
    if (builder.empty() || (builder.memory() < memory_limit && Clock::now() < due)) continue;
    flush(builder);
    builder = {};
    wait = std::min(2 * wait, k_max_wait);
    due = Clock::now() + wait;
  }
  if (!builder.empty()) flush(builder);
}

}  // namespace

std::vector<const ChangeSet::Job*> build_segments(const extract::Loader& loader,
                                                  const std::vector<ChangeSet::Job>& jobs, const BuildOptions& options,
                                                  const std::function<void(const SegmentBuilder&)>& flush) {
  JobQueue queue(jobs, options);
  const extract::Loader timed =
      options.puts_off_slow_documents ? loader.with_patience([&] { return queue.time_for_document(); }) : loader;
  const size_t threads = std::clamp<size_t>(queue.useful_threads(), 1, core_count());
  const size_t memory_limit = std::clamp<size_t>(256 * k_mebibyte / threads, 8 * k_mebibyte, 48 * k_mebibyte);
  run_on_threads(threads, [&] {
    try {
      work_through(queue, timed, options, memory_limit, flush);
    } catch (...) {
      queue.abandon();
      throw;
    }
  });
  return queue.take_put_off();
}

}  // namespace silica::indexer
