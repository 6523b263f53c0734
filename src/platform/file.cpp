#include "platform/file.hpp"

#include "platform/error.hpp"
#include "platform/path.hpp"

namespace silica::inline platform {

bool FileStat::is_racy_at(int64_t time) const {
  // FAT counts in steps of 2 s and exFAT in steps of 10 ms; the others follow the kernel's tick of at most 16 ms.
  const int64_t tick = changed % k_second == 0 ? 2 * k_second : k_second / 100;
  return changed >= time - tick - k_second / 100;
}

std::string working_folder() {
  auto folder = real_path(".");
  if (!folder) throw SystemError("find", "the working folder", std::errc::no_such_file_or_directory);
  return *std::move(folder);
}

std::string nearest_existing(std::string path) {
  while (!exists(path) && parent_path(path) != path) path = parent_path(path);
  return path;
}

std::optional<std::string> read_small_file(const std::string& path) {
  constexpr uint64_t k_max_size = uint64_t{64} << 20;
  const auto info = file_info(path);
  if (!info || info->type != FileType::regular || info->file_stat.size > k_max_size) return std::nullopt;
  try {
    return InputFile(path).read_all();
  } catch (const SystemError&) {
    return std::nullopt;
  }
}

}  // namespace silica::inline platform
