#include "search/report/understanding.hpp"

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::search {
namespace {

/// Collects texts, and gives back the strongest few, each once.
class Strongest {
 public:
  void add(float strength, std::string text) {
    if (strength > 0) items_.emplace_back(-strength, std::move(text));
  }

  std::vector<std::string> take() {
    constexpr size_t k_most = 12;
    std::ranges::sort(items_);
    std::vector<std::string> texts;
    for (auto& [order, text] : items_) {
      if (texts.size() < k_most && !contains(texts, text)) texts.push_back(std::move(text));
    }
    return texts;
  }

 private:
  std::vector<std::pair<float, std::string>> items_;
};

void describe_lines(const Report& report, UnderstoodReport& understood) {
  constexpr size_t k_most_errors = 3;
  constexpr size_t k_longest_error = 160;
  const Lines lines(report.text);
  ByPart<size_t> counts{};
  for (uint32_t number = 1; number <= lines.count(); ++number) {
    const std::string_view line = trim(lines[number]);
    if (line.empty()) continue;
    const ReportPart part = report.parts.at(lines.range(number, number).begin);
    if (++counts[part] <= k_most_errors && part == k_error_part)
      understood.errors.push_back(shorten(line, k_longest_error));
  }
  for (size_t part = 0; part < counts.size(); ++part) {
    if (counts[part] > 0) understood.lines.emplace_back(k_part_names[part], counts[part]);
  }
}

}  // namespace

UnderstoodReport describe_report(const SearchContext& search, const Report& report, const Pool& pool) {
  Strongest words;
  for (size_t term = 0; term < report.terms.size(); ++term) {
    const std::vector<std::string>& spellings = search.query.terms[term].surface_forms;
    if (!spellings.empty()) words.add(report.terms[term].in_chunk, spellings.front());
  }
  Strongest symbols;
  Strongest files;
  Strongest frames;
  for (const PoolFile& file : pool.files) {
    files.add(file.named.certainty, std::string(file.path));
    for (const PoolChunk& chunk : file.chunks) {
      const ReportSignals& signals = chunk.signals;
      if (signals.frame > 0)
        frames.add(signals.frame,
                   str_cat(file.path, ':', chunk.frame != nullptr ? chunk.frame->line : chunk.chunk.line));
      if (chunk.symbol == nullptr || chunk.use != Use::source) continue;
      const float certainty =
          is_type(chunk.symbol->kind) ? signals.owner_named : signals.definition + signals.qualified;
      if (certainty > k_counting.plain_name) symbols.add(certainty, chunk.symbol->title);
    }
  }
  UnderstoodReport understood{.title = std::string(trim(report.parts.title().of(report.text))),
                              .words = words.take(),
                              .symbols = symbols.take(),
                              .files = files.take(),
                              .frames = frames.take()};
  describe_lines(report, understood);
  return understood;
}

}  // namespace silica::search
