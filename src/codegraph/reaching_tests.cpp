#include "codegraph/reaching_tests.hpp"

#include "codegraph/callers.hpp"

namespace silica::codegraph {
namespace {

/// A few matches of a name are probably real, but many are a common name.
std::vector<Use> likely_among(std::vector<Use> callers) {
  constexpr ptrdiff_t k_few = 20;
  if (std::ssize(callers) - std::ranges::count_if(callers, &Use::is_proven) > k_few)
    std::erase_if(callers, std::not_fn(&Use::is_proven));
  return callers;
}

}  // namespace

std::vector<Use> ReachingTests::callers_of(Symbol symbol) {
  return callers_among(references_.uses_of({symbol, false, {}, stop_}));
}

bool ReachingTests::is_test(const SourceFile& file, const Section& function) {
  if (ascii_lower(function.name()).starts_with("test") && references_.resolver().code().is_test(file)) return true;
  const Unit* unit = references_.files().of(file);
  if (unit == nullptr) return false;
  for (TokenId id = unit->file.first_on_line(function.line), name = unit->file.name_token(function); id < name; ++id) {
    if (unit->file.is_any(id, "test Test ParameterizedTest Fact Theory TestMethod TestCase rstest")) return true;
  }
  return unit->file.is_any(unit->file.at_offset(function.signature.begin), "TEST TEST_F TEST_P TEST_CASE");
}

bool ReachingTests::take_test(const SourceFile& file, const Section* section, uint32_t line) {
  for (const Section* around = section; around != nullptr; around = parent_of({&file, around})) {
    if (!is_callable(around->kind) || !is_test(file, *around)) continue;
    tests_.try_emplace({file.path(), around->title}, around->line);
    return true;
  }
  // Many frameworks write a test as a block with a title, which is no symbol.
  const bool is_in_block = section == nullptr && references_.resolver().code().is_test(file);
  if (is_in_block) tests_.try_emplace({file.path(), ""}, line);
  return is_in_block;
}

std::vector<Use> ReachingTests::add_changed(Symbol symbol) {
  constexpr size_t k_most_followed = 80;
  if (take_test(*symbol.file, symbol.section, symbol.section->line)) return {};
  std::vector<Use> callers = callers_of(symbol);
  for (const Use& use : likely_among(callers)) {
    const Section* caller = use.section;
    while (caller != nullptr && parent_of({use.file, caller}) != nullptr &&
           is_callable(parent_of({use.file, caller})->kind))
      caller = parent_of({use.file, caller});
    if (take_test(*use.file, use.section, use.line) || caller == nullptr || followed_.size() == k_most_followed ||
        !followed_.insert({use.file, caller}).second)
      continue;
    for (const Use& outer : likely_among(callers_of({use.file, caller})))
      take_test(*outer.file, outer.section, outer.line);
  }
  return callers;
}

std::vector<Place> ReachingTests::places() const {
  std::vector<Place> places;
  places.reserve(tests_.size());
  for (const auto& [name, line] : tests_) places.push_back({name.first, name.second, line});
  std::ranges::sort(places, {}, [](const Place& place) { return std::tie(place.path, place.line); });
  return places;
}

}  // namespace silica::codegraph
