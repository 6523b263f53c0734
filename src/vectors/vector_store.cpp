#include "vectors/vector_store.hpp"

#include "platform/random.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/limits.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::vectors {
namespace {

/// The version is part of the folder's name, so that stores in other formats are left alone.
constexpr uint32_t k_vector_format = 1;

}  // namespace

VectorStore::VectorStore(const workspace::Workspace& workspace, Storage& storage, uint64_t identity)
    : storage_(storage), folder_(str_cat(workspace.state_folder, "/vectors-", k_vector_format, '/', hex(identity))) {}

std::map<std::string, FileStat> VectorStore::list() const {
  std::map<std::string, FileStat> found;
  if (!is_folder(folder_)) return found;
  const Directory folder(folder_);
  for (const FolderEntry& entry : folder.list()) {
    const auto info = entry.name.ends_with(".vec") ? folder.info(entry.name) : std::nullopt;
    if (info) found[entry.name] = info->file_stat;
  }
  return found;
}

std::shared_ptr<const VectorSet> VectorStore::load() {
  const std::scoped_lock lock(mutex_);
  auto listed = list();
  if (listed == listed_) return loaded_;
  const auto set = std::make_shared<VectorSet>();
  for (const auto& [name, file_stat] : listed) {
    try {
      const auto known = loaded_->files.find(name);
      const auto file = known != loaded_->files.end() && known->second->file_stat() == file_stat
                            ? known->second
                            : std::make_shared<const VectorFile>(InputFile(join_path(folder_, name)));
      if (set->dimensions == 0) set->dimensions = file->dimensions();
      if (file->dimensions() != 0 && file->dimensions() != set->dimensions) throw Corrupt("vectors differ in length");
      set->files[name] = file;
      for (const VectorEntry& entry : file->entries()) set->places[entry.key] = {file.get(), entry};
    } catch (const Error&) {
      set->damaged[name] = file_stat;
    }
  }
  listed_ = std::move(listed);
  return loaded_ = set;
}

std::optional<FolderLock> VectorStore::lock(std::chrono::milliseconds timeout, const std::stop_token& stop) {
  storage_.make_folders(folder_, k_private_folder);
  auto held = FolderLock::acquire(folder_, timeout, stop);
  if (held) remove_abandoned_files(storage_, folder_);
  return held;
}

void VectorStore::write(VectorFileBuilder& builder) {
  if (builder.empty()) return;
  write_file(storage_, join_path(folder_, hex(random_number()) + ".vec"), builder.finish(),
             AtomicFile::Commit::durable);
}

void VectorStore::compact(const std::unordered_set<uint64_t>& live_keys) {
  constexpr uint64_t k_small_file = 2 * k_mebibyte;
  constexpr ptrdiff_t k_max_small_files = 8;
  const auto set = load();
  const auto is_small = [](const auto& named) { return named.second->file_stat().size < k_small_file; };
  const bool merges = std::ranges::count_if(set->files, is_small) > k_max_small_files;
  VectorFileBuilder builder;
  std::vector<std::string> spent;
  for (const auto& named : set->files) {
    const VectorFile& file = *named.second;
    std::vector<VectorEntry> live;
    size_t live_rows = 0;
    for (const VectorEntry& entry : file.entries()) {
      if (!live_keys.contains(entry.key) || set->places.at(entry.key).file != &file) continue;
      live.push_back(entry);
      live_rows += entry.row_count;
    }
    if (is_small(named) ? !merges : 2 * live_rows >= file.text_hashes().size()) continue;
    for (const VectorEntry& entry : live) {
      for (uint32_t row = 0; row < entry.row_count; ++row) builder.add_row(file.row(entry.first_row + row));
      builder.end_entry(entry.key, entry.row_count);
      if (builder.is_full()) write(builder);
    }
    spent.push_back(named.first);
  }
  write(builder);
  for (const auto& [name, file_stat] : set->damaged) spent.push_back(name);
  for (const std::string& name : spent) discard(storage_, join_path(folder_, name));
}

void VectorStore::clear() {
  for (const auto& [name, file_stat] : list()) storage_.remove(join_path(folder_, name));
}

}  // namespace silica::vectors
