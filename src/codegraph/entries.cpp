#include "codegraph/entries.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

#include "util/utf8.hpp"

namespace silica::codegraph {
namespace {

size_t line_size(const std::string& text) {
  return character_count(text) + 1;
}

void fit_section(PackSection& section, size_t room) {
  std::vector<PackEntry>& entries = section.entries;
  std::vector<size_t> order(entries.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return entries[i].rank; });
  room -= std::min(room, 1 + line_size(section.heading));

  // The first pass keeps as many brief entries as fit, and the second expands as many of them as fit.
  std::vector<bool> kept(entries.size());
  std::set<std::string> groups;
  for (const size_t i : order) {
    if (entries[i].brief.empty()) entries[i].brief = entries[i].text;
    const std::string& group = entries[i].group;
    const size_t size = line_size(entries[i].brief) + (group.empty() || groups.contains(group) ? 0 : line_size(group));
    kept[i] = size <= room;
    if (!kept[i]) continue;
    room -= size;
    groups.insert(group);
  }
  for (const size_t i : order) {
    const size_t more = line_size(entries[i].text) - std::min(line_size(entries[i].text), line_size(entries[i].brief));
    if (kept[i] && more <= room) {
      room -= more;
    } else {
      entries[i].text = entries[i].brief;
    }
  }
  std::vector<PackEntry> served;
  for (size_t i = 0; i < entries.size(); ++i)
    kept[i] ? served.push_back(std::move(entries[i])) : section.dropped.push_back(entries[i].label);
  entries = std::move(served);
}

}  // namespace

void fit_sections(std::vector<PackSection>& sections, size_t budget) {
  std::vector<std::pair<size_t, PackSection*>> by_need;
  by_need.reserve(sections.size());
  for (PackSection& section : sections) by_need.emplace_back(character_count(section_text(section)), &section);
  std::ranges::sort(by_need);
  size_t left = by_need.size();
  for (const auto& [need, section] : by_need) {
    if (const size_t share = budget / left--; need > share) fit_section(*section, share);
    budget -= character_count(section_text(*section));
  }
}

std::string section_text(const PackSection& section) {
  if (section.entries.empty()) return {};
  std::string text = '\n' + section.heading + '\n';
  std::string_view group;
  for (const PackEntry& entry : section.entries) {
    if (std::exchange(group, entry.group) != entry.group && !group.empty()) text.append(group) += '\n';
    text.append(entry.text) += '\n';
  }
  return text;
}

std::string_view section_name(PackSectionKind kind) {
  constexpr std::array<std::string_view, 6> k_names{"outline",      "hierarchy", "callers",
                                                    "neighborhood", "external",  "importers"};
  return k_names.at(static_cast<size_t>(kind));
}

}  // namespace silica::codegraph
