#pragma once

#include <cstdint>
#include <string_view>

#include "document/document.hpp"

namespace silica {

/// What a file is for, by the conventions of its path and its first lines. The values are stored.
enum class FileRole : uint8_t {
  source,  ///< and every document, wherever it lies
  test,
  example,    ///< or a benchmark
  generated,  ///< or vendored
  data,       ///< configuration, and other text that is no program
};
constexpr size_t k_file_role_count = 5;

FileRole role_of(std::string_view path, const Document& document);

}  // namespace silica
