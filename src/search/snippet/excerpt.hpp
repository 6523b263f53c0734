#pragma once

#include <optional>
#include <span>
#include <vector>

#include "document/document.hpp"
#include "silica/source_line.hpp"

namespace silica::search {

/// How much of a reader's attention a hit deserves, by its score beside the best one's.
enum class Prominence : uint8_t { best, close, further, minor };
Prominence prominence_of(bool is_code, size_t rank, double score, double best_score);
/// The scores of a report's hits lie close together, so the rank alone decides.
Prominence prominence_in_report(size_t rank);

struct ExcerptRequest {
  const Document& document;
  const Section* section;  ///< It is null outside all sections.
  Range window;
  uint32_t line;  ///< The window begins on this line.
  std::span<const Range> marks;
  size_t width;
  Prominence prominence;
  std::optional<Range> anchor = {};  ///< Its lines count as the best ones.
};

/// Chooses the lines that stand for a hit in a text reply. Prose keeps its window, since an answer may lie anywhere in
/// it. A short symbol is whole, and a long one has its signature and its best lines.
std::vector<SourceLine> excerpt_of(const ExcerptRequest& request);

}  // namespace silica::search
