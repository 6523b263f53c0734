#include "codegraph/pack_target.hpp"

#include "document/symbol_lookup.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::codegraph {

namespace {

const Section* symbol_spanning(const SourceFile& file, uint32_t first, uint32_t last) {
  const Section* symbol = file.symbol_at(first, [](SectionKind) { return true; });
  while (symbol != nullptr && symbol->end_line < last)
    symbol = symbol->parent == k_no_section ? nullptr : &file.symbols()[symbol->parent];
  return symbol;
}

}  // namespace

const Section* select_symbol(const SourceFile& file, const PackTarget& target, CodePackReply& reply) {
  constexpr size_t k_max_others = 20;
  if (target.name.empty()) {
    if (target.first_line == 0) return nullptr;
    const Section* symbol = symbol_spanning(file, target.first_line, target.last_line);
    if (symbol != nullptr) reply.selector = symbol->title;
    if (symbol == nullptr)
      reply.dropped.push_back(str_cat("note: no symbol spans line", target.last_line == 0 ? " " : "s ",
                                      target.first_line, target.last_line == 0 ? "" : str_cat('-', target.last_line)));
    return symbol;
  }
  const SectionList named = symbols_named(file.symbols(), target.name);
  if (named.empty()) {
    reply.dropped.push_back(str_cat("note: no symbol is named ", shorten(target.name, 200)));
    return nullptr;
  }
  reply.selector = target.name;
  std::vector<std::string> others;
  for (size_t i = 1; i < named.size() && i <= k_max_others; ++i) others.push_back(str_cat("#L", named[i]->end_line));
  if (!others.empty()) reply.dropped.push_back(str_cat("note: others of that name are at ", join(others, ", ")));
  return named.front();
}

}  // namespace silica::codegraph
