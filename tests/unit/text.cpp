#include "support/catch.hpp"

#include "analysis/sentences.hpp"
#include "analysis/tokenizer.hpp"
#include "index/term_key.hpp"
#include "util/strings.hpp"

namespace silica {
namespace {

std::string tokens_of(std::string_view text) {
  std::vector<std::string> tokens;
  analysis::Tokenizer tokenizer(text);
  for (analysis::Token token; tokenizer.next(token);) tokens.emplace_back(token.folded);
  return join(tokens, " ");
}

std::string sentences_of(std::string_view text, size_t longest = 200) {
  std::vector<std::string_view> pieces;
  for (const Range piece : analysis::split_sentences(text, Range::between(0, text.size()), longest))
    pieces.push_back(piece.of(text));
  return join(pieces, "|");
}

TEST_CASE("identifiers give themselves and their parts") {
  CHECK(tokens_of("parseHTTPReply") == "parsehttpreply parse http reply");
  CHECK(tokens_of("__load_config__") == "load_config load config");
  CHECK(tokens_of("sha256 x86 H1N1 URLs") == "sha256 sha 256 x86 h1n1 urls");
  CHECK(tokens_of("GrößeÄndern") == "grosseandern grosse andern");
}

TEST_CASE("folding drops optional marks and keeps those that make a letter") {
  CHECK(tokens_of("Re\u0301sume\u0301 ﬁnal ＡＢ co\u00ADoperate") == "resume final ab cooperate");
  CHECK(tokens_of("Ёлка мой") == "елка мой");
  CHECK(tokens_of("كِتَاب") == "كتاب");
  CHECK(tokens_of("किताब") == "किताब");
}

TEST_CASE("scripts without spaces give letters and pairs, across a line end too") {
  CHECK(tokens_of("检索\n系，统") == "检 检索 索 索系 系 统");
  CHECK(tokens_of("用Rust写") == "用 rust 写");
}

TEST_CASE("a term's key gives its spelling back, and its forms share a stem prefix") {
  for (const char* word : {"running", "run", "happy", "dying", "file_names"}) {
    CHECK(index::surface_form_of(index::term_key(word, analysis::Analyzer())) == word);
  }
  CHECK(index::term_key("file_names", analysis::Analyzer())
            .starts_with(index::stem_prefix_of("filename", analysis::Analyzer())));
  CHECK_FALSE(
      index::term_key("runner", analysis::Analyzer()).starts_with(index::stem_prefix_of("run", analysis::Analyzer())));
}

TEST_CASE("a text's language shows in its commonest words") {
  CHECK(analysis::detect_language("Der Zug ist nicht mit dem Bus zu vergleichen.") ==
        analysis::NaturalLanguage::german);
  CHECK(analysis::detect_language("Le train est dans la gare et nous sommes sur le quai.") ==
        analysis::NaturalLanguage::french);
  CHECK(analysis::detect_language("The de facto standard is in use.") == analysis::NaturalLanguage::english);
  CHECK(analysis::detect_language("x y z") == analysis::NaturalLanguage::english);
}

TEST_CASE("sentences end at their marks and blocks, not at abbreviations") {
  CHECK(sentences_of("See Fig. 2, e.g. The top. Then stop! Why?") == "See Fig. 2, e.g. The top.|Then stop!|Why?");
  CHECK(sentences_of("# Title\n\n1. One\n2. Two\n") == "# Title|1. One|2. Two");
  CHECK(sentences_of("第一句。第二句。") == "第一句。|第二句。");
  CHECK(sentences_of("aaa bbb ccc ddddddddd", 7) == "aaa bbb|ccc|ddddddd|dd");
}

}  // namespace
}  // namespace silica
