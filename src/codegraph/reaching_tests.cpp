#include "codegraph/reaching_tests.hpp"

#include "code/names.hpp"
#include "codegraph/callers.hpp"
#include "util/utf8.hpp"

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

bool ReachingTests::is_test(const SourceFile& file, const Section& function) {
  if (ascii_lower(function.name()).starts_with("test") && references_.resolver().code().is_test(file)) return true;
  const Unit* unit = references_.files().of(file);
  if (unit == nullptr) return false;
  for (TokenId id = unit->file.first_on_line(function.line), name = unit->file.name_token(function); id < name; ++id) {
    if (unit->file.is_any(id, "test Test ParameterizedTest Fact Theory TestMethod TestCase rstest")) return true;
  }
  return unit->file.is_any(unit->file.at_offset(function.signature.begin), "TEST TEST_F TEST_P TEST_CASE");
}

bool ReachingTests::take_if_test(Symbol symbol) {
  for (const Section* around = symbol.section; around != nullptr; around = parent_of({symbol.file, around})) {
    if (!is_callable(around->kind) || !is_test(*symbol.file, *around)) continue;
    tests_.try_emplace({symbol.file->path(), around->title}, around->line);
    return true;
  }
  return false;
}

/// Many frameworks write a test as a block with a title, which is no symbol.
bool ReachingTests::take_if_in_block(const Use& use) {
  if (!references_.resolver().code().is_test(*use.file)) return false;
  const Unit* unit = references_.files().of(*use.file);
  if (unit == nullptr) return false;
  const LexedFile& file = unit->file;
  for (TokenId open = file.parent(file.at_offset(use.name.begin)); open != k_no_token; open = file.parent(open)) {
    if (!file.is_any(file.path_start(open - 1), "it test") || !file.is_literal(open + 1)) continue;
    tests_.try_emplace({use.file->path(), shorten(code::unquoted(file[open + 1]), 100)}, file.line(open));
    return true;
  }
  if (use.section == nullptr) tests_.try_emplace({use.file->path(), ""}, use.line);
  return use.section == nullptr;
}

std::vector<Use> ReachingTests::take_tests(const std::vector<Use>& uses) {
  std::vector<Use> others;
  for (const Use& use : uses) {
    if (!take_if_test({use.file, use.section}) && !take_if_in_block(use)) others.push_back(use);
  }
  return others;
}

std::vector<Use> ReachingTests::next_uses(const std::vector<Use>& uses) {
  constexpr size_t k_most_followed = 120;
  std::vector<Use> next;
  for (const Use& use : uses) {
    Symbol caller{use.file, use.section};
    while (caller.section != nullptr && parent_of(caller) != nullptr && is_callable(parent_of(caller)->kind))
      caller.section = parent_of(caller);
    const std::optional<Variable> variable = references_.variable_at(*use.file, use.line);
    if ((caller.section == nullptr && !variable) || followed_.size() == k_most_followed ||
        !followed_.emplace(caller, variable ? variable->name : "").second)
      continue;
    const Uses found = variable ? references_.uses_of(*variable, {}, stop_).value_or(Uses())
                                : references_.uses_of({caller, false, {}, stop_});
    std::ranges::copy(likely_among(callers_among(found)), std::back_inserter(next));
  }
  return next;
}

void ReachingTests::add_uses(const std::vector<Use>& uses) {
  std::ranges::copy(take_tests(next_uses(take_tests(likely_among(uses)))), std::back_inserter(frontier_));
}

int ReachingTests::look_further() {
  constexpr int k_furthest = 5;
  for (int calls = 3; calls <= k_furthest; ++calls) {
    frontier_ = take_tests(next_uses(frontier_));
    if (!tests_.empty()) return calls;
  }
  return 0;
}

std::vector<Place> ReachingTests::places() const {
  std::vector<Place> places;
  places.reserve(tests_.size());
  for (const auto& [name, line] : tests_) places.push_back({name.first, name.second, line});
  std::ranges::sort(places, {}, [](const Place& place) { return std::tie(place.path, place.line); });
  return places;
}

}  // namespace silica::codegraph
