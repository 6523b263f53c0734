#include "vectors/consent.hpp"

#include "platform/lock.hpp"
#include "util/error.hpp"
#include "util/json.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::vectors {
namespace {

std::string consent_path(const workspace::Settings& settings) {
  const std::string path = join_path(settings.home(), "embedding_consent.json");
  return real_path(path).value_or(path);
}

/// A file that cannot be read grants nothing.
Json granted_hosts(const workspace::Settings& settings) {
  const Json stored = parse_json(read_small_file(consent_path(settings)).value_or(""));
  const Json& hosts = member(stored, "hosts");
  return hosts.is_array() ? hosts : Json::array();
}

bool has_consent(const workspace::Settings& settings, const std::string& host) {
  return has_word("localhost 127.0.0.1 ::1", host) || contains(granted_hosts(settings), Json(host));
}

}  // namespace

void require_consent(const workspace::Settings& settings, const std::string& host) {
  if (has_consent(settings, host)) return;
  throw Error(ErrorCode::consent_required, str_cat("embedding would send this root's text, and queries, to ", host,
                                                   "; to allow that, run `silica-core index --embed --allow-remote`"));
}

void grant_consent(const workspace::Settings& settings, Storage& storage, const std::string& host) {
  storage.make_folders(settings.home(), k_private_folder);
  const auto lock = FolderLock::acquire(settings.home(), FolderLock::k_forever);
  if (has_consent(settings, host)) return;
  if (const auto text = read_small_file(consent_path(settings));
      text && !trim(*text).empty() && !parse_json(*text).is_object())
    throw bad_argument(str_cat(consent_path(settings), " is not valid JSON; mend it or delete it"));
  Json stored{{"hosts", granted_hosts(settings)}, {"granted_at", wall_clock_ns() / k_second}};
  stored["hosts"].push_back(host);
  write_file(storage, consent_path(settings), to_text(stored) + '\n', AtomicFile::Commit::durable);
}

}  // namespace silica::vectors
