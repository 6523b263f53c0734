// A loopback HTTP server that gives one fixed answer.
#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "support/descriptor.hpp"

namespace silica::test {

class HttpStub {
 public:
  explicit HttpStub(std::string body, int status = 200);
  HttpStub(const HttpStub&) = delete;
  HttpStub& operator=(const HttpStub&) = delete;
  ~HttpStub();

  const std::string& url() const { return url_; }
  /// The last request, headers and body.
  std::string request() const;

 private:
  void serve(const std::string& response);

  Descriptor listener_;
  std::string url_;
  mutable std::mutex mutex_;
  std::string request_;
  std::thread thread_;
};

}  // namespace silica::test
