#include "util/storage.hpp"

#include "platform/file.hpp"
#include "platform/process.hpp"
#include "platform/random.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::inline util {
AtomicFile::AtomicFile(Storage& storage, std::string path, uint32_t mode)
    : storage_(storage),
      path_(std::move(path)),
      temporary_(join_path(parent_path(path_), str_cat(".silica-", process_id(), '-', hex(random_number()), ".tmp"))),
      output_(storage.create(temporary_, mode)) {}

AtomicFile::~AtomicFile() {
  if (output_) discard(storage_, temporary_);
}

void AtomicFile::sync() {
  if (!std::exchange(is_synced_, true)) output_->sync();
}

void AtomicFile::commit(Commit how) {
  if (how != Commit::cache) sync();
  storage_.rename(temporary_, path_, how != Commit::create);
  output_.reset();
  if (how != Commit::cache) storage_.sync_folder(std::string(parent_path(path_)));
}

void write_file(Storage& storage, const std::string& path, std::string_view bytes, AtomicFile::Commit how,
                uint32_t mode) {
  // A cache folder can be large, and is cleaned by its own sweep.
  if (how != AtomicFile::Commit::cache) remove_abandoned_files(storage, std::string(parent_path(path)));
  AtomicFile file(storage, path, mode);
  file.append(bytes);
  file.commit(how);
}

void write_file_like(Storage& storage, const std::string& path, std::string_view bytes, const FileInfo& model,
                     AtomicFile::Commit how) {
  remove_abandoned_files(storage, std::string(parent_path(path)));
  AtomicFile file(storage, path);
  file.append(bytes);
  file.copy_permissions(model);
  file.commit(how);
}

void remove_abandoned_files(Storage& storage, const std::string& folder) {
  for (const FolderEntry& entry : list_folder(folder)) {
    if (!entry.name.starts_with(".silica-") || !entry.name.ends_with(".tmp")) continue;
    // A user's file may have the same prefix and suffix, so the whole name must match our pattern.
    const std::vector<std::string_view> parts = split(without_extension(entry.name), '-');
    if (parts.size() != 3 || !is_hex(parts[2], 16)) continue;
    const int32_t writer = parse_number<int32_t>(parts[1]).value_or(0);
    if (writer > 0 && !is_running(writer)) discard(storage, join_path(folder, entry.name));
  }
}

void remove_tree(Storage& storage, const std::string& path) {
  if (file_info(path).value_or(FileInfo{}).type == FileType::folder) {
    for (const FolderEntry& entry : list_folder(path)) remove_tree(storage, join_path(path, entry.name));
  }
  storage.remove(path);
}

void discard(Storage& storage, const std::string& path) noexcept {
  try {
    storage.remove(path);
  } catch (const std::exception& error) {
    log_warning(error.what());
  }
}

}  // namespace silica::inline util
