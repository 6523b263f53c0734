#include "codegraph/most_used.hpp"

#include <cmath>

#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

namespace {

/// Whether the file's mention of the symbol's name means that symbol.
bool means_symbol(SymbolGraph& graph, const SourceFile& file, Symbol symbol) {
  const std::string_view name = symbol.section->name();
  if (!share_resolver(file, *symbol.file)) return false;
  const auto edge = std::ranges::find_if(
      file.edges(), [&](const EdgeView& each) { return each.kind != EdgeKind::import && each.target == name; });
  const bool is_qualified = edge != file.edges().end() && !edge->member.empty();
  const Entity entity =
      graph.type_path(file, nullptr, is_qualified ? str_cat(edge->member, '.', name) : std::string(name));
  return std::ranges::any_of(entity.symbols, [&](Symbol each) { return graph.is_same(each, symbol); });
}

}  // namespace

std::vector<Symbol> most_used_symbols(SymbolGraph& graph, const SourceFiles& files, size_t count) {
  constexpr size_t k_most_weighed = 2500;
  constexpr size_t k_sample = 8;
  Codebase& code = graph.resolver().code();
  std::vector<std::pair<double, Symbol>> ranked;
  for (const SourceFile* file : files) {
    for (const Section& symbol : file->symbols()) {
      const bool is_wanted =
          (is_type(symbol.kind) && symbol.kind != SectionKind::impl) || symbol.kind == SectionKind::function;
      const bool is_private =
          symbol.name().starts_with('_') || (file->language()->name == "go" && !is_upper(symbol.name()[0]));
      if (!is_wanted || !file->is_top(symbol) || is_private || ranked.size() == k_most_weighed) continue;
      // A newcomer learns more from a long class than from a short helper that is called as often.
      // A type that its file is named after is as large as that file, wherever its methods are written.
      const bool names_file = is_type(symbol.kind) &&
                              ascii_lower(symbol.name()) == replace_all(ascii_lower(file_stem(file->path())), "_", "");
      const uint32_t lines = names_file ? file->symbols().back().end_line : symbol.end_line - symbol.line;
      const double weight = (is_type(symbol.kind) ? 2 : 1) * (names_file ? 3 : 1) * std::log2(2 + lines);
      const size_t mentions = code.count_mentioning(symbol.name()) + (names_file ? 2 : 0);
      ranked.emplace_back(weight * static_cast<double>(mentions), Symbol{file, &symbol});
    }
  }
  const auto by_use = [](const auto& each) {
    return std::tuple(-each.first, each.second.section->name(), std::string_view(each.second.file->path()));
  };
  std::ranges::sort(ranked, {}, by_use);
  ranked.resize(std::min(ranked.size(), 3 * count));
  // Other symbols may share the name, so a sample of the mentions is resolved.
  for (auto& [uses, symbol] : ranked) {
    const SourceFiles& users = code.files_mentioning(symbol.section->name());
    const size_t tried = std::min(users.size(), k_sample);
    size_t real = 0;
    for (size_t i = 0; i < tried; ++i) real += means_symbol(graph, *users[i * users.size() / tried], symbol) ? 1 : 0;
    // The sample can miss the few users of a name that is common.
    uses *= std::max(static_cast<double>(real), 0.5) / static_cast<double>(std::max<size_t>(tried, 1));
  }
  std::ranges::sort(ranked, {}, by_use);
  std::vector<Symbol> best;
  for (const auto& [uses, symbol] : ranked) {
    const auto has_its_name = [name = symbol.section->name()](Symbol each) { return each.section->name() == name; };
    if (uses > 0 && best.size() < count && std::ranges::none_of(best, has_its_name)) best.push_back(symbol);
  }
  return best;
}

}  // namespace silica::codegraph
