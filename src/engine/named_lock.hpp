#pragma once

#include <stop_token>
#include <string>

namespace silica::engine {

/// Lets one thread of this process at a time hold a name. A wait that is stopped throws `Stopped`.
class NamedLock {
 public:
  NamedLock(std::string name, const std::stop_token& stop);
  ~NamedLock();
  NamedLock(const NamedLock&) = delete;
  NamedLock& operator=(const NamedLock&) = delete;

 private:
  std::string name_;
};

}  // namespace silica::engine
