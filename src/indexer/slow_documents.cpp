#include "indexer/slow_documents.hpp"

#include "extract/unreadable.hpp"
#include "platform/process.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"

namespace silica::indexer {
namespace {

constexpr std::string_view k_finisher_flag = "--internal-finish";

std::string mark_for(std::string_view path, uint64_t size, int64_t changed_at) {
  return hex(hash_bytes(str_cat(path, ' ', size, ' ', changed_at)));
}

}  // namespace

SlowDocuments::SlowDocuments(const extract::Loader& loader)
    : loader_(loader), folder_(join_path(loader.workspace().state_folder, "slow")) {}

std::string SlowDocuments::mark_of(const ChangeSet::Job& job) {
  return mark_for(job.path, job.size, job.changed_at);
}

std::set<std::string> SlowDocuments::waiting() const try {
  std::set<std::string> marks;
  if (!exists(folder_)) return marks;
  for (FolderEntry& entry : list_folder(folder_)) {
    if (is_hex(entry.name, 16)) marks.insert(std::move(entry.name));
  }
  return marks;
} catch (const SystemError& error) {
  log_debug(error.what());
  return {};
}

bool SlowDocuments::put_off(const ChangeSet::Job& job) const try {
  loader_.storage().make_folders(folder_, k_private_folder);
  write_file(loader_.storage(), join_path(folder_, mark_of(job)), job.path, AtomicFile::Commit::cache);
  return true;
} catch (const SystemError& error) {
  log_debug(error.what());
  return false;
}

size_t SlowDocuments::background_threads() {
  return std::max(2U, core_count() / 2);
}

/// A suspended process keeps its lock, so the others pass on to the next one.
std::optional<index::WriterLock> SlowDocuments::take_turn(std::chrono::milliseconds timeout,
                                                          const std::stop_token& stop) const {
  for (int turn = 0;; ++turn) {
    const std::string folder = str_cat(folder_, "/lock-", turn);
    loader_.storage().make_folders(folder, k_private_folder);
    auto lock = index::WriterLock::acquire(folder, timeout, stop);
    throw_if_stopped(stop);
    if (lock || !index::WriterLock::has_stalled(folder)) return lock;
  }
}

void SlowDocuments::extract(const std::string& mark, const std::stop_token& stop) const {
  const std::string mark_path = join_path(folder_, mark);
  const std::string path = read_small_file(mark_path).value_or("");
  const auto is_wanted = [&] {
    const auto info = file_info(join_path(loader_.workspace().root, path));
    return info && mark_for(path, info->file_stat.size, info->file_stat.changed) == mark && exists(mark_path);
  };
  uint64_t content_hash = 0;
  try {
    // The work ends early if the document changes or goes, or the state is cleared.
    std::stop_source unwanted;
    const std::stop_callback pass_on(stop, [&] { unwanted.request_stop(); });
    const std::jthread watcher([&](const std::stop_token& done) {
      while (is_wanted() && sleep_unless_stopped(std::chrono::milliseconds(500), done)) {
      }
      unwanted.request_stop();
    });
    if (is_wanted()) loader_.load(path, loader_.open(path), content_hash, unwanted.get_token());
  } catch (const extract::Unreadable& failure) {
    // The next update records it, and must not begin the work again to learn of it.
    if (failure.cause() == extract::Unreadable::Cause::passing)
      loader_.cache().store_failure(extract::text_key(path, content_hash), loader_.workspace().config.limits, failure);
  } catch (const std::exception& error) {
    throw_if_stopped(stop);
    log_debug(str_cat(path, ": ", error.what()));
  }
  loader_.storage().remove(mark_path);
}

bool SlowDocuments::finish(std::chrono::milliseconds timeout, size_t threads, const std::stop_token& stop) const {
  if (waiting().empty()) return true;
  const auto lock = take_turn(timeout, stop);
  for (auto marks = waiting(); lock && !marks.empty(); marks = waiting()) {
    const std::vector<std::string> batch(marks.begin(), marks.end());
    for_each_index(batch.size(), threads, [&](size_t i) { extract(batch[i], stop); });
  }
  return lock.has_value();
}

void SlowDocuments::finish_in_another_process() const try {
  if (waiting().empty() || !take_turn({}, {})) return;
  const workspace::Workspace& workspace = loader_.workspace();
  start_detached(
      {own_executable(), std::string(k_finisher_flag), workspace.settings.home(), workspace.root, workspace.named});
} catch (const SystemError& error) {
  log_warning(str_cat("slow documents are left to `silica-core index`: ", error.what()));
}

std::optional<int> run_slow_documents_child(std::span<char* const> arguments) {
  if (arguments.size() != 5 || arguments[1] != k_finisher_flag) return std::nullopt;
  try {
    set_environment_variable("SILICA_HOME", arguments[2]);
    lower_thread_priority();
    const workspace::Workspace root(arguments[3], {});
    const std::string named = arguments[4];
    const extract::Loader loader(std::make_shared<workspace::Workspace>(named.empty() ? root : root.for_named(named)),
                                 disk_storage());
    SlowDocuments(loader).finish(std::chrono::seconds(1), SlowDocuments::background_threads(), {});
    return 0;
  } catch (const std::exception&) {
    return 1;
  }
}

}  // namespace silica::indexer
