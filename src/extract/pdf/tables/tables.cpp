#include "extract/pdf/tables/tables.hpp"

#include <cmath>
#include <map>

#include "extract/pdf/reading_order.hpp"
#include "extract/pdf/tables/aligned.hpp"
#include "extract/pdf/tables/ruled.hpp"

namespace silica::extract {
namespace {

/// Returns the words of each region that have the given rotation.
std::map<int, std::vector<TableWord>> words_by_region(const std::vector<PlacedWord>& words, int rotation) {
  std::map<int, std::vector<TableWord>> regions;
  for (const PlacedWord& word : words) {
    const bool is_placed = std::isfinite(word.box.width() + word.box.height() + word.baseline + word.size);
    if (is_placed && !word.is_table && word.quarter_turns == rotation)
      regions[word.region].push_back({&word, upright(word)});
  }
  return regions;
}

/// Puts each table in the place of its first word. One that shares words with an earlier table is passed over.
void replace_with_tables(std::vector<PlacedWord>& words, const std::vector<FoundTable>& tables) {
  if (tables.empty()) return;
  std::vector<bool> is_taken(words.size());
  std::map<size_t, PlacedWord> by_first_word;
  for (const FoundTable& table : tables) {
    std::vector<size_t> members;
    for (const TableRow& row : table.rows) {
      for (const TableCell& cell : row) {
        for (const TableWord& word : cell) members.push_back(static_cast<size_t>(word.word - words.data()));
      }
    }
    if (std::ranges::any_of(members, [&](size_t member) { return is_taken[member]; })) continue;
    PlacedWord whole = words[members.front()];
    for (const size_t member : members) {
      is_taken[member] = true;
      whole.box = whole.box.joined(words[member].box);
    }
    whole.text = text_of(table);
    whole.is_table = true;
    whole.space_after = false;
    by_first_word[members.front()] = std::move(whole);
  }
  std::vector<PlacedWord> kept;
  for (size_t i = 0; i < words.size(); ++i) {
    if (const auto table = by_first_word.find(i); table != by_first_word.end())
      kept.push_back(std::move(table->second));
    if (!is_taken[i]) kept.push_back(std::move(words[i]));
  }
  words = std::move(kept);
}

}  // namespace

std::vector<PlacedWord> with_tables(std::vector<PlacedWord> words, const std::vector<Box>& rules) {
  const int rotation = usual_rotation(words);
  std::vector<Box> turned;
  turned.reserve(rules.size());
  for (const Box& rule : rules) turned.push_back(upright(rule, rotation));
  const PageRules joined = joined_rules(turned);
  // A ruled table is found first, so that its columns are not taken for the page's.
  if (!joined.upright.empty())
    replace_with_tables(words, find_ruled_tables(words_by_region(words, rotation)[0], joined));
  words = in_reading_order(std::move(words));
  std::vector<FoundTable> tables;
  for (auto& [region, members] : words_by_region(words, rotation)) {
    for (FoundTable& table : find_aligned_tables(std::move(members), joined.level)) tables.push_back(std::move(table));
  }
  replace_with_tables(words, tables);
  return words;
}

}  // namespace silica::extract
