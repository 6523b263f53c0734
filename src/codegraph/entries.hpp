#pragma once

#include <string>
#include <vector>

namespace silica::codegraph {

enum class PackSectionKind { outline, hierarchy, callers, neighborhood, external, importers };

std::string_view section_name(PackSectionKind kind);

/// An entry is one item of a pack's section.
struct PackEntry {
  std::string label;
  std::string text;
  std::string brief;  ///< This optional shorter text is used when the budget is tight.
  int rank = 0;       ///< Entries of a lower rank get room first, wherever they are listed.
  bool is_proven = true;
  std::string group;  ///< This line stands once above each run of entries that share it.
};

struct PackSection {
  PackSectionKind kind;
  std::string heading;
  std::vector<PackEntry> entries;
  std::vector<std::string> dropped;  ///< These labels name the entries that did not fit.
};

/// Cuts the sections to `budget` characters in all. Each gets an equal share, and what it does not need goes to the
/// others, so that one long section cannot starve the rest.
void fit_sections(std::vector<PackSection>& sections, size_t budget);

/// Renders the section after a blank line. A section without entries gives no text.
std::string section_text(const PackSection& section);

}  // namespace silica::codegraph
