#include <cmath>
#include <unordered_map>

#include "analysis/analyzer.hpp"
#include "search/report/signals.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

/// Returns the few chunks of this use that `strength` rates highest, with scores from 1 down.
std::vector<PoolEntry> voters(Pool& pool, Use use, float (*strength)(const ReportSignals&)) {
  constexpr size_t k_voters = 10;
  std::vector<PoolEntry> entries;
  for (PoolFile& file : pool.files) {
    for (PoolChunk& chunk : file.chunks) {
      if (chunk.use == use && strength(chunk.signals) > 0) entries.push_back({&file, &chunk, strength(chunk.signals)});
    }
  }
  std::ranges::stable_sort(entries, std::greater(), &PoolEntry::score);
  entries.resize(std::min(entries.size(), k_voters));
  const float best = entries.empty() ? 0 : entries.front().score;
  for (PoolEntry& entry : entries) entry.score /= best;
  return entries;
}

/// The cube lets only the chunks near the best have much of a vote.
float strength_of_words(const ReportSignals& signals) {
  const float sum = signals.text + (signals.title + signals.file) / 2;
  return sum * sum * sum;
}

float strength_of_name(const ReportSignals& signals) {
  return std::max({signals.definition, signals.qualified, std::min(signals.frame, 1.0F)});
}

/// The source symbols of the pool, by name.
class Callees {
 public:
  explicit Callees(Pool& pool) {
    for (PoolFile& file : pool.files) {
      for (PoolChunk& chunk : file.chunks) {
        if (chunk.use == Use::source && chunk.symbol != nullptr)
          by_name_[chunk.symbol->name()].push_back({&file, &chunk});
      }
    }
  }

  void vote(const std::vector<PoolEntry>& callers, float ReportSignals::* signal) const {
    for (const PoolEntry& caller : callers) {
      for (const std::string_view name : caller.chunk->calls) vote_for(name, caller, signal);
    }
  }

 private:
  /// A name that the caller's own file defines means that symbol. Otherwise the namesakes share the vote.
  void vote_for(std::string_view name, const PoolEntry& caller, float ReportSignals::* signal) const {
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) return;
    const auto is_other = [&](const PoolEntry& each) { return each.chunk->symbol != caller.chunk->symbol; };
    const auto is_near = [&](const PoolEntry& each) { return each.file == caller.file && is_other(each); };
    const auto near = std::ranges::count_if(found->second, is_near);
    const float share = caller.score / std::sqrt(static_cast<float>(near > 0 ? near : std::ssize(found->second)));
    for (const PoolEntry& each : found->second) {
      if (near > 0 ? is_near(each) : is_other(each)) each.chunk->signals.*signal += share;
    }
  }

  std::unordered_map<std::string_view, std::vector<PoolEntry>> by_name_;
};

using Stems = std::set<std::string>;

Stems stems_of(std::string_view text) {
  Stems stems;
  analysis::Tokenizer tokenizer(text);
  for (analysis::Token token; tokenizer.next(token);) stems.insert(analysis::Analyzer().stem(token.folded));
  return stems;
}

float share_within(const Stems& some, const Stems& all) {
  const auto shared = std::ranges::count_if(some, [&](const std::string& stem) { return all.contains(stem); });
  return static_cast<float>(shared) / static_cast<float>(std::max<size_t>(some.size(), 1));
}

/// How a test file points to the source that it tests.
struct Pointer {
  float strength;
  Stems path;                   ///< It is often named after that source.
  std::set<std::string> names;  ///< It imports these modules and symbols. They are in lower case.
};

std::vector<Pointer> pointers_of_tests(const std::vector<PoolEntry>& tests) {
  std::vector<Pointer> pointers;
  std::set<const PoolFile*> seen;
  for (const PoolEntry& test : tests) {
    if (!seen.insert(test.file).second) continue;
    Pointer& pointer = pointers.emplace_back(Pointer{test.score, stems_of(without_extension(test.file->path))});
    for (const EdgeView& edge : test.file->imports) {
      std::vector<std::string> names = path_names(edge.target);
      // A path may end in an extension, which says nothing.
      if (names.size() > 1 && names.back() == extension_of(test.file->path)) names.pop_back();
      if (!names.empty()) pointer.names.insert(names.back());
      pointer.names.insert(ascii_lower(edge.member));
    }
  }
  return pointers;
}

void vote_for_file(const std::vector<Pointer>& pointers, PoolFile& file) {
  const std::vector<std::string> module = module_names(file.path);
  if (file.use != Use::source || module.empty()) return;
  const Stems own = stems_of(module.back());
  const Stems folder = stems_of(module.size() > 1 ? module[module.size() - 2] : "");
  float best = 0;
  for (const Pointer& pointer : pointers) {
    const float likeness = (2 * share_within(own, pointer.path) + share_within(folder, pointer.path)) / 3;
    best = std::max(best, pointer.strength * (likeness + (pointer.names.contains(module.back()) ? 1.0F : 0)) / 2);
  }
  for (PoolChunk& chunk : file.chunks) chunk.signals.tests = best;
}

}  // namespace

void score_votes(Pool& pool) {
  const Callees callees(pool);
  callees.vote(voters(pool, Use::source, strength_of_words), &ReportSignals::callee);
  callees.vote(voters(pool, Use::source, strength_of_name), &ReportSignals::reached);
  const std::vector<Pointer> tests = pointers_of_tests(voters(pool, Use::test, strength_of_words));
  for (PoolFile& file : pool.files) {
    vote_for_file(tests, file);
    for (PoolChunk& chunk : file.chunks) {
      for (float* votes : {&chunk.signals.callee, &chunk.signals.reached}) *votes /= 1 + *votes;
    }
  }
}

}  // namespace silica::search
