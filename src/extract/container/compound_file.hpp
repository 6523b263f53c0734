#pragma once

#include <map>
#include <string>
#include <string_view>

namespace silica::extract {

/// The container of the older Office formats and of encrypted newer ones ([MS-CFB]). Only top-level streams are listed,
/// since deeper ones belong to embedded objects. Throws Unreadable or Corrupt.
class CompoundFile {
 public:
  static constexpr std::string_view k_magic = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

  explicit CompoundFile(std::string_view bytes);

  /// Stream names must be given in lower case.
  bool has(const std::string& name) const { return streams_.contains(name); }
  std::string read(const std::string& name) const;

 private:
  struct Stream {
    uint32_t first_sector = 0;
    uint32_t size = 0;
  };

  void read_allocation_table(std::string_view header);
  void read_directory(std::string_view directory);
  std::string read_chain(uint32_t first) const;

  std::string_view sectors_;
  size_t sector_size_ = 0;
  std::string next_sector_;  ///< The allocation table: 4 bytes for each sector.
  std::string next_small_sector_;
  Stream small_sectors_;
  std::map<std::string, Stream> streams_;
};

}  // namespace silica::extract
