#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace silica::extract {

/// The `member` of a link's edge says how it was written.
constexpr std::string_view k_wikilink;
constexpr std::string_view k_markdown_link = "markdown";
constexpr std::string_view k_decision_mention = "adr";
constexpr std::string_view k_canvas_card = "card";  ///< Its target is a path from the top of the vault.

struct FoundLink {
  size_t offset;
  std::string target;
  std::string_view form;
};

/// Adds each `[[target#heading|label]]` and each bare `ADR-1234`. Code in `prose` must already be blanked out.
void find_wikilinks(std::string_view prose, std::vector<FoundLink>& links);

}  // namespace silica::extract
