#include "codegraph/callers.hpp"

#include <numeric>

#include "document/source_lines.hpp"
#include "util/utf8.hpp"

namespace silica::codegraph {

namespace {

/// Proven uses get room first, and each file's first before any second, so that a small budget covers many files.
int rank_of(const std::vector<Use>& callers, size_t place) {
  const Use& use = callers[place];
  const bool repeats_file =
      place > 0 && callers[place - 1].file == use.file && callers[place - 1].is_proven == use.is_proven;
  return (use.is_proven ? 0 : 4) + (repeats_file ? 1 : 0);
}

}  // namespace

std::vector<Use> callers_among(const Uses& uses) {
  std::vector<Use> callers;
  std::ranges::copy_if(uses.rows, std::back_inserter(callers),
                       [](const Use& use) { return use.role == Role::call || use.role == Role::reference; });
  std::ranges::stable_partition(callers, [](const Use& use) { return use.is_proven || use.names_owner; });
  return callers;
}

std::vector<PackEntry> caller_labels(const std::vector<Use>& callers) {
  std::vector<PackEntry> entries;
  entries.reserve(callers.size());
  for (const Use& use : callers) {
    const std::string label = str_cat(use.file->path(), ':', use.line);
    entries.push_back({label,
                       str_cat(label, " in ", use.section != nullptr ? use.section->title : "<module>",
                               use.is_proven ? "" : " (name match)"),
                       "", rank_of(callers, entries.size()), use.is_proven});
  }
  return entries;
}

std::vector<PackEntry> caller_lines(References& references, const std::vector<Use>& callers, size_t most) {
  constexpr size_t k_width = 140;
  std::vector<PackEntry> entries = caller_labels(callers);
  for (size_t i = 0; i < entries.size(); ++i)
    entries[i].rank += references.resolver().code().is_test(*callers[i].file) ? 2 : 0;
  std::vector<size_t> order(entries.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return entries[i].rank; });
  for (const size_t i : order) {
    const Use& use = callers[i];
    const Unit* unit = most > 0 ? references.files().of(*use.file) : nullptr;
    if (unit == nullptr) continue;
    --most;
    const std::string& text = unit->file.text();
    Range line = line_around(text, use.name.begin);
    line.begin = line.end - static_cast<uint32_t>(trim_left(line.of(text)).size());
    const bool needs_label = use.section != nullptr && !(use.section->signature.overlaps(use.name) &&
                                                         contains(line.of(text), use.section->name()));
    entries[i].group = use.file->path() + (use.is_proven ? "" : " (unproven)");
    entries[i].text = str_cat(use.line, needs_label ? ' ' + shorten(use.section->title, 80) : "", ": ",
                              show_line(text, line, use.line, {&use.name, 1}, k_width).text);
  }
  return entries;
}

}  // namespace silica::codegraph
