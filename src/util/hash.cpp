#include "util/hash.hpp"

#include <sha2.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fmt/format.h>
#include <array>

#include "platform/file.hpp"
#include "util/error.hpp"

namespace silica::inline util {

struct Sha256::Context : SHA2_CTX {};

Sha256::Sha256() : context_(std::make_unique<Context>()) {
  SHA256Init(context_.get());
}

Sha256::~Sha256() = default;

void Sha256::add(std::string_view bytes) {
  SHA256Update(context_.get(), reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

std::string Sha256::finish() {
  std::array<uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256Final(digest.data(), context_.get());
  std::string text;
  for (const uint8_t byte : digest) text += hex(byte, 2);
  return text;
}

uint64_t hash_bytes(std::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

uint64_t hash_file(const InputFile& file) {
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  file.for_each_piece([&](std::string_view piece) { XXH3_64bits_update(&state, piece.data(), piece.size()); });
  return XXH3_64bits_digest(&state);
}

std::string sha256(std::string_view bytes) {
  Sha256 digest;
  digest.add(bytes);
  return digest.finish();
}

std::string sha256(const InputFile& file) {
  Sha256 digest;
  file.for_each_piece([&](std::string_view piece) { digest.add(piece); });
  return digest.finish();
}

std::string hex(uint64_t value, size_t digits) {
  const std::string all = fmt::format("{:016x}", value);
  return all.substr(all.size() - digits);
}

bool is_hex(std::string_view text, size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace silica::inline util
