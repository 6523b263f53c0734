#pragma once

#include <poll.h>
#include <sys/inotify.h>

#include <filesystem>

#include "support/descriptor.hpp"

namespace silica::test {

/// Notices when any process opens a file, or a folder or something directly in it.
class OpenWatch {
 public:
  explicit OpenWatch(const std::filesystem::path& path) : events_(checked(inotify_init1(IN_CLOEXEC), "inotify_init1")) {
    checked(inotify_add_watch(events_.get(), path.c_str(), IN_OPEN), "inotify_add_watch");
  }

  bool opened() const {
    pollfd ready{events_.get(), POLLIN, 0};
    return checked(poll(&ready, 1, 0), "poll") > 0;
  }

 private:
  Descriptor events_;
};

}  // namespace silica::test
