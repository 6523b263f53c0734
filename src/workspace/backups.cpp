#include "workspace/backups.hpp"

#include "platform/random.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/limits.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::workspace {
namespace {

constexpr size_t k_max_backups = 1000;
constexpr uint64_t k_max_backup_bytes = 256 * k_mebibyte;
/// A backup's name is this many random hex digits, a dash and the original's name.
constexpr size_t k_backup_id_digits = 8;

}  // namespace

std::string backups_folder(const Settings& settings) {
  return join_path(settings.home(), "replaced");
}

std::string back_up(const Settings& settings, Storage& storage, const std::string& path) {
  constexpr size_t k_max_stem = 50;  // Each character may take four of a name's 255 bytes.
  const std::string folder = backups_folder(settings);
  std::string copy_path =
      join_path(folder, str_cat(hex(random_number(), k_backup_id_digits), '-',
                                first_characters(file_stem(path), k_max_stem), '.', extension_of(path)));
  try {
    const InputFile original(path);
    storage.make_folders(folder, k_private_folder);
    storage.sync_folder(settings.home());
    AtomicFile copy(storage, copy_path);
    original.for_each_piece([&](std::string_view piece) { copy.append(piece); });
    copy.commit(AtomicFile::Commit::create);
    prune_backups(settings, storage);
  } catch (const SystemError& error) {
    throw Error(ErrorCode::io_error,
                str_cat(file_name(path), " is left as it is, because no copy of its text can be kept (", error.what(),
                        "); make room, or set SILICA_HOME to a folder that you can write"));
  }
  return copy_path;
}

std::vector<Backup> list_backups(const Settings& settings) {
  const std::string folder = backups_folder(settings);
  std::vector<Backup> backups;
  if (!is_folder(folder)) return backups;
  for (const FolderEntry& entry : list_folder(folder)) {
    if (entry.type != FileType::regular || !is_hex(entry.name.substr(0, entry.name.find('-')), k_backup_id_digits))
      continue;
    std::string path = join_path(folder, entry.name);
    if (const auto info = file_info(path)) backups.push_back({std::move(path), info->file_stat});
  }
  std::ranges::sort(backups, std::greater(), [](const Backup& backup) { return backup.file_stat.modified; });
  return backups;
}

void prune_backups(const Settings& settings, Storage& storage) {
  if (!is_folder(backups_folder(settings))) return;
  remove_abandoned_files(storage, backups_folder(settings));
  const int64_t oldest_kept = wall_clock_ns() - k_backup_days * k_day;
  size_t count = 0;
  uint64_t bytes = 0;
  for (const Backup& backup : list_backups(settings)) {
    bytes += backup.file_stat.size;
    // The newest copy stays whatever its size, since a reply has just named it.
    ++count;
    const bool is_excess = count > k_max_backups || (count > 1 && bytes > k_max_backup_bytes);
    if (is_excess || backup.file_stat.modified < oldest_kept) discard(storage, backup.path);
  }
}

}  // namespace silica::workspace
