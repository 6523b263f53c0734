#pragma once

#include <string>
#include <vector>

namespace silica::codegraph {

/// One item of a pack's section.
struct PackEntry {
  std::string label;
  std::string text;
  std::string brief;  ///< A shorter text for when room is scarce; empty if there is none.
  int rank = 0;       ///< Entries of a lower rank get room first, whatever their place.
};

struct PackSection {
  std::string name;
  std::string heading;
  std::vector<PackEntry> entries;
  std::vector<std::string> dropped;  ///< The labels of the entries that got no room.
};

/// Cuts the sections to `budget` characters in all. Each gets an equal share, and what it does not need goes to the
/// others, so that one long section cannot starve the rest.
void fit_sections(std::vector<PackSection>& sections, size_t budget);

/// With the blank line before it; empty for a section without entries.
std::string section_text(const PackSection& section);

}  // namespace silica::codegraph
