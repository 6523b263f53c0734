#pragma once

#include <cstddef>
#include <cstdint>

namespace silica::inline util {

constexpr uint64_t k_mebibyte = uint64_t{1} << 20;
/// How deeply brackets, elements or groups may nest in anything that we parse.
constexpr size_t k_nesting_limit = 1000;

/// The size limit for front matter and vault.yaml.
constexpr uint64_t k_max_yaml_size = k_mebibyte;

}  // namespace silica::inline util
