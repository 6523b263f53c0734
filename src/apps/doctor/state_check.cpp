#include "apps/doctor/checks.hpp"
#include "util/strings.hpp"
#include "workspace/backups.hpp"
#include "workspace/state_folders.hpp"

namespace silica::doctor {
namespace {

std::string size_text(uint64_t bytes) {
  return bytes < 10 * k_mebibyte ? str_cat((bytes + 1023) / 1024, " KiB") : str_cat(bytes / k_mebibyte, " MiB");
}

std::string describe_state(const workspace::StateFolder& state) {
  if (state.root.empty()) return str_cat("an unknown root in ", state.path, " (", size_text(state.bytes), ')');
  return str_cat(state.root, " (", size_text(state.bytes), state.is_abandoned ? str_cat(", gone, in ", state.path) : "",
                 ')');
}

}  // namespace

Result check_state(const workspace::Settings& settings) {
  constexpr size_t k_max_listed = 8;
  std::vector<workspace::StateFolder> states = list_state_folders(settings);
  std::ranges::sort(states, std::greater(), &workspace::StateFolder::bytes);
  uint64_t bytes = 0;
  std::vector<std::string> listed;
  for (const workspace::StateFolder& state : states) {
    bytes += state.bytes;
    if (listed.size() < k_max_listed) listed.push_back(describe_state(state));
  }
  if (states.size() > listed.size()) listed.push_back(str_cat(states.size() - listed.size(), " smaller ones"));
  Result result{Status::ok, str_cat(settings.home(), " holds ", size_text(bytes), " for ",
                                    count_of(states.size(), "root"), listed.empty() ? "" : ": ", join(listed, ", "))};

  if (const std::vector<workspace::Backup> backups = list_backups(settings); !backups.empty()) {
    uint64_t backup_bytes = 0;
    for (const workspace::Backup& backup : backups) backup_bytes += backup.file_stat.size;
    result.detail += str_cat("; ", count_of(backups.size(), "replaced file"), " (", size_text(backup_bytes), ") in ",
                             workspace::backups_folder(settings), ", kept for ", workspace::k_backup_days, " days");
  }
  if (const auto expired = std::ranges::count_if(states, &workspace::StateFolder::is_expired); expired > 0) {
    result.status = Status::warn;
    result.hint = str_cat("run `silica-core index` to clear the text of ", count_of(expired, "root"),
                          " unused for over ", workspace::k_state_days, " days");
  } else if (const auto abandoned = std::ranges::count_if(states, &workspace::StateFolder::is_abandoned);
             abandoned > 0) {
    result.hint = str_cat(
        "the text of ", count_of(abandoned, "gone or unknown root"), " is cleared ", workspace::k_state_days,
        " days after its last use; to clear it now, delete its folder under ", workspace::states_folder(settings));
  }
  return result;
}

}  // namespace silica::doctor
