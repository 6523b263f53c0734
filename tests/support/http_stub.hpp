// A loopback HTTP server that answers one request at a time.
#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "support/descriptor.hpp"
#include "support/text.hpp"

namespace silica::test {

/// `headers` are whole lines.
std::string http_response(const std::string& body, int status = 200, const std::string& headers = "");
std::string body_of(const std::string& request);

class HttpStub {
 public:
  /// Gets a request, headers and body, and gives the response's bytes. With none, the client is left waiting.
  using Handler = std::function<std::string(const std::string&)>;

  explicit HttpStub(Handler handler, const std::string& host = "127.0.0.1");
  /// Gives one fixed answer.
  explicit HttpStub(const std::string& body, int status = 200);
  HttpStub(const HttpStub&) = delete;
  HttpStub& operator=(const HttpStub&) = delete;
  ~HttpStub();

  const std::string& url() const { return url_; }
  Strings requests() const;
  std::string request() const { return requests().back(); }

 private:
  void serve(const Handler& handler);

  Descriptor listener_;
  std::string url_;
  mutable std::mutex mutex_;
  Strings requests_;
  std::thread thread_;
};

}  // namespace silica::test
