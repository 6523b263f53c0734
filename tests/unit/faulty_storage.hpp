#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "util/storage.hpp"

namespace silica::test {

/// The real disk, until a given call fails. It keeps track of what has not been synced.
class FaultyStorage final : public Storage {
 public:
  enum class Fault : uint8_t {
    passing,      ///< that call alone fails
    killed,       ///< all later calls fail too, and what was written stays
    names_lost,   ///< a power cut that loses all unsynced bytes and names
    names_kept,   ///< one that loses only the bytes
    names_mixed,  ///< one that loses the bytes and every second name
  };

  FaultyStorage(int calls, Fault fault) : calls_left_(calls), fault_(fault) {}
  bool has_failed() const { return calls_left_ < 0; }
  /// Leaves the disk as the next process would find it.
  void reboot();

  std::unique_ptr<Output> create(const std::string& path, uint32_t mode) override;
  void rename(const std::string& from, const std::string& to, bool replace) override;
  void remove(const std::string& path) override;
  void make_folders(const std::string& path, uint32_t mode) override;
  void sync_folder(const std::string& path) override;

 private:
  class TrackedOutput;
  struct Content {
    std::string written;
    std::string synced;
  };
  /// Null where there is no file.
  struct Name {
    std::shared_ptr<Content> visible;
    std::shared_ptr<Content> durable;
  };

  /// Throws if this call is to fail.
  std::unique_lock<std::mutex> begin_call();
  Name& name_at(const std::string& path);

  std::mutex mutex_;
  int calls_left_;
  Fault fault_;
  std::map<std::string, Name> names_;
};

}  // namespace silica::test
