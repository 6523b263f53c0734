#include "indexer/slow_documents.hpp"

#include "platform/lock.hpp"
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
constexpr const char* k_finished_ending = ".done";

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

void SlowDocuments::put_off(const ChangeSet::Job& job) const try {
  loader_.storage().make_folders(folder_, k_private_folder);
  write_file(loader_.storage(), join_path(folder_, mark_of(job)), job.path, AtomicFile::Commit::cache);
} catch (const SystemError& error) {
  log_warning(str_cat(job.path, " is slow to read, and needs `silica-core index`: ", error.what()));
}

bool SlowDocuments::take_finished(const ChangeSet::Job& job) const {
  const std::string path = join_path(folder_, mark_of(job) + k_finished_ending);
  if (!exists(path)) return false;
  discard(loader_.storage(), path);
  return true;
}

void SlowDocuments::extract(const std::string& mark, const std::stop_token& stop) const {
  const std::string mark_path = join_path(folder_, mark);
  const std::string path = read_small_file(mark_path).value_or("");
  const auto is_wanted = [&] {
    const auto info = file_info(join_path(loader_.workspace().root, path));
    return info && mark_for(path, info->file_stat.size, info->file_stat.changed) == mark && exists(mark_path);
  };
  try {
    // The work ends early if the document changes or goes, or the state is cleared.
    std::stop_source unwanted;
    const std::stop_callback pass_on(stop, [&] { unwanted.request_stop(); });
    const std::jthread watcher([&](const std::stop_token& done) {
      while (is_wanted() && sleep_unless_stopped(std::chrono::milliseconds(500), done)) {
      }
      unwanted.request_stop();
    });
    uint64_t content_hash = 0;
    if (is_wanted()) loader_.load(path, loader_.open(path), content_hash, unwanted.get_token());
  } catch (const std::exception& error) {
    throw_if_stopped(stop);
    log_debug(str_cat(path, ": ", error.what()));  // The next update records the failure.
  }
  is_wanted() ? loader_.storage().rename(mark_path, mark_path + k_finished_ending, true)
              : loader_.storage().remove(mark_path);
}

void SlowDocuments::finish(std::chrono::milliseconds timeout, size_t threads, const std::stop_token& stop) const {
  if (waiting().empty()) return;
  const auto lock = FolderLock::acquire(folder_, timeout, stop);
  throw_if_stopped(stop);
  for (auto marks = waiting(); lock && !marks.empty(); marks = waiting()) {
    const std::vector<std::string> batch(marks.begin(), marks.end());
    for_each_index(batch.size(), threads, [&](size_t i) { extract(batch[i], stop); });
  }
}

void SlowDocuments::finish_in_another_process() const try {
  if (waiting().empty() || !FolderLock::acquire(folder_, {})) return;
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
    SlowDocuments(loader).finish(std::chrono::seconds(1), std::max(1U, core_count() / 2), {});
    return 0;
  } catch (const std::exception&) {
    return 1;
  }
}

}  // namespace silica::indexer
