#include "index/live_index.hpp"

#include <cmath>

#include "base/log.hpp"
#include "base/strings.hpp"
#include "base/threads.hpp"
#include "extract/selection.hpp"
#include "extract/unreadable.hpp"

namespace silica {
namespace {

using namespace std::chrono_literals;

/// How long a shell command gives another process to finish a large update.
constexpr auto k_wait_for_other_writer = 3s;
/// How far into a call a server's answer waits for its background thread, and how long it then gives the latest edits.
constexpr auto k_wait_for_background = 500ms;
constexpr auto k_time_for_quick_jobs = 200ms;
/// Edits come in bursts, and those already taken in need not reach the disk one by one.
constexpr auto k_wait_for_more_edits = 500ms;

IndexStatus status_of(const Snapshot& snapshot, size_t pending) {
  IndexStatus status{.docs = snapshot.totals().count(FileStatus::indexed), .pending = pending};
  if (snapshot.built_at != 0) status.built_at = std::floor(static_cast<double>(snapshot.built_at) / 1e6) / 1000;
  if (snapshot.built_at != 0 || !snapshot.segments.empty()) {
    status.state = pending > 0 ? IndexStatus::State::stale : IndexStatus::State::ready;
  }
  return status;
}

std::shared_ptr<const View> view_of(Snapshot snapshot, size_t pending, const Survey& survey) {
  const IndexStatus status = status_of(snapshot, pending);
  return std::make_shared<View>(
      View{std::move(snapshot), status, survey.plan.faults, survey.folders, survey.plan.unsearched});
}

bool needs_commit(const Survey& survey) {
  const Plan& plan = survey.plan;
  return plan.pending() > 0 || !plan.touched.empty() || plan.settles || survey.snapshot->damaged ||
         survey.snapshot->built_at == 0;
}

/// Adds the files that the plan would leave alone: all of them, or those that failed or have lost their text.
void add_repeats(const Survey& survey, const Loader& loader, bool all, Plan& plan) {
  const Snapshot current = without_outdated(*survey.snapshot, plan);
  for (const auto& folder : survey.folders) {
    for (const Entry& entry : folder->entries) {
      const auto ref = current.find(entry.path);
      if (ref && (all || current.file(*ref).status == FileStatus::failed || current.has_lost_text(*ref, loader)))
        plan.jobs.push_back(
            {entry.path, entry.stamp.size, ref, 0, select_file(loader.workspace(), *folder, entry).namesakes});
    }
  }
}

}  // namespace

IndexStatus Survey::status() const {
  return status_of(*snapshot, plan.pending());
}

LiveIndex::LiveIndex(const std::shared_ptr<const Workspace>& workspace, Storage& storage, bool resident,
                     std::function<void(const Progress&)> on_progress)
    : workspace_(workspace),
      loader_(workspace, storage),
      store_(*workspace, storage),
      resident_(resident),
      on_progress_(std::move(on_progress)),
      tree_(workspace, resident) {
  if (resident) background_ = std::jthread([this](const std::stop_token& stop) { run_background(stop); });
}

std::shared_ptr<const Survey> LiveIndex::survey() {
  const std::scoped_lock lock(survey_mutex_);
  auto earlier = std::exchange(survey_, nullptr);
  const bool moved = tree_.refresh();
  auto snapshot = unsaved_ ? unsaved_ : store_.load();
  if (earlier && !moved && earlier->snapshot == snapshot) return survey_ = earlier;
  Plan plan = planner_.plan(*workspace_, tree_.folders(), snapshot);
  return survey_ = std::make_shared<Survey>(Survey{tree_.folders(), std::move(snapshot), std::move(plan)});
}

/// A walk costs far more than a look at the manifest, so it is repeated only after another writer's commit.
std::shared_ptr<const Survey> LiveIndex::survey_again(const std::shared_ptr<const Survey>& earlier) {
  return earlier && !resident_ && store_.load() == earlier->snapshot ? earlier : survey();
}

void LiveIndex::distrust(const Snapshot& snapshot, std::span<const FileRef> files) {
  const std::scoped_lock lock(survey_mutex_);
  tree_.distrust();
  for (const FileRef ref : files) planner_.suspect(std::string(snapshot.path(ref)), snapshot.file(ref).content_hash);
}

std::shared_ptr<const View> LiveIndex::view() {
  return resident_ ? view_resident() : view_one_shot();
}

/// The stored index, with as many of the latest edits as a moment allows.
std::shared_ptr<const View> LiveIndex::quick_view(const Survey& survey) const {
  const Plan& plan = survey.plan;
  std::optional<Timeout> timeout;
  if (resident_ && !plan.jobs.empty()) timeout.emplace(k_time_for_quick_jobs);
  Snapshot snapshot = *survey.snapshot;
  const size_t done =
      update_in_memory(loader_, snapshot, plan, plan.quick_jobs(), timeout ? timeout->token() : std::stop_token());
  return view_of(std::move(snapshot), plan.jobs.size() - done, survey);
}

std::shared_ptr<const View> LiveIndex::view_one_shot() {
  auto found = survey();
  if (!needs_commit(*found)) return view_of(*found->snapshot, 0, *found);
  try {
    if (const auto lock = store_.lock(found->plan.is_small() ? 0s : k_wait_for_other_writer)) {
      found = survey_again(found);
      if (needs_commit(*found))
        update_stored(store_, loader_, *found->snapshot, found->plan, {.on_progress = on_progress_});
      return view_of(*store_.load(), 0, *found);
    }
  } catch (const SystemError& error) {
    log_warning(cat("the index is not saved: ", error.what()));
    found = survey_again(found);
    Snapshot snapshot = *found->snapshot;
    update_in_memory(loader_, snapshot, found->plan, found->plan.jobs);
    return view_of(std::move(snapshot), 0, *found);
  }
  return quick_view(*survey_again(found));
}

std::shared_ptr<const View> LiveIndex::view_resident() {
  const auto deadline = std::chrono::steady_clock::now() + k_wait_for_background;
  auto found = survey();
  {
    const std::scoped_lock lock(survey_mutex_);
    if (found == viewed_survey_ && view_->status.pending == 0) return view_;
  }
  const bool is_small = found->plan.is_small();
  if (needs_commit(*found)) request_background_round(is_small ? std::nullopt : std::optional(deadline));
  if (!is_small) found = survey();
  auto made = quick_view(*found);
  const std::scoped_lock lock(survey_mutex_);
  viewed_survey_ = found;
  return view_ = made;
}

std::optional<Document> LiveIndex::stored_document(const std::string& path) {
  const auto snapshot = store_.load();
  const auto ref = snapshot->find(path);
  if (!ref || snapshot->file(*ref).status != FileStatus::indexed) return std::nullopt;
  return snapshot->current_document(*ref, loader_, true);
}

size_t LiveIndex::update(bool rebuild) {
  const auto lock = store_.lock(FolderLock::k_forever);
  const auto found = survey();
  // Search checks only the blocks that it reads. This is the moment to check the rest.
  for (const LiveSegment& segment : found->snapshot->segments) segment->verify();
  Plan plan = found->plan;
  add_repeats(*found, loader_, rebuild, plan);
  update_stored(store_, loader_, *found->snapshot, plan, {.on_progress = on_progress_});
  return rebuild ? plan.jobs.size() : found->plan.jobs.size();
}

void LiveIndex::request_background_round(std::optional<std::chrono::steady_clock::time_point> wait_until) {
  std::unique_lock lock(rounds_mutex_);
  const uint64_t round = ++rounds_wanted_;
  round_is_urgent_ |= wait_until.has_value();
  rounds_changed_.notify_all();
  if (wait_until) rounds_changed_.wait_until(lock, *wait_until, [&] { return rounds_done_ >= round; });
}

void LiveIndex::run_round(const std::stop_token& stop) {
  try {
    if (!unsaved_) {  // Only this thread sets it.
      const auto held = store_.lock(FolderLock::k_forever, stop);
      if (!held) throw Stopped();
      const auto found = survey();
      if (needs_commit(*found)) update_stored(store_, loader_, *found->snapshot, found->plan, {500ms, {}, stop, true});
      return;
    }
  } catch (const SystemError& error) {
    if (!is_folder(workspace_->root)) throw;
    log_warning(cat("the index is kept in memory from now on: ", error.what()));
  }
  const auto found = survey();
  auto snapshot = std::make_shared<Snapshot>(*found->snapshot);
  update_in_memory(loader_, *snapshot, found->plan, found->plan.jobs, stop);
  snapshot->verified_at = found->plan.begun_at;
  snapshot->damaged = false;
  const std::scoped_lock lock(survey_mutex_);
  unsaved_ = std::move(snapshot);
}

void LiveIndex::run_background(const std::stop_token& stop) {
  lower_thread_priority();
  std::unique_lock lock(rounds_mutex_);
  while (rounds_changed_.wait(lock, stop, [&] { return rounds_wanted_ > rounds_done_; })) {
    rounds_changed_.wait_for(lock, stop, k_wait_for_more_edits, [&] { return round_is_urgent_; });
    if (stop.stop_requested()) return;
    const uint64_t round = rounds_wanted_;
    round_is_urgent_ = false;
    lock.unlock();
    try {
      with_recovery([&] { run_round(stop); });
    } catch (const Stopped&) {
      return;
    } catch (const std::exception& error) {
      log_warning(cat("indexing failed: ", error.what()));
    }
    lock.lock();
    rounds_done_ = round;
    rounds_changed_.notify_all();
  }
}

}  // namespace silica
