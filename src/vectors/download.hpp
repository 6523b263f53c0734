#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "silica/status.hpp"
#include "util/http.hpp"
#include "util/storage.hpp"

namespace silica::vectors {

/// Passing one of these permits a download, and supplies what it needs.
struct Download {
  Storage& storage;
  std::function<void(const Progress&)> on_progress;
  std::stop_token stop;
};

/// Sends the request again while the server says that it is busy, and waits as long as it asks.
HttpResponse send_patiently(const HttpRequest& request);

struct Downloaded {
  long status = 0;  ///< This is 200 if the file is whole.
  std::string sha256;
};

/// Downloads into the file `partial`, after the bytes that it holds already. A transfer that is cut goes on from there.
/// Throws Unreachable or Stopped, and the file then keeps what has arrived.
Downloaded download_file(HttpRequest request, const std::string& partial, const Download& download);

}  // namespace silica::vectors
