#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "util/error.hpp"

namespace silica::inline util {

struct FormField {
  std::string name;
  std::string value;      ///< The path of the file to send, if `file_type` is set.
  std::string file_type;  ///< A MIME type.
};

struct HttpResponse {
  long status = 0;
  /// Keyed by lower-case name. After redirects, it has the headers of every response.
  std::map<std::string, std::string> headers;
  std::string body;

  bool succeeded() const { return status >= 200 && status < 300; }
  /// Whether the same request may pass a little later.
  bool is_busy() const { return status == 408 || status == 429 || (status >= 502 && status <= 504); }
  /// The pause doubles with each retry, unless the server asks for a longer one.
  std::chrono::milliseconds pause_before_retry(int retries) const;
  std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

/// The request is a POST if it has `json` or a `form`, and otherwise a GET. Only a GET follows redirects, so that a
/// body is never sent to another host.
struct HttpRequest {
  std::string url;
  std::string bearer_key;
  std::string json;
  std::vector<FormField> form;
  bool head_only = false;                   ///< Sends a HEAD instead of a GET.
  std::chrono::milliseconds time_limit{0};  ///< The timeout for the whole request; 0 means none.
  std::chrono::seconds silence_limit{0};    ///< The longest allowed pause in the response; 0 means none.
  /// If set, this receives a successful response's body as it arrives, and `HttpResponse::body` stays empty.
  std::function<void(const HttpResponse&, std::string_view piece)> on_body;
  std::stop_token stop;
  uint64_t from_byte = 0;  ///< Asks for the body from here on. The status is 206 if the server obliges.
};

/// Thrown when no complete response arrives.
class Unreachable : public Error {
 public:
  Unreachable(const std::string& cause, bool timed_out)
      : Error(ErrorCode::bad_argument, cause), timed_out_(timed_out) {}
  bool timed_out() const { return timed_out_; }

 private:
  bool timed_out_;
};

/// Honours the usual proxy and CA variables. Throws Unreachable, Stopped, or what `on_body` throws.
HttpResponse send_http(const HttpRequest& request);

/// Throws MissingDependency, with installation advice, if libcurl cannot be loaded.
std::string libcurl_version();

/// Returns the host that a request to `url` would go to, in lower case and without brackets. Throws `bad_argument`
/// unless it is an http or https URL.
std::string host_of(const std::string& url);

}  // namespace silica::inline util
