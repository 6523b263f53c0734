#include "util/http.hpp"

#include <curl/curl.h>

#include <memory>

#include "platform/dynamic_library.hpp"
#include "platform/process.hpp"
#include "util/limits.hpp"
#include "util/strings.hpp"
#include "util/version.hpp"

namespace silica::inline util {
namespace {

#ifdef CURL_STATICLIB
#define SILICA_CURL(name) (&curl_##name)
#else
const DynamicLibrary& libcurl() {
  static const DynamicLibrary library(file_names_of(SystemLibrary::curl), "install libcurl (Debian: libcurl4)");
  return library;
}

#define SILICA_CURL(name) libcurl().function<decltype(curl_##name)>("curl_" #name)
#endif

std::string first_variable(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (std::string value = environment_variable(name).value_or(""); !value.empty()) return value;
  }
  return {};
}

/// Returns this thread's multi handle, which keeps connections open between requests.
CURLM* connection_pool() {
  thread_local const std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> pool(SILICA_CURL(multi_init)(),
                                                                        SILICA_CURL(multi_cleanup));
  return pool.get();
}

class Transfer {
 public:
  explicit Transfer(const HttpRequest& request) : request_(request) {
    if (!handle_ || pool_ == nullptr) throw bad_argument("libcurl cannot be started");
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_USERAGENT, str_cat("silica-core/", program_version()).c_str());
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, 10L);
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(request.time_limit.count()));
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, static_cast<long>(request.silence_limit.count()));
    set(CURLOPT_HEADERFUNCTION, take_header);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEFUNCTION, take_body);
    set(CURLOPT_WRITEDATA, this);
    set_network();
    set_content();
    SILICA_CURL(multi_add_handle)(pool_, handle_.get());
  }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer() { remove_handle_(pool_, handle_.get()); }

  HttpResponse run() {
    constexpr int k_stop_check_ms = 50;
    for (int running = 1; running > 0;) {
      if (request_.stop.stop_requested()) throw Stopped();
      if (SILICA_CURL(multi_perform)(pool_, &running) != CURLM_OK) throw Unreachable("libcurl failed", false);
      if (running > 0) SILICA_CURL(multi_poll)(pool_, nullptr, 0, k_stop_check_ms, nullptr);
    }
    if (failure_) std::rethrow_exception(failure_);
    int queued = 0;
    const CURLMsg* done = SILICA_CURL(multi_info_read)(pool_, &queued);
    const CURLcode result = done != nullptr ? done->data.result : CURLE_GOT_NOTHING;
    if (result != CURLE_OK) throw Unreachable(SILICA_CURL(easy_strerror)(result), result == CURLE_OPERATION_TIMEDOUT);
    read_status();
    return std::move(response_);
  }

 private:
  void set(CURLoption option, auto value) { SILICA_CURL(easy_setopt)(handle_.get(), option, value); }
  void read_status() { SILICA_CURL(easy_getinfo)(handle_.get(), CURLINFO_RESPONSE_CODE, &response_.status); }
  void add_header(const std::string& line) { SILICA_CURL(slist_append)(headers_.get(), line.c_str()); }

  void set_network() {
    const std::string direct = first_variable({"no_proxy", "NO_PROXY"});
    set(CURLOPT_NOPROXY, (direct == "*" ? direct : "localhost,127.0.0.1,::1," + direct).c_str());
    const std::string bundle = first_variable({"REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE"});
    if (!bundle.empty()) set(CURLOPT_CAINFO, bundle.c_str());
    if (const std::string folder = first_variable({"SSL_CERT_DIR"}); !folder.empty())
      set(CURLOPT_CAPATH, folder.c_str());
  }

  void set_content() {
    if (!request_.bearer_key.empty()) add_header("Authorization: Bearer " + collapse_spaces(request_.bearer_key));
    set(CURLOPT_HTTPHEADER, headers_.get());
    if (!request_.json.empty()) {
      add_header("Content-Type: application/json");
      set(CURLOPT_POSTFIELDS, request_.json.c_str());
    } else if (request_.form.empty()) {
      set(CURLOPT_NOBODY, request_.head_only ? 1L : 0L);
      set(CURLOPT_FOLLOWLOCATION, 1L);
      set(CURLOPT_MAXREDIRS, 10L);
      if (request_.from_byte > 0) set(CURLOPT_RANGE, str_cat(request_.from_byte, '-').c_str());
    } else {
      for (const FormField& field : request_.form) add_field(field);
      set(CURLOPT_MIMEPOST, form_.get());
    }
  }

  void add_field(const FormField& field) {
    curl_mimepart* part = SILICA_CURL(mime_addpart)(form_.get());
    SILICA_CURL(mime_name)(part, field.name.c_str());
    if (field.file_type.empty()) {
      SILICA_CURL(mime_data)(part, field.value.data(), field.value.size());
    } else {
      SILICA_CURL(mime_filedata)(part, field.value.c_str());
      SILICA_CURL(mime_type)(part, field.file_type.c_str());
    }
  }

  static size_t take_header(char* bytes, size_t /*one*/, size_t size, void* self) {
    const std::string_view line(bytes, size);
    if (const size_t colon = line.find(':'); colon != std::string_view::npos)
      static_cast<Transfer*>(self)->response_.headers[ascii_lower(line.substr(0, colon))] =
          trim(line.substr(colon + 1));
    return size;
  }

  static size_t take_body(char* bytes, size_t /*one*/, size_t size, void* self) {
    constexpr size_t k_max_body_size = 256 * k_mebibyte;
    auto& transfer = *static_cast<Transfer*>(self);
    HttpResponse& response = transfer.response_;
    try {
      transfer.read_status();
      if (transfer.request_.on_body && response.succeeded()) {
        transfer.request_.on_body(response, {bytes, size});
        return size;
      }
      return response.body.append(bytes, size).size() > k_max_body_size ? 0 : size;
    } catch (...) {
      transfer.failure_ = std::current_exception();  // An exception must not unwind through libcurl's C code.
      return 0;
    }
  }

  const HttpRequest& request_;
  CURLM* pool_ = connection_pool();
  decltype(curl_multi_remove_handle)* remove_handle_ = SILICA_CURL(multi_remove_handle);
  // Turn off `Expect: 100-continue`, which small servers do not answer.
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{SILICA_CURL(slist_append)(nullptr, "Expect:"),
                                                              SILICA_CURL(slist_free_all)};
  std::unique_ptr<CURL, void (*)(CURL*)> handle_{SILICA_CURL(easy_init)(), SILICA_CURL(easy_cleanup)};
  std::unique_ptr<curl_mime, void (*)(curl_mime*)> form_{SILICA_CURL(mime_init)(handle_.get()), SILICA_CURL(mime_free)};
  HttpResponse response_;
  std::exception_ptr failure_;
};

}  // namespace

std::chrono::milliseconds HttpResponse::pause_before_retry(int retries) const {
  const int asked = std::clamp(parse_number<int>(header("retry-after")).value_or(0), 0, 60);
  return std::chrono::milliseconds(std::max(250 << retries, 1000 * asked));
}

HttpResponse send_http(const HttpRequest& request) {
  host_of(request.url);
  return Transfer(request).run();
}

std::string libcurl_version() {
  return SILICA_CURL(version_info)(CURLVERSION_NOW)->version;
}

std::string host_of(const std::string& url) {
  // Use libcurl's own parser, so that the host we check is the host that it connects to.
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(SILICA_CURL(url)(), SILICA_CURL(url_cleanup));
  char* found = nullptr;
  if (!(url.starts_with("http://") || url.starts_with("https://")) ||
      SILICA_CURL(url_set)(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK ||
      SILICA_CURL(url_get)(parsed.get(), CURLUPART_HOST, &found, 0) != CURLUE_OK) {
    throw bad_argument("the URL must start with http:// or https://, and name a host");
  }
  const std::string host = ascii_lower(found);
  SILICA_CURL(free)(found);
  return host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
}

}  // namespace silica::inline util
