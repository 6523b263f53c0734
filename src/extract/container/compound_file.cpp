#include "extract/container/compound_file.hpp"

#include <vector>

#include "extract/unreadable.hpp"
#include "util/bytes.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

constexpr uint32_t k_first_special_sector = 0xFFFFFFFA;
constexpr size_t k_small_sector_size = 64;
constexpr size_t k_smallest_large_stream = 4096;

template <Packed T>
T field(std::string_view bytes, size_t offset) {
  ByteReader reader(bytes);
  reader.take(offset);
  return reader.record<T>();
}

std::string_view sector(std::string_view sectors, size_t size, uint32_t number) {
  if (number * size >= sectors.size()) throw damaged("a sector lies past its end");
  return sectors.substr(number * size, size);
}

std::string follow(std::string_view sectors, size_t size, std::string_view table, uint32_t first) {
  std::string bytes;
  for (uint32_t at = first; at < k_first_special_sector; at = field<uint32_t>(table, size_t{4} * at)) {
    if (bytes.size() > sectors.size()) throw damaged("its sectors form a circle");
    bytes += sector(sectors, size, at);
  }
  return bytes;
}

}  // namespace

CompoundFile::CompoundFile(std::string_view bytes) {
  const auto shift = field<uint16_t>(bytes, 30);
  if ((shift != 9 && shift != 12) || bytes.size() <= size_t{1} << shift) throw damaged("its header is wrong");
  sector_size_ = size_t{1} << shift;
  sectors_ = bytes.substr(sector_size_);
  read_allocation_table(bytes.substr(0, 512));
  next_small_sector_ = read_chain(field<uint32_t>(bytes, 60));
  read_directory(read_chain(field<uint32_t>(bytes, 48)));
}

/// The header lists the table's first 109 sectors, and a chain of sectors lists the rest.
void CompoundFile::read_allocation_table(std::string_view header) {
  std::string listed(header.substr(76));
  for (auto at = field<uint32_t>(header, 68); at < k_first_special_sector && field<uint32_t>(header, 72) > 0;) {
    if (listed.size() > sectors_.size()) throw damaged("its sectors form a circle");
    const std::string_view more = sector(sectors_, sector_size_, at);
    at = field<uint32_t>(more, sector_size_ - 4);
    listed += more.substr(0, sector_size_ - 4);
  }
  const size_t count =
      std::min<size_t>({field<uint32_t>(header, 44), listed.size() / 4, sectors_.size() / sector_size_ + 1});
  for (size_t i = 0; i < count; ++i) {
    const auto number = field<uint32_t>(listed, 4 * i);
    if (number < k_first_special_sector) next_sector_ += sector(sectors_, sector_size_, number);
  }
}

void CompoundFile::read_directory(std::string_view directory) {
  constexpr size_t k_entry_size = 128;
  const auto stream_of = [](std::string_view entry) {
    return Stream{field<uint32_t>(entry, 116), field<uint32_t>(entry, 120)};
  };
  small_sectors_ = stream_of(directory);
  // The root's children form a binary tree.
  std::vector<bool> seen(directory.size() / k_entry_size);
  for (std::vector<uint32_t> waiting{field<uint32_t>(directory, 76)}; !waiting.empty();) {
    const uint32_t number = waiting.back();
    waiting.pop_back();
    if (number >= seen.size() || seen[number]) continue;
    seen[number] = true;
    const std::string_view entry = directory.substr(number * k_entry_size, k_entry_size);
    std::string name;
    for (size_t at = 0; at < 64 && entry[at] != 0; at += 2) name += to_lower(entry[at]);
    streams_.emplace(name, stream_of(entry));
    waiting.insert(waiting.end(), {field<uint32_t>(entry, 68), field<uint32_t>(entry, 72)});
  }
}

std::string CompoundFile::read_chain(uint32_t first) const {
  return follow(sectors_, sector_size_, next_sector_, first);
}

std::string CompoundFile::read(const std::string& name) const {
  const Stream stream = streams_.at(name);
  std::string bytes = stream.size >= k_smallest_large_stream
                          ? read_chain(stream.first_sector)
                          : follow(read_chain(small_sectors_.first_sector), k_small_sector_size, next_small_sector_,
                                   stream.first_sector);
  if (bytes.size() < stream.size) throw damaged("a stream is shorter than it claims");
  bytes.resize(stream.size);
  return bytes;
}

}  // namespace silica::extract
