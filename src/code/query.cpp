#include "code/query.hpp"

#include <array>
#include <mutex>
#include <optional>
#include <span>
#include <stdexcept>

#include "util/strings.hpp"

namespace silica::code {
namespace {

constexpr std::array<std::string_view, k_capture_kind_count> k_capture_names{
    "",          "definition", "name",   "declarator",     "scope",   "body",        "docstring",     "comment",
    "decorator", "clause",     "items",  "misread",        "package", "base",        "call",          "receiver",
    "object",    "call.token", "export", "import.default", "import",  "import.list", "import.member", "import.alias"};

}  // namespace

const SymbolQuery& SymbolQuery::of(const Language& language) {
  struct Slot {
    std::once_flag once;
    std::optional<SymbolQuery> query;
  };
  // The slots are never destroyed, because a background thread may be parsing while the process exits.
  static Slot* const slots = new Slot[languages().size()];
  Slot& slot = slots[&language - languages().data()];
  std::call_once(slot.once, [&] { slot.query.emplace(language); });
  return *slot.query;
}

SymbolQuery::SymbolQuery(const Language& language) {
  const std::string source = join(language.queries, "");
  uint32_t offset = 0;
  TSQueryError error = TSQueryErrorNone;
  query_.reset(ts_query_new(language.grammar(), source.data(), static_cast<uint32_t>(source.size()), &offset, &error));
  if (!query_)
    throw std::logic_error(str_cat("the ", language.name, " query is wrong at: ", source.substr(offset, 60)));

  for (uint32_t id = 0; id < ts_query_capture_count(get()); ++id) {
    uint32_t length = 0;
    const char* start = ts_query_capture_name_for_id(get(), id, &length);
    const std::string_view name(start, length);
    Capture capture{.kind = section_kind_named(name)};
    if (const auto* capture_kind = std::ranges::find(k_capture_names, name); capture_kind != k_capture_names.end()) {
      capture.capture_kind = static_cast<CaptureKind>(capture_kind - k_capture_names.begin());
    } else if (is_symbol(capture.kind)) {
      capture.capture_kind = CaptureKind::definition;
    } else if (!name.starts_with('_')) {
      throw std::logic_error(str_cat("the ", language.name, " query has the unknown capture @", name));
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
    constexpr std::array<std::string_view, 4> k_tests{"any-of?", "not-any-of?", "upper-case?", "capitalised?"};
    if (!contains(k_tests, name) || steps[at + 1].type != TSQueryPredicateStepTypeCapture) {
      throw std::logic_error(str_cat("a query has the unknown predicate #", name));
    }
    Predicate predicate{static_cast<Predicate::Test>(std::ranges::find(k_tests, name) - k_tests.begin()),
                        steps[at + 1].value_id};
    for (at += 2; steps[at].type != TSQueryPredicateStepTypeDone; ++at)
      predicate.values.push_back(string_of(steps[at]));
    predicates.push_back(std::move(predicate));
  }
  return predicates;
}

bool SymbolQuery::Predicate::holds(std::string_view text) const {
  if (test == Test::upper_case)
    return text.size() > 1 && std::ranges::any_of(text, is_upper) && std::ranges::none_of(text, is_lower);
  if (test == Test::capitalised) return !text.empty() && is_upper(text.front());
  return contains(values, text) == (test == Test::any_of);
}

bool SymbolQuery::accepts(const TSQueryMatch& match, std::string_view text) const {
  for (const Predicate& predicate : predicates_[match.pattern_index]) {
    for (const TSQueryCapture& capture : std::span(match.captures, match.capture_count)) {
      if (capture.index != predicate.capture) continue;
      if (!predicate.holds(range_of(capture.node, text).of(text))) return false;
    }
  }
  return true;
}

}  // namespace silica::code
