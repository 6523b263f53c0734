#include "engine/named_lock.hpp"

#include <condition_variable>
#include <mutex>
#include <set>

#include "util/error.hpp"

namespace silica::engine {
namespace {

struct HeldNames {
  std::mutex mutex;
  std::condition_variable_any released;
  std::set<std::string> names;
};

HeldNames& held_names() {
  static HeldNames held;
  return held;
}

}  // namespace

NamedLock::NamedLock(std::string name, const std::stop_token& stop) : name_(std::move(name)) {
  HeldNames& held = held_names();
  std::unique_lock lock(held.mutex);
  if (!held.released.wait(lock, stop, [&] { return !held.names.contains(name_); })) throw Stopped();
  held.names.insert(name_);
}

NamedLock::~NamedLock() {
  HeldNames& held = held_names();
  const std::scoped_lock lock(held.mutex);
  held.names.erase(name_);
  held.released.notify_all();
}

}  // namespace silica::engine
