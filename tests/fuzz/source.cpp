#include "code/source.hpp"

#include "code/language.hpp"
#include "code/lexer.hpp"
#include "codegraph/signatures.hpp"
#include "fuzz/targets.hpp"
#include "util/utf8.hpp"

namespace silica::fuzz {
namespace {

/// A language's number, and then its source. The grammars' scanners run in our own process, so they count as ours.
void parse_source_file(std::string_view input) {
  if (input.empty()) return;
  Document document{.text = repair_utf8(input.substr(1)), .is_code = true};
  const code::Language& language = code::languages()[static_cast<uint8_t>(input.front()) % code::languages().size()];
  code::parse_source(language, document, {});
  check_sections(document);
  uint32_t last_begin = 0;
  for (const code::Token& token : code::lex(code::syntax_of(language), document.text)) {
    require(last_begin <= token.range.begin && token.range.end <= document.text.size(), "a token is out of place");
    last_begin = token.range.begin;
  }
  for (const Section& symbol : document.sections) codegraph::signature_line(document.text, symbol, true);
}

std::vector<std::string> source_seeds() {
  std::vector<std::string> seeds;
  for (size_t number = 0; number < code::languages().size(); ++number) {
    seeds.push_back(
        static_cast<char>(number) +
        std::string("<script>\n#if A\n// c\nAPI_X class B { def f(a): \"#{b}\" <<EOF\n}\n#endif\nuse a::{b};\n"));
  }
  return seeds;
}

}  // namespace

constexpr Target k_source{"source", parse_source_file, source_seeds};

}  // namespace silica::fuzz
