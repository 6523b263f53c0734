#include "vectors/hub.hpp"

#include "platform/lock.hpp"
#include "util/hash.hpp"
#include "util/http.hpp"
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

/// One model's folder in the hub cache. Files go directly into the snapshot, as they do with the hub's own client on
/// systems without symlinks.
class CachedModel {
 public:
  CachedModel(const workspace::Settings& settings, std::string id)
      : settings_(settings),
        id_(std::move(id)),
        folder_(join_path(hub_cache_folder(settings), "models--" + replace_all(id_, "/", "--"))) {}

  std::optional<std::string> find(const FileNames& names) const {
    const std::string revision = commit();
    return revision.empty() ? std::nullopt : find_in(str_cat(folder_, "/snapshots/", revision), names);
  }

  std::string fetch(const FileNames& names, const Download& download) const {
    if (has_word("1 true yes on", ascii_lower(settings_.get("HF_HUB_OFFLINE"))))
      throw failure("HF_HUB_OFFLINE is set, and it is not in the cache");
    download.storage.make_folders(folder_, k_users_folder);
    const auto lock = FolderLock::acquire(folder_, FolderLock::k_forever, download.stop);
    if (!lock) throw Stopped();
    remove_abandoned_files(download.storage, folder_);
    for (auto name = names.begin(); !find(names); ++name) {
      if (name == names.end()) throw failure(str_cat("the hub has no ", names.front(), " for it"));
      fetch_file(*name, download);
    }
    return find(names).value_or("");
  }

 private:
  Error failure(std::string_view cause) const { return bad_argument(str_cat("cannot download ", id_, ": ", cause)); }

  std::string commit() const {
    const std::string stored(trim(read_small_file(folder_ + "/refs/main").value_or("")));
    return is_commit(stored) || stored == k_unnamed_commit ? stored : "";
  }

  /// Sends `request` for one of the model's files, after filling in the URL and the token.
  HttpResponse ask(const std::string& revision, const std::string& name, HttpRequest request) const {
    const std::string hub = without_final_slashes(settings_.get("HF_ENDPOINT", "https://huggingface.co"));
    request.url = str_cat(hub, '/', id_, "/resolve/", is_commit(revision) ? revision : "main", '/', name);
    request.bearer_key = settings_.get("HF_TOKEN");
    request.silence_limit = std::chrono::seconds(request.head_only ? 30 : 120);
    try {
      return send_http(request);
    } catch (const Unreachable& error) {
      throw failure(str_cat(host_of(hub), ": ", error.what()));
    }
  }

  /// Does nothing if the hub has no such file.
  void fetch_file(const std::string& name, const Download& download) const {
    const std::string known = commit();
    const HttpResponse head = ask(known, name, {.head_only = true, .stop = download.stop});
    std::string revision = known.empty() ? head.header("x-repo-commit") : known;
    if (!is_commit(revision)) revision = k_unnamed_commit;

    // Download outside the snapshot, so that other programs never see a partial file.
    AtomicFile file(download.storage, join_path(folder_, "download"), k_users_file);
    Sha256 digest;
    Progress progress{.activity = "downloading"};
    const auto take = [&](const HttpResponse& response, std::string_view piece) {
      file.append(piece);
      digest.add(piece);
      progress.bytes_done += piece.size();
      progress.bytes =
          std::max(parse_number<uint64_t>(response.header("content-length")).value_or(0), progress.bytes_done);
      if (download.on_progress) download.on_progress(progress);
    };
    const HttpResponse response = ask(revision, name, {.on_body = take, .stop = download.stop});
    if (response.status == 404) return;
    if (!response.succeeded()) throw failure(str_cat("the hub answered ", response.status));
    // The hub's ETag for a large file is its SHA-256.
    const std::string expected =
        replace_all(head.header(head.headers.contains("x-linked-etag") ? "x-linked-etag" : "etag"), "\"", "");
    if (is_hex(expected, 64) && expected != digest.finish()) throw failure(str_cat(name, " arrived damaged"));

    const std::string path = str_cat(folder_, "/snapshots/", revision, '/', name);
    download.storage.make_folders(std::string(parent_path(path)), k_users_folder);
    file.commit_as(path);
    if (!known.empty()) return;
    download.storage.make_folders(folder_ + "/refs", k_users_folder);
    write_file(download.storage, folder_ + "/refs/main", revision, AtomicFile::Commit::durable, k_users_file);
  }

  const workspace::Settings& settings_;
  std::string id_;
  std::string folder_;
};

std::string find_file(const workspace::Settings& settings, const std::string& source, const FileNames& names,
                      const Download* download) {
  if (is_absolute(source)) {
    if (auto path = find_in(source, names)) return *path;
    throw bad_argument(is_folder(source) ? str_cat("the model folder ", source, " has no ", names.front())
                                         : str_cat("the model folder ", source, " does not exist"));
  }
  if (!is_hub_id(source)) throw bad_argument(str_cat("'", source, "' is neither a model's folder nor a hub id"));
  const CachedModel cached(settings, source);
  if (auto path = cached.find(names)) return *path;
  if (download == nullptr) throw NotDownloaded(str_cat(source, " is not downloaded; run `silica-core index --embed`"));
  return cached.fetch(names, *download);
}

}  // namespace

std::string hub_cache_folder(const workspace::Settings& settings) {
  const std::string home =
      settings.get("HF_HOME", join_path(settings.get("XDG_CACHE_HOME", "~/.cache"), "huggingface"));
  return workspace::absolute_user_path(settings.get("HF_HUB_CACHE", join_path(home, "hub")));
}

std::vector<std::string> find_model_files(const workspace::Settings& settings, const std::string& source,
                                          const std::vector<FileNames>& needed, const Download* download) {
  std::vector<std::string> paths;
  paths.reserve(needed.size());
  for (const FileNames& names : needed) paths.push_back(find_file(settings, source, names, download));
  return paths;
}

}  // namespace silica::vectors
