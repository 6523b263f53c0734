// The least that indexing source could cost: tree-sitter's parse and our symbol query, and nothing else.
// Reads paths from stdin, a line each, and prints the seconds that those take when shared among all cores.

#include <atomic>
#include <iostream>

#include "code/parse_arena.hpp"
#include "code/query.hpp"
#include "code/source.hpp"
#include "platform/file.hpp"
#include "util/limits.hpp"
#include "util/threads.hpp"

namespace {

using Clock = std::chrono::steady_clock;

Clock::duration time_to_parse(const silica::code::Language& language, const std::string& text) {
  const TSQuery* query = silica::code::SymbolQuery::of(language).get();
  const auto began = Clock::now();
  {
    const silica::code::ParseArena arena;
    TSParser* parser = ts_parser_new();
    ts_parser_set_language(parser, language.grammar());
    const TSTree* tree = ts_parser_parse_string(parser, nullptr, text.data(), static_cast<uint32_t>(text.size()));
    TSQueryCursor* cursor = ts_query_cursor_new();
    ts_query_cursor_exec(cursor, query, ts_tree_root_node(tree));
    for (TSQueryMatch match; ts_query_cursor_next_match(cursor, &match);) {
    }
    ts_parser_delete(parser);
  }
  return Clock::now() - began;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): a benchmark may end on any fault
  std::vector<std::string> paths;
  for (std::string line; std::getline(std::cin, line);) paths.push_back(line);
  std::atomic<Clock::rep> ticks = 0;
  silica::for_each_index(paths.size(), silica::core_count(), [&](size_t i) {
    const std::string text = silica::InputFile(paths[i]).read_all();
    const silica::code::Language* language = silica::code::language_of(paths[i], text);
    if (language == nullptr || text.size() > 2 * silica::k_mebibyte || silica::code::is_minified(text)) return;
    ticks += time_to_parse(*language, language->preprocess != nullptr ? language->preprocess(text) : text).count();
  });
  std::cout << std::chrono::duration<double>(Clock::duration(ticks)).count() / silica::core_count() << '\n';
}
