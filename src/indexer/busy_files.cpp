#include "indexer/busy_files.hpp"

#include "code/language.hpp"
#include "extract/format.hpp"
#include "util/strings.hpp"

namespace silica::indexer {

bool may_be_log(std::string_view path) {
  return extract::format_of(path).is_text() && code::language_of(path) == nullptr && !extract::is_markdown(path);
}

bool only_logs_grow(const ChangeSet& changes, const index::Snapshot& snapshot) {
  const auto is_growing = [&](const ChangeSet::Job& job) {
    return may_be_log(job.path) && job.has_grown(snapshot) && wall_clock_ns() - job.changed_at < 2 * k_second;
  };
  return !changes.jobs.empty() && changes.removed.empty() && std::ranges::all_of(changes.jobs, is_growing);
}

BusyFiles::Verdict BusyFiles::judge(const ChangeSet& changes, const index::Snapshot& snapshot) {
  constexpr std::chrono::minutes k_remembered_for{2};
  constexpr std::chrono::seconds k_between_saves{5};
  constexpr int k_changes_of_busy_file = 3;
  Verdict verdict{changes.quick_jobs()};
  if (changes.is_bulk()) return {std::move(verdict.quick_jobs), true};

  const std::scoped_lock lock(mutex_);
  const auto now = Clock::now();
  std::erase_if(histories_, [&](const auto& each) { return now - each.second.seen > k_remembered_for; });
  for (const ChangeSet::Job& job : changes.jobs) {
    const auto quick = std::ranges::find(verdict.quick_jobs, job.path, &ChangeSet::Job::path);
    const bool is_quick = quick != verdict.quick_jobs.end();
    if (is_quick && job.size < index::k_smallest_growing_file) continue;
    History& history = histories_[job.path];
    history.seen = now;
    if (std::exchange(history.changed_at, job.changed_at) != job.changed_at) {
      history.changes = std::min(history.changes + 1, k_changes_of_busy_file);
      history.was_waited_for &= history.changes == k_changes_of_busy_file;
    }
    const bool is_log = may_be_log(job.path) && (job.has_grown(snapshot) || history.changes == k_changes_of_busy_file);
    if (is_log && is_quick) verdict.quick_jobs.erase(quick);
    if (!is_log && !is_quick) verdict.should_wait |= !std::exchange(history.was_waited_for, true);
  }
  verdict.should_save = !only_logs_grow(changes, snapshot) || now > next_save_;
  if (verdict.should_save) next_save_ = now + k_between_saves;
  return verdict;
}

}  // namespace silica::indexer
