#include "index/store.hpp"

#include "analysis/analyzer.hpp"
#include "extract/text_cache.hpp"
#include "platform/random.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::index {
namespace {

constexpr std::string_view k_manifest_name = "manifest";

/// Hashes everything besides the files that decides what the index holds.
uint64_t fingerprint_of(const workspace::Workspace& workspace) {
  return hash_bytes(str_cat(analysis::analyzer_version(), ' ', k_chunker_version, ' ', k_fields_version, ' ',
                            extract::k_extraction_version, ' ', bytes_of(workspace.config.limits), workspace.root));
}

uint64_t bytes_on_disk(const Snapshot& snapshot) {
  uint64_t bytes = 0;
  for (const LiveSegment& segment : snapshot.segments) bytes += segment->size();
  return bytes;
}

std::string encode_changes(const LiveSegment& segment) {
  std::string out;
  put_varint(out, segment.deleted_count());
  for (uint32_t file = 0, previous = 0; file < segment->file_count(); ++file) {
    if (segment.is_deleted(file)) put_varint(out, file - std::exchange(previous, file));
  }
  for (const auto& [file, file_stat] : segment.updated_stats()) {
    put_varint(out, file);
    out += bytes_of(file_stat);
  }
  return out;
}

void apply_changes(ByteReader changes, LiveSegment& segment) {
  for (uint32_t left = changes.count(), file = 0; left > 0; --left) segment.remove(file += changes.varint32());
  while (!changes.done()) {
    const uint32_t file = changes.below(segment->file_count());
    segment.update_stat(file, changes.record<FileStat>());
  }
}

}  // namespace

IndexStore::IndexStore(const workspace::Workspace& workspace, Storage& storage)
    : storage_(storage),
      folder_(join_path(workspace.state_folder, str_cat("index-", k_index_format))),
      manifest_path_(join_path(folder_, k_manifest_name)),
      retired_folder_(folder_ + "-retired"),
      fingerprint_(fingerprint_of(workspace)) {}

std::string IndexStore::segment_path(uint64_t id) const {
  return join_path(folder_, hex(id) + ".seg");
}

// Touching a mapping of a file that was cut short would kill the process.
bool IndexStore::is_untouched(const Segment& segment) const {
  const auto info = file_info(segment_path(segment.id()));
  return info && info->file_stat == segment.file_stat();
}

std::shared_ptr<const Segment> IndexStore::open_segment(uint64_t id) const {
  if (corrupt_.contains(id)) throw Corrupt("a segment was found damaged");
  if (loaded_) {
    for (const LiveSegment& segment : loaded_->segments) {
      if (segment->id() == id && is_untouched(*segment)) return segment.shared();
    }
  }
  return std::make_shared<Segment>(InputFile(segment_path(id)), id);
}

Snapshot IndexStore::read_manifest(std::string_view bytes) const {
  Snapshot snapshot;
  ByteReader reader(verify_checksum(bytes));
  if (reader.record<uint64_t>() != fingerprint_) return snapshot;
  snapshot.built_at = reader.record<int64_t>();
  snapshot.verified_at = reader.record<int64_t>();
  while (!reader.done()) {
    const auto id = reader.record<uint64_t>();
    const ByteReader changes(reader.string());
    try {
      LiveSegment segment(open_segment(id));
      apply_changes(changes, segment);
      snapshot.segments.push_back(std::move(segment));
    } catch (const Error&) {
      snapshot.damaged = true;
    }
  }
  return snapshot;
}

std::shared_ptr<const Snapshot> IndexStore::load() {
  const std::scoped_lock lock(mutex_);
  std::optional<std::string> manifest = read_small_file(manifest_path_);
  const auto untouched = [&](const LiveSegment& segment) { return is_untouched(*segment); };
  if (loaded_ && manifest.value_or("") == loaded_manifest_ && std::ranges::all_of(loaded_->segments, untouched)) {
    return loaded_;
  }
  Snapshot snapshot;
  while (manifest) {
    try {
      snapshot = read_manifest(*manifest);
    } catch (const Corrupt&) {
      snapshot = {.damaged = true};
    }
    // A segment is also missing when a writer has merged it away since we read the manifest.
    if (!snapshot.damaged) break;
    auto newer = read_small_file(manifest_path_);
    if (newer == manifest) break;
    manifest = std::move(newer);
  }
  loaded_manifest_ = manifest.value_or("");
  return loaded_ = std::make_shared<Snapshot>(std::move(snapshot));
}

void IndexStore::drop_corrupt_segments() {
  const auto snapshot = load();
  const std::scoped_lock lock(mutex_);
  const size_t known = corrupt_.size();
  for (const LiveSegment& segment : snapshot->segments) {
    try {
      segment->verify();
    } catch (const Corrupt&) {
      corrupt_.insert(segment->id());
    }
  }
  // With every checksum right, the fault could be anywhere.
  if (corrupt_.size() == known && !snapshot->damaged) {
    for (const LiveSegment& segment : snapshot->segments) corrupt_.insert(segment->id());
  }
  loaded_.reset();
}

std::optional<WriterLock> IndexStore::lock(std::chrono::milliseconds timeout, const std::stop_token& stop) {
  storage_.make_folders(folder_, k_private_folder);
  return WriterLock::acquire(folder_, timeout, stop);
}

std::shared_ptr<const Segment> IndexStore::write_segment(const std::function<void(uint64_t, const ByteSink&)>& write) {
  const uint64_t id = random_number();
  AtomicFile file(storage_, segment_path(id));
  write(id, [&](std::string_view bytes) { file.append(bytes); });
  file.commit();
  return std::make_shared<Segment>(InputFile(segment_path(id)), id);
}

void IndexStore::commit(const Snapshot& snapshot) {
  std::string manifest = str_cat(bytes_of(fingerprint_), bytes_of(snapshot.built_at), bytes_of(snapshot.verified_at));
  for (const LiveSegment& segment : snapshot.segments) {
    manifest += bytes_of(segment->id());
    put_string(manifest, encode_changes(segment));
  }
  write_file(storage_, manifest_path_, append_checksum(std::move(manifest)), AtomicFile::Commit::durable);
}

void IndexStore::remove_unused(const Snapshot& snapshot) {
  std::set<std::string> used{manifest_path_, join_path(folder_, ".lock")};
  for (const LiveSegment& segment : snapshot.segments) used.insert(segment_path(segment->id()));
  for (const FolderEntry& entry : list_folder(folder_)) {
    if (const std::string path = join_path(folder_, entry.name); !used.contains(path)) discard(storage_, path);
  }
  prune_retired(UINT64_MAX);
}

void IndexStore::retire(const Snapshot& before, const Snapshot& after) try {
  for (const LiveSegment& segment : before.segments) {
    if (std::ranges::any_of(after.segments, [&](const LiveSegment& kept) { return kept->id() == segment->id(); }))
      continue;
    storage_.make_folders(retired_folder_, k_private_folder);
    storage_.rename(segment_path(segment->id()), str_cat(retired_folder_, '/', hex(fingerprint_), hex(segment->id())),
                    true);
  }
  // The new branch may be nearly empty, so the larger of the two sets the room.
  prune_retired(3 * std::max(bytes_on_disk(before), bytes_on_disk(after)));
} catch (const SystemError& error) {
  log_debug(error.what());
}

void IndexStore::prune_retired(uint64_t room) {
  if (!is_folder(retired_folder_)) return;
  std::vector<std::pair<FileStat, std::string>> files;
  for (const FolderEntry& entry : list_folder(retired_folder_))
    files.emplace_back(file_info(join_path(retired_folder_, entry.name)).value_or(FileInfo{}).file_stat, entry.name);
  std::ranges::sort(files, std::greater(), [](const auto& file) { return file.first.changed; });
  for (const auto& [file_stat, name] : files) {
    if (name.starts_with(hex(fingerprint_)) && file_stat.size <= room &&
        file_stat.changed > wall_clock_ns() - 7 * k_day) {
      room -= file_stat.size;
    } else {
      discard(storage_, join_path(retired_folder_, name));
    }
  }
}

std::vector<std::shared_ptr<const Segment>> IndexStore::retired_segments() const {
  std::vector<std::shared_ptr<const Segment>> segments;
  if (!is_folder(retired_folder_)) return segments;
  const std::string prefix = hex(fingerprint_);
  for (const FolderEntry& entry : list_folder(retired_folder_)) {
    const auto id =
        entry.name.starts_with(prefix) ? parse_number<uint64_t>(entry.name.substr(prefix.size()), 16) : std::nullopt;
    try {
      if (id) segments.push_back(std::make_shared<Segment>(InputFile(join_path(retired_folder_, entry.name)), *id));
    } catch (const Error& error) {
      log_debug(error.what());
    }
  }
  return segments;
}

}  // namespace silica::index
