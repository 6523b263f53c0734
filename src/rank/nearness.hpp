#pragma once

#include <functional>
#include <span>
#include <vector>

#include "dense/coverage.hpp"
#include "rank/search_context.hpp"

namespace silica {

/// Null admits every file.
using FileFilter = std::function<bool(FileRef)>;

/// The dense leg's part of a score. The cosines of the nearest units are spread from 0 to 1 and weighted; all other
/// units get nothing.
class Nearness {
 public:
  struct Unit {
    FileRef file;
    uint32_t number;
    float share;
  };

  /// Without vectors.
  Nearness() = default;
  Nearness(const SearchContext& search, const Similarities& similarities, bool is_static, const FileFilter& admits);

  /// In order of file and number.
  std::span<const Unit> units() const { return units_; }
  /// The share of a unit with all the query's words in a file whose vectors are still to come, which must not sink for
  /// that.
  float stand_in(FileRef file, const FileBrief& record) const;

 private:
  const Similarities* similarities_ = nullptr;
  std::array<float, 2> weights_{};  ///< By `is_code`.
  std::vector<Unit> units_;
};

}  // namespace silica
