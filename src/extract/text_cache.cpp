#include "extract/text_cache.hpp"

#include "document/codec.hpp"
#include "platform/file.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

constexpr const char* k_failed_ending = ".failed";
constexpr const char* k_passing_ending = ".passing";

}  // namespace

uint64_t text_key(std::string_view path, uint64_t content_hash) {
  return hash_bytes(extension_of(path), content_hash);
}

TextCache::TextCache(Storage& storage, const std::string& state_folder)
    : storage_(storage), folder_(join_path(state_folder, "text")) {}

std::string TextCache::path_of(uint64_t key, std::string_view extension) const {
  return join_path(folder_, str_cat(hex(key), extension));
}

std::optional<Document> TextCache::find(uint64_t key) const {
  try {
    const std::string meta = InputFile(path_of(key, ".meta")).read_all();
    ByteReader reader(verify_checksum(meta));
    if (reader.varint() != k_extraction_version || reader.varint() != key) return std::nullopt;
    Document document{InputFile(path_of(key, ".txt")).read_all()};
    if (reader.varint() != version_of(document.text)) return std::nullopt;
    take_structure(reader, document);
    return document;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void TextCache::store(uint64_t key, const Document& document) const {
  std::string meta;
  for (const uint64_t number : {k_extraction_version, key, version_of(document.text)}) put_varint(meta, number);
  put_structure(meta, document);
  try {
    storage_.make_folders(folder_, k_private_folder);
    write_file(storage_, path_of(key, ".txt"), document.text, AtomicFile::Commit::cache);
    write_file(storage_, path_of(key, ".meta"), append_checksum(std::move(meta)), AtomicFile::Commit::cache);
  } catch (const SystemError& error) {
    log_warning(str_cat("extracted text is not cached: ", error.what()));
    discard(storage_, path_of(key, ".txt"));
  }
}

std::optional<Unreadable> TextCache::find_failure(uint64_t key, const workspace::Limits& limits) const try {
  const std::string passing = path_of(key, k_passing_ending);
  const bool is_recent = wall_clock_ns() - file_info(passing).value_or(FileInfo{}).file_stat.modified < 240 * k_second;
  const auto stored = read_small_file(is_recent ? passing : path_of(key, k_failed_ending));
  if (!stored) return std::nullopt;
  ByteReader reader(verify_checksum(*stored));
  if (reader.varint() != k_extraction_version || reader.string() != bytes_of(limits)) return std::nullopt;
  const auto status = static_cast<FileStatus>(reader.below(k_file_status_count));
  const auto cause = static_cast<Unreadable::Cause>(reader.byte());
  return Unreadable(status, std::string(reader.string()), cause);
} catch (const Corrupt&) {
  return std::nullopt;
}

void TextCache::store_failure(uint64_t key, const workspace::Limits& limits, const Unreadable& failure) const try {
  std::string stored;
  put_varint(stored, k_extraction_version);
  put_string(stored, bytes_of(limits));
  stored += str_cat(static_cast<char>(failure.status()), static_cast<char>(failure.cause()));
  put_string(stored, failure.what());
  storage_.make_folders(folder_, k_private_folder);
  write_file(storage_, path_of(key, failure.cause() == Unreadable::Cause::passing ? k_passing_ending : k_failed_ending),
             append_checksum(std::move(stored)), AtomicFile::Commit::cache);
} catch (const SystemError& error) {
  log_debug(error.what());
}

void TextCache::forget_failures(bool all) const {
  if (!is_folder(folder_)) return;
  for (const FolderEntry& entry : list_folder(folder_)) {
    if (entry.name.ends_with(k_passing_ending) || (all && entry.name.ends_with(k_failed_ending)))
      discard(storage_, join_path(folder_, entry.name));
  }
}

std::optional<std::string> TextCache::text_path(uint64_t key) const {
  std::string path = path_of(key, ".txt");
  return exists(path) ? std::optional(std::move(path)) : std::nullopt;
}

std::optional<std::string> TextCache::store_image(uint64_t key, uint32_t page, std::string_view png) const {
  std::string path = path_of(key, str_cat("-p", page, '-', hex(hash_bytes(png), 8), ".png"));
  try {
    storage_.make_folders(folder_, k_private_folder);
    write_file(storage_, path, png, AtomicFile::Commit::cache);
  } catch (const SystemError& error) {
    log_warning(str_cat("the image is not saved: ", error.what()));
    return std::nullopt;
  }
  return path;
}

void TextCache::sweep(const std::unordered_set<uint64_t>& live, const std::unordered_set<uint64_t>& dead) const {
  constexpr int64_t k_grace_ns = 3600 * k_second;
  if (!is_folder(folder_)) return;
  remove_abandoned_files(storage_, folder_);
  for (const FolderEntry& entry : list_folder(folder_)) {
    const uint64_t key = parse_number<uint64_t>(std::string_view(entry.name).substr(0, 16), 16).value_or(0);
    if (live.contains(key) && !entry.name.ends_with(".png")) continue;
    const std::string path = join_path(folder_, entry.name);
    const auto info = file_info(path);
    if (dead.contains(key) || (info && info->file_stat.changed < wall_clock_ns() - k_grace_ns)) discard(storage_, path);
  }
}

}  // namespace silica::extract
