#include "apps/mcp/client_roots.hpp"

#include "util/strings.hpp"

namespace silica::mcp {

std::vector<std::string> root_uris(const Json& result) {
  std::vector<std::string> uris;
  for (const Json& root : member(result, "roots")) {
    if (const Json& uri = member(root, "uri"); uri.is_string()) uris.push_back(uri.get<std::string>());
  }
  return uris;
}

Json ClientRoots::ask() {
  const std::scoped_lock lock(mutex_);
  due_ = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  return {{"jsonrpc", "2.0"}, {"id", str_cat("roots-", ++requests_)}, {"method", "roots/list"}};
}

bool ClientRoots::was_asked() const {
  const std::scoped_lock lock(mutex_);
  return requests_ > 0;
}

bool ClientRoots::take_response(const Json& response) {
  const std::scoped_lock lock(mutex_);
  if (member(response, "id") != str_cat("roots-", requests_)) return false;
  uris_ = root_uris(member(response, "result"));
  due_.reset();
  answered_.notify_all();
  return true;
}

std::vector<std::string> ClientRoots::get() {
  std::unique_lock lock(mutex_);
  if (const auto due = due_) answered_.wait_until(lock, *due, [&] { return !due_; });
  return uris_;
}

}  // namespace silica::mcp
