#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "search/query/stack_trace.hpp"
#include "util/lines.hpp"

// A report is a pasted issue, log or trace, or a description of a fault. Its parts are different evidence of where the
// fault lies.
namespace silica::search {

enum ReportPart : uint8_t {
  k_title_part,
  k_prose_part,
  k_code_part,
  k_trace_part,
  k_error_part,
  k_template_part,  ///< Headings, tick boxes, comments, versions, the routine lines of a log and the like say little.
};
constexpr auto k_part_names = std::to_array<std::string_view>({"title", "prose", "code", "trace", "error", "template"});
template <class Value>
using ByPart = std::array<Value, k_part_names.size()>;

/// Returns whether a query describes something at length, and so is neither a few words, a question nor a quotation.
bool is_report(std::string_view query);

class ReportParts {
 public:
  ReportParts(std::string_view text, const std::vector<TraceFrame>& frames);

  ReportPart at(uint32_t offset) const { return parts_[offset]; }
  Range title() const { return title_; }

 private:
  void mark(Range range, ReportPart part);
  void mark_title(std::string_view text, const Lines& lines);
  void mark_comments(std::string_view text);
  void mark_addresses(std::string_view text);

  std::vector<ReportPart> parts_;  ///< There is one for each byte.
  Range title_;
};

}  // namespace silica::search
