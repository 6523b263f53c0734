#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace silica::inline platform {

/// The operating system's notifications of changes in folders. They stay in its queue until `take` is called, so `take`
/// reports every write that finished before the call.
class FolderEvents {
 public:
  struct Event {
    int watch = 0;
    std::string name;  ///< The entry of the watched folder that changed.
    bool is_folder = false;
    bool comes_or_goes = false;  ///< The entry was created, removed or moved, rather than only modified.
    bool ends_watch = false;     ///< The watched folder itself was removed, moved or unmounted.
  };

  struct Watch {
    std::optional<int> id;
    bool is_reliable = false;  ///< True if every change will be reported, by this watch or by the parent's.
  };

  virtual ~FolderEvents() = default;
  /// Watches a folder, and may be called from any thread. A folder that is already watched keeps its id.
  virtual Watch add(const std::string& folder) = 0;
  virtual void remove(int watch) = 0;
  /// Returns the pending events, or nothing if some were lost.
  virtual std::optional<std::vector<Event>> take() = 0;
};

/// Returns null where the system reports no changes. Callers then walk the folders each time.
std::unique_ptr<FolderEvents> open_folder_events();

}  // namespace silica::inline platform
