#include "util/bytes.hpp"

#include "util/hash.hpp"

namespace silica::inline util {

std::string append_checksum(std::string payload) {
  payload += bytes_of(hash_bytes(payload));
  return payload;
}

std::string_view verify_checksum(std::string_view bytes) {
  ByteReader reader(bytes);
  const std::string_view payload = reader.take(bytes.size() - sizeof(uint64_t));
  if (reader.record<uint64_t>() != hash_bytes(payload)) throw Corrupt("a checksum does not match");
  return payload;
}

}  // namespace silica::inline util
