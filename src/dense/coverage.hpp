#pragma once

#include <span>

#include "dense/vector_store.hpp"
#include "index/live_index.hpp"

namespace silica {

/// Which of a view's files have vectors, and where.
struct Coverage {
  struct File {
    FileRef ref;
    VectorSet::Place place;
    size_t first_unit;  ///< Among the units of all `files`.
  };

  Coverage(std::shared_ptr<const View> covered_view, std::shared_ptr<const VectorSet> stored);

  std::shared_ptr<const View> view;
  std::shared_ptr<const VectorSet> vectors;
  std::vector<File> files;  ///< In order of `ref`.
  std::vector<FileRef> missing;
  size_t units = 0;
};

/// The cosine of one query with every covered unit.
class Similarities {
 public:
  /// Throws `bad_argument` if the query's length is not that of the stored vectors.
  Similarities(std::shared_ptr<const Coverage> coverage, const Vector& query);

  const std::vector<Coverage::File>& files() const { return coverage_->files; }
  /// By unit; exactly 0 for one without a vector.
  std::span<const float> of(const Coverage::File& file) const {
    return std::span(cosines_).subspan(file.first_unit, file.place.entry.row_count);
  }
  /// Empty if the file is not covered.
  std::span<const float> of(FileRef ref) const;

 private:
  std::shared_ptr<const Coverage> coverage_;
  std::vector<float> cosines_;
};

/// For when an endpoint serves another model under the old name.
Error other_dimensions(size_t given, size_t stored);

}  // namespace silica
