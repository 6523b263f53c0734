#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "platform/file.hpp"

namespace silica::inline util {

/// XXH3. Its values are stored, so the function never changes within an index format.
uint64_t hash_bytes(std::string_view bytes, uint64_t seed = 0);
/// Returns `hash_bytes` of the whole file, in constant memory.
uint64_t hash_file(const InputFile& file);

/// SHA-256, in hexadecimal.
class Sha256 {
 public:
  Sha256();
  ~Sha256();

  void add(std::string_view bytes);
  std::string finish();

 private:
  struct Context;
  std::unique_ptr<Context> context_;
};

std::string sha256(std::string_view bytes);
std::string sha256(const InputFile& file);

/// The last `digits` hexadecimal digits.
std::string hex(uint64_t value, size_t digits = 16);
/// Whether it is just so many hexadecimal digits, in lower case.
bool is_hex(std::string_view text, size_t digits);

}  // namespace silica::inline util
