#include "index/build.hpp"

#include <algorithm>
#include <mutex>

#include <span>
#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/threads.hpp"
#include "code/source.hpp"
#include "extract/sidecar.hpp"
#include "extract/unreadable.hpp"

namespace silica {
namespace {

using Clock = std::chrono::steady_clock;

struct Namesakes {
  std::string marks;
  Stamp document_stamp;  ///< From before the comparison.
  std::string sidecar;   ///< The one that stands for the document, if one does.
};

Namesakes examine_namesakes(const Loader& loader, const Plan::Job& job, const std::stop_token& stop) {
  Namesakes found;
  if (job.namesakes.empty()) return found;
  const std::string& root = loader.workspace().root;
  found.document_stamp = file_info(join_path(root, job.path)).value_or(FileInfo{}).stamp;
  const auto named = find_sidecar(root, job.path);
  for (const std::string& note : job.namesakes) {
    uint64_t content_hash = 0;
    try {
      loader.load(note, loader.open(note), content_hash, stop);
    } catch (const std::runtime_error&) {
      continue;  // A note that cannot be searched stands for nothing. Its own job reports why.
    }
    found.marks += namesake_mark(note, content_hash);
    const auto state = note == named ? sidecar_state(loader, job.path, note, stop) : std::nullopt;
    if (state && state != SourceState::stale) found.sidecar = note;
  }
  return found;
}

/// Whatever goes wrong with a file becomes its record.
void add_file(const Loader& loader, const Plan::Job& job, const std::stop_token& stop, SegmentBuilder& builder) {
  const std::string& path = job.path;
  const Namesakes namesakes = examine_namesakes(loader, job, stop);
  FileRecord record;
  Document document;
  const auto refuse = [&](FileStatus status, std::string reason) {
    record.status = status;
    document = {.note = std::move(reason)};
  };
  try {
    const InputFile file = loader.open(path);
    record.stamp = file.stamp();
    if (namesakes.sidecar.empty()) {
      document = loader.load(path, file, record.content_hash, stop);
    } else {
      record.content_hash = hash_file(file);
      // The document may have been replaced since it was compared. The next plan then finds another stamp, and no hash.
      if (file.stamp() != namesakes.document_stamp) record = {};
      refuse(FileStatus::excluded, cat(k_converted_reason, namesakes.sidecar));
    }
    if (document.is_code && is_minified(document.text)) refuse(FileStatus::excluded, "minified");
  } catch (const Unreadable& refusal) {
    refuse(refusal.status(), refusal.what());
  } catch (const SystemError& error) {
    const auto info = file_info(join_path(loader.workspace().root, path));
    if (!info) return;
    // A fault that may pass, such as a lack of descriptors, gets no stamp, and so is tried again.
    const bool is_lasting = contains(std::array{EACCES, EPERM, ELOOP, EINVAL, EISDIR}, error.number());
    record = {.stamp = is_lasting ? info->stamp : Stamp{}};
    refuse(FileStatus::failed, unreadable_reason(error.number()));
  }
  if (!namesakes.marks.empty()) document.properties[k_namesakes_property] = namesakes.marks;
  builder.add(path, record, document);
}

/// Lower goes first, so that answers during a long build are good ones: a project's own source and documents before its
/// tests and its bulk, and the top of the tree before its depths.
ptrdiff_t lateness_of(const Plan::Job& job) {
  constexpr uint64_t k_bulky = 256 << 10;
  constexpr ptrdiff_t k_last = 1000;
  const Lane lane = format_of(job.path).lane;
  const bool is_minor = (lane != Lane::prose && job.size > k_bulky) ||
                        (lane == Lane::code && role_of(job.path, {.is_code = true}) != FileRole::source);
  return std::ranges::count(job.path, '/') + (is_minor ? k_last : 0);
}

class JobQueue {
 public:
  JobQueue(const std::vector<Plan::Job>& jobs, const BuildOptions& options) : options_(options) {
    progress_.files = jobs.size();
    for (const Plan::Job& job : jobs) progress_.bytes += job.size;
    std::vector<std::pair<ptrdiff_t, const Plan::Job*>> ranked;
    ranked.reserve(jobs.size());
    // The files that could keep one core busy after the others have finished go first of all, unless answers are waited
    // for.
    for (const Plan::Job& job : jobs)
      ranked.emplace_back(!options.answers_meanwhile && job.size > progress_.bytes / 64
                              ? -static_cast<ptrdiff_t>(job.size)
                              : lateness_of(job),
                          &job);
    std::ranges::sort(ranked, {}, [](const auto& each) { return std::tie(each.first, each.second->path); });
    order_.reserve(jobs.size());
    for (const auto& [rank, job] : ranked) order_.push_back(job);
  }

  /// A thread is not worth its own segment for less work than this.
  size_t useful_threads() const { return std::min<size_t>(order_.size(), 1 + progress_.bytes / (64 << 10)); }

  /// `own` is the thread's run of jobs. Runs keep a folder's files together in a segment.
  const Plan::Job* take(const Plan::Job* finished, std::span<const Plan::Job* const>& own) {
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

  void abandon() {
    const std::scoped_lock lock(mutex_);
    is_abandoned_ = true;
  }

 private:
  std::span<const Plan::Job* const> next_run() {
    const uint64_t room = std::min(progress_.bytes / 256, k_mebibyte / 2);
    const size_t first = next_;
    for (uint64_t bytes = 0; next_ < order_.size() && bytes <= room; ++next_)
      bytes += format_of(order_[next_]->path).is_text() ? order_[next_]->size : room + 1;
    return std::span(order_).subspan(first, next_ - first);
  }

  const BuildOptions& options_;
  std::mutex mutex_;
  std::vector<const Plan::Job*> order_;
  size_t next_ = 0;
  bool is_abandoned_ = false;
  Progress progress_;
};

void work_through(JobQueue& queue, const Loader& loader, const BuildOptions& options, size_t memory_limit,
                  const std::function<void(const SegmentBuilder&)>& flush) {
  constexpr std::chrono::milliseconds k_longest_wait{30'000};
  SegmentBuilder builder;
  auto wait = options.first_flush;
  auto due = Clock::now() + wait;
  std::span<const Plan::Job* const> run;
  for (const Plan::Job* job = queue.take(nullptr, run); job != nullptr; job = queue.take(job, run)) {
    try {
      add_file(loader, *job, options.stop, builder);
    } catch (const Stopped&) {
      break;
    }
    if (builder.empty() || (builder.memory() < memory_limit && Clock::now() < due)) continue;
    flush(builder);
    builder = {};
    wait = std::min(2 * wait, k_longest_wait);
    due = Clock::now() + wait;
  }
  if (!builder.empty()) flush(builder);
}

}  // namespace

void build_segments(const Loader& loader, const std::vector<Plan::Job>& jobs, const BuildOptions& options,
                    const std::function<void(const SegmentBuilder&)>& flush) {
  JobQueue queue(jobs, options);
  const size_t threads = std::clamp<size_t>(queue.useful_threads(), 1, core_count());
  const size_t memory_limit = std::clamp<size_t>(256 * k_mebibyte / threads, 8 * k_mebibyte, 48 * k_mebibyte);
  run_on_threads(threads, [&] {
    try {
      work_through(queue, loader, options, memory_limit, flush);
    } catch (...) {
      queue.abandon();
      throw;
    }
  });
}

}  // namespace silica
