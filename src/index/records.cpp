#include "index/records.hpp"

namespace silica {

void Totals::add(const FileRecord& file, int sign) {
  const auto factor = static_cast<uint64_t>(sign);
  by_status[static_cast<size_t>(file.status)] += factor;
  if (file.status != FileStatus::indexed) return;
  by_tongue[static_cast<size_t>(file.tongue)] += factor;
  Lane& lane = lanes[file.is_code];
  lane.files += factor;
  lane.units += factor * file.unit_count;
  lane.length += factor * file.length;
}

void Totals::add(const Totals& other) {
  for (size_t i = 0; i < lanes.size(); ++i) {
    lanes[i].files += other.lanes[i].files;
    lanes[i].units += other.lanes[i].units;
    lanes[i].length += other.lanes[i].length;
  }
  for (size_t i = 0; i < by_status.size(); ++i) by_status[i] += other.by_status[i];
  for (size_t i = 0; i < by_tongue.size(); ++i) by_tongue[i] += other.by_tongue[i];
}

}  // namespace silica
