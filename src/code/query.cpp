#include "code/query.hpp"

#include <array>
#include <mutex>
#include <optional>
#include <span>
#include <stdexcept>

#include "base/strings.hpp"

namespace silica {
namespace {

constexpr std::array<std::string_view, k_role_count> k_role_names{
    "",          "definition", "name", "declarator", "scope",  "body",          "docstring",   "comment",
    "decorator", "base",       "call", "receiver",   "import", "import.member", "import.alias"};

bool is_upper_case(std::string_view name) {
  return std::ranges::any_of(name, is_upper) && std::ranges::none_of(name, is_lower);
}

}  // namespace

const SymbolQuery& SymbolQuery::of(const Language& language) {
  struct Slot {
    std::once_flag once;
    std::optional<SymbolQuery> query;
  };
  // Never destroyed: a background thread may be parsing while the process exits.
  static Slot* const slots = new Slot[languages().size()];
  Slot& slot = slots[&language - languages().data()];
  std::call_once(slot.once, [&] { slot.query.emplace(language); });
  return *slot.query;
}

SymbolQuery::SymbolQuery(const Language& language) {
  uint32_t offset = 0;
  TSQueryError error = TSQueryErrorNone;
  query_.reset(ts_query_new(language.grammar(), language.query.data(), static_cast<uint32_t>(language.query.size()),
                            &offset, &error));
  if (!query_)
    throw std::logic_error(cat("the ", language.name, " query is wrong at: ", language.query.substr(offset, 60)));

  for (uint32_t id = 0; id < ts_query_capture_count(get()); ++id) {
    uint32_t length = 0;
    const char* start = ts_query_capture_name_for_id(get(), id, &length);
    const std::string_view name(start, length);
    Capture capture{.kind = section_kind_named(name)};
    if (const auto* role = std::ranges::find(k_role_names, name); role != k_role_names.end()) {
      capture.role = static_cast<Role>(role - k_role_names.begin());
    } else if (is_symbol(capture.kind)) {
      capture.role = Role::definition;
    } else if (!name.starts_with('_')) {
      throw std::logic_error(cat("the ", language.name, " query has the unknown capture @", name));
    }
    captures_.push_back(capture);
  }
  for (uint32_t pattern = 0; pattern < ts_query_pattern_count(get()); ++pattern) {
    predicates_.push_back(read_predicates(pattern));
  }
}

std::vector<SymbolQuery::Predicate> SymbolQuery::read_predicates(uint32_t pattern) const {
  const auto string_of = [&](const TSQueryPredicateStep& step) {
    uint32_t length = 0;
    const char* start = ts_query_string_value_for_id(get(), step.value_id, &length);
    return std::string_view(start, length);
  };
  uint32_t count = 0;
  const TSQueryPredicateStep* steps = ts_query_predicates_for_pattern(get(), pattern, &count);
  std::vector<Predicate> predicates;
  for (uint32_t at = 0; at < count; ++at) {
    const std::string_view name = string_of(steps[at]);
    if (!has_word("any-of? not-any-of? upper-case?", name) || steps[at + 1].type != TSQueryPredicateStepTypeCapture) {
      throw std::logic_error(cat("a query has the unknown predicate #", name));
    }
    using enum Predicate::Test;
    Predicate predicate{name == "any-of?"       ? any_of
                        : name == "not-any-of?" ? not_any_of
                                                : upper_case,
                        steps[at + 1].value_id};
    for (at += 2; steps[at].type != TSQueryPredicateStepTypeDone; ++at)
      predicate.values.push_back(string_of(steps[at]));
    predicates.push_back(std::move(predicate));
  }
  return predicates;
}

bool SymbolQuery::accepts(const TSQueryMatch& match, std::string_view text) const {
  for (const Predicate& predicate : predicates_[match.pattern_index]) {
    for (const TSQueryCapture& capture : std::span(match.captures, match.capture_count)) {
      if (capture.index != predicate.capture) continue;
      const std::string_view value = range_of(capture.node).of(text);
      const bool holds = predicate.test == Predicate::Test::upper_case
                             ? is_upper_case(value)
                             : contains(predicate.values, value) == (predicate.test == Predicate::Test::any_of);
      if (!holds) return false;
    }
  }
  return true;
}

}  // namespace silica
