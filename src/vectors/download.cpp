#include "vectors/download.hpp"

#include "util/hash.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"

namespace silica::vectors {

HttpResponse send_patiently(const HttpRequest& request) {
  constexpr int k_most_retries = 5;
  for (int retries = 0;; ++retries) {
    HttpResponse response = send_http(request);
    if (!response.is_busy() || retries == k_most_retries) return response;
    if (!sleep_unless_stopped(response.pause_before_retry(retries), request.stop)) throw Stopped();
  }
}

Downloaded download_file(HttpRequest request, const std::string& partial, const Download& download) {
  Storage& storage = download.storage;
  Sha256 digest;
  Progress progress{.activity = "downloading"};
  // Storage opens no file that exists, so the earlier bytes are copied. The digest needs to read them anyway.
  const std::string earlier = partial + ".old";
  if (exists(partial)) storage.rename(partial, earlier, true);
  const auto file = storage.create(partial, k_users_file);
  const auto keep = [&](std::string_view piece) {
    file->append(piece);
    digest.add(piece);
    progress.bytes_done += piece.size();
  };
  if (exists(earlier)) InputFile(earlier).for_each_piece(keep);
  storage.remove(earlier);

  uint64_t received = 0;
  request.on_body = [&](const HttpResponse& response, std::string_view piece) {
    // A server may ignore the range, and begin at the start.
    const uint64_t start = response.status == 206 ? request.from_byte : 0;
    const uint64_t known = progress.bytes_done - (start + std::exchange(received, received + piece.size()));
    if (const std::string range = response.header("content-range");
        response.status == 206 && !range.empty() && !range.starts_with(str_cat("bytes ", start, '-')))
      throw bad_argument(str_cat(host_of(request.url), " sent another part of a file than was asked for"));
    keep(piece.substr(std::min<uint64_t>(known, piece.size())));
    progress.bytes =
        std::max(start + parse_number<uint64_t>(response.header("content-length")).value_or(0), progress.bytes_done);
    if (download.on_progress) download.on_progress(progress);
  };
  while (true) {
    request.from_byte = progress.bytes_done;
    received = 0;
    try {
      const HttpResponse response = send_patiently(request);
      file->sync();
      // With 416 the server refuses the range, and says how long the file is.
      const bool is_whole =
          response.succeeded() ||
          (response.status == 416 && response.header("content-range") == str_cat("bytes */", progress.bytes_done));
      return {is_whole ? 200 : response.status, digest.finish()};
    } catch (const Unreachable&) {
      if (progress.bytes_done == request.from_byte) throw;
    }
  }
}

}  // namespace silica::vectors
