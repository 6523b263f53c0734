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
  std::map<std::string, std::string> headers;  ///< By lower-case name; after redirects, from all of the responses.
  std::string body;

  bool succeeded() const { return status >= 200 && status < 300; }
  std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

/// A POST if it has `json` or a `form`, else a GET. Only a GET follows redirects, so that what is sent reaches no host
/// but the one named.
struct HttpRequest {
  std::string url;
  std::string bearer_key;
  std::string json;
  std::vector<FormField> form;
  bool head_only = false;                   ///< A HEAD in place of the GET.
  std::chrono::milliseconds time_limit{0};  ///< For all of it; 0 is none.
  std::chrono::seconds silence_limit{0};    ///< For a pause in the response; 0 is none.
  /// Takes a successful response's body as it comes, in place of `HttpResponse::body`.
  std::function<void(const HttpResponse&, std::string_view piece)> on_body;
  std::stop_token stop;
};

/// No whole response came.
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

/// Throws `bad_argument`, saying how to get it, if the library cannot be loaded.
std::string libcurl_version();

/// The host that a request to `url` would go to, in lower case and without brackets. Throws `bad_argument` unless it is
/// an http or https URL.
std::string host_of(const std::string& url);

}  // namespace silica::inline util
