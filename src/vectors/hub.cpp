#include "vectors/hub.hpp"

#include "platform/lock.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::vectors {
namespace {

std::optional<std::string> find_in(const std::string& folder, const FileNames& names) {
  for (const std::string& name : names) {
    if (auto path = real_path(join_path(folder, name))) return path;
  }
  return std::nullopt;
}

/// The snapshot's name if a mirror does not report a commit.
constexpr std::string_view k_unnamed_commit = "main";

bool is_commit(std::string_view text) {
  return is_hex(text, 40);
}

bool is_hub_id(std::string_view id) {
  const auto is_allowed = [](char c) { return is_word_char(c) || c == '-' || c == '.' || c == '/'; };
  return !id.empty() && std::ranges::all_of(id, is_allowed) && std::ranges::count(id, '/') <= 1 && !contains(id, "..");
}

/// These say how a model's output is pooled and cut.
constexpr std::array k_settings_files{"config.json", "modules.json", "1_Pooling/config.json",
                                      "sentence_bert_config.json"};
/// Other programs that share the cache may need these.
constexpr std::array k_optional_files{"config_sentence_transformers.json", "tokenizer_config.json",
                                      "special_tokens_map.json", "vocab.txt", "README.md"};

std::string hub_home(const workspace::Settings& settings) {
  return settings.get("HF_HOME", join_path(settings.get("XDG_CACHE_HOME", "~/.cache"), "huggingface"));
}

bool is_on(const workspace::Settings& settings, const std::string& name) {
  return has_word("1 true yes on", ascii_lower(settings.get(name)));
}

/// `hf auth login` leaves its token in a file.
std::string hub_token(const workspace::Settings& settings) {
  std::string token = settings.get("HF_TOKEN", settings.get("HUGGING_FACE_HUB_TOKEN"));
  if (!token.empty() || is_on(settings, "HF_HUB_DISABLE_IMPLICIT_TOKEN")) return token;
  const std::string path =
      workspace::absolute_user_path(settings.get("HF_TOKEN_PATH", join_path(hub_home(settings), "token")));
  return std::string(trim(read_small_file(real_path(path).value_or(path)).value_or("")));
}

/// One model's folder in the hub cache. Files go directly into the snapshot, as they do with the hub's own client on
/// systems without symlinks.
class CachedModel {
 public:
  CachedModel(const workspace::Settings& settings, std::string id)
      : settings_(settings),
        id_(std::move(id)),
        folder_(join_path(hub_cache_folder(settings), "models--" + replace_all(id_, "/", "--"))) {}

  std::string snapshot() const { return str_cat(folder_, "/snapshots/", commit()); }
  bool has(const FileNames& names) const { return !commit().empty() && find_in(snapshot(), names); }
  bool is_settled(const std::string& name) const { return has({name}) || exists(mark_of_absence(name)); }
  bool has_settings() const {
    return std::ranges::all_of(k_settings_files, [&](const char* name) { return is_settled(name); });
  }

  /// The weights come last, so that a cache that has them has all the rest.
  void fetch(const std::vector<FileNames>& needed, const Download& download) const {
    if (is_on(settings_, "HF_HUB_OFFLINE")) throw failure("HF_HUB_OFFLINE is set, and it is not in the cache");
    download.storage.make_folders(folder_, k_users_folder);
    const auto lock = FolderLock::acquire(folder_, FolderLock::k_forever, download.stop);
    if (!lock) throw Stopped();
    for (const FileNames& names : needed) {
      if (&names == &needed.back()) fetch_small_files(download);
      for (auto name = names.begin(); !has(names); ++name) {
        if (name == names.end()) throw failure(str_cat("the hub has no ", names.front(), " for it"));
        fetch_file(*name, download);
      }
    }
  }

 private:
  Error failure(std::string_view cause) const { return bad_argument(str_cat("cannot download ", id_, ": ", cause)); }

  std::string commit() const {
    const std::string stored(trim(read_small_file(folder_ + "/refs/main").value_or("")));
    return is_commit(stored) || stored == k_unnamed_commit ? stored : "";
  }

  /// The hub's own client keeps the same marks.
  std::string mark_of_absence(const std::string& name) const {
    return str_cat(folder_, "/.no_exist/", commit(), '/', name);
  }

  void fetch_small_files(const Download& download) const {
    for (const char* name : k_settings_files) {
      if (!is_settled(name)) fetch_file(name, download);
    }
    for (const char* name : k_optional_files) {
      try {
        if (!is_settled(name)) fetch_file(name, download);
      } catch (const Error& error) {
        throw_if_stopped(download.stop);
        log_debug(error.what());
      }
    }
  }

  /// Other programs trust the mark for good, so a mirror's plain 404 is not enough for one.
  void note_absence(const std::string& name, const HttpResponse& head, const Download& download) const {
    if (commit().empty() || head.header("x-error-code") != "EntryNotFound") return;
    download.storage.make_folders(std::string(parent_path(mark_of_absence(name))), k_users_folder);
    write_file(download.storage, mark_of_absence(name), "", AtomicFile::Commit::cache, k_users_file);
  }

  HttpRequest request_for(const std::string& revision, const std::string& name, const Download& download) const {
    return {.url = str_cat(hub_, '/', id_, "/resolve/", is_commit(revision) ? revision : "main", '/', name),
            .bearer_key = hub_token(settings_),
            .silence_limit = std::chrono::seconds(120),
            .stop = download.stop};
  }

  Error refusal(long status, const std::string& name) const {
    return failure(
        str_cat("the hub answered ", status, " for ", name,
                status == 401 || status == 403
                    ? "; check the model's name, and if it is private or gated, run `hf auth login` or set HF_TOKEN"
                    : ""));
  }

  /// Does nothing if the hub has no such file.
  void fetch_file(const std::string& name, const Download& download) const try {
    const std::string known = commit();
    HttpRequest request = request_for(known, name, download);
    request.head_only = true;
    request.silence_limit = std::chrono::seconds(30);
    const HttpResponse head = send_patiently(request);
    if (head.status == 404) return note_absence(name, head, download);
    if (head.is_busy()) throw refusal(head.status, name);
    std::string revision = known.empty() ? head.header("x-repo-commit") : known;
    if (!is_commit(revision)) revision = k_unnamed_commit;
    // This header of a large file is its SHA-256. A plain ETag may be the storage's own hash.
    std::string expected = replace_all(head.header("x-linked-etag"), "\"", "");
    if (!is_hex(expected, 64)) expected.clear();

    // The download lies outside the snapshot, so that other programs never see a partial file.
    const std::string partial = str_cat(folder_, '/', hex(hash_bytes(str_cat(revision, name, expected))), ".partial");
    // With neither a commit nor a hash, nothing says that an earlier part is of the same content.
    if (!is_commit(revision) && expected.empty()) download.storage.remove(partial);
    Downloaded file = download_file(request_for(revision, name, download), partial, download);
    if (file.status == 416) {
      download.storage.remove(partial);
      file = download_file(request_for(revision, name, download), partial, download);
    }
    const bool is_damaged = file.status == 200 && !expected.empty() && file.sha256 != expected;
    if (is_damaged || (file.status != 200 && InputFile(partial).file_stat().size == 0))
      download.storage.remove(partial);
    if (is_damaged) throw failure(str_cat(name, " arrived damaged"));
    if (file.status == 404) return;
    if (file.status != 200) throw refusal(file.status, name);

    const std::string path = str_cat(folder_, "/snapshots/", revision, '/', name);
    download.storage.make_folders(std::string(parent_path(path)), k_users_folder);
    download.storage.rename(partial, path, true);
    download.storage.sync_folder(std::string(parent_path(path)));
    if (!known.empty()) return;
    download.storage.make_folders(folder_ + "/refs", k_users_folder);
    write_file(download.storage, folder_ + "/refs/main", revision, AtomicFile::Commit::durable, k_users_file);
  } catch (const Unreachable& error) {
    throw failure(str_cat(host_of(hub_), ": ", error.what()));
  }

  const workspace::Settings& settings_;
  std::string id_;
  std::string folder_;
  std::string hub_ = without_final_slashes(settings_.get("HF_ENDPOINT", "https://huggingface.co"));
};

std::string cached_snapshot(const workspace::Settings& settings, const std::string& id,
                            const std::vector<FileNames>& needed, const Download* download) {
  if (!is_hub_id(id)) throw bad_argument(str_cat("'", id, "' is neither a model's folder nor a hub id"));
  const CachedModel cached(settings, id);
  const bool is_usable = std::ranges::all_of(needed, [&](const FileNames& names) { return cached.has(names); });
  if (!is_usable && download == nullptr)
    throw NotDownloaded(str_cat(id, " is not downloaded; run `silica-core index --embed`"));
  try {
    if (download != nullptr && !(is_usable && cached.has_settings())) cached.fetch(needed, *download);
  } catch (const Error& error) {
    if (!is_usable) throw;
    log_debug(error.what());
  }
  return cached.snapshot();
}

}  // namespace

std::string hub_cache_folder(const workspace::Settings& settings) {
  const std::string usual = settings.get("HUGGINGFACE_HUB_CACHE", join_path(hub_home(settings), "hub"));
  return workspace::absolute_user_path(settings.get("HF_HUB_CACHE", usual));
}

ModelFiles find_model_files(const workspace::Settings& settings, const std::string& source,
                            const std::vector<FileNames>& needed, const Download* download) {
  ModelFiles files{is_absolute(source) ? source : cached_snapshot(settings, source, needed, download)};
  for (const FileNames& names : needed) {
    auto path = find_in(files.folder, names);
    if (!path)
      throw bad_argument(str_cat("the model folder ", files.folder,
                                 is_folder(files.folder) ? " has no " + names.front() : " does not exist"));
    files.paths.push_back(*std::move(path));
  }
  return files;
}

}  // namespace silica::vectors
