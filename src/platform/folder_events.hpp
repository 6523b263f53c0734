#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace silica::inline platform {

/// The system's reports of changes in folders. They wait in its queue until `take` is called, which therefore knows of
/// every write that finished before the call.
class FolderEvents {
 public:
  struct Event {
    int watch = 0;
    std::string name;  ///< The entry of the watched folder that changed.
    bool is_folder = false;
    bool comes_or_goes = false;  ///< The entry was made, removed or moved, and not only changed.
    bool ends_watch = false;     ///< The watched folder itself was removed, moved or unmounted.
  };

  struct Watch {
    std::optional<int> id;
    bool is_reliable = false;  ///< Every write there will be reported, or else the parent's watch covers it.
  };

  virtual ~FolderEvents() = default;
  /// Any thread may call this. A folder that is watched already keeps its id.
  virtual Watch add(const std::string& folder) = 0;
  virtual void remove(int watch) = 0;
  /// Returns nothing if events were lost.
  virtual std::optional<std::vector<Event>> take() = 0;
};

/// Returns null where the system reports no changes. Callers then walk the folders each time.
std::unique_ptr<FolderEvents> open_folder_events();

}  // namespace silica::inline platform
