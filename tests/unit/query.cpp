// The query parser.

#include "search/query/query.hpp"

#include "support/catch.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

/// A term that only helps to rank is shown in brackets.
std::string terms_of(std::string_view text, const index::CorpusStats& corpus = {}) {
  std::vector<std::string> terms;
  for (const QueryTerm& term : parse_query(text, corpus).terms)
    terms.push_back(term.is_joined ? '(' + term.folded + ')' : term.folded);
  return join(terms, " ");
}

std::string identifiers_of(std::string_view text) {
  std::vector<std::string> names;
  for (const QueryTerm& term : parse_query(text, {}).terms) {
    if (!term.identifier.empty() && !term.is_joined) names.push_back(term.identifier);
  }
  return join(names, " ");
}

TEST_CASE("a query loses its stop words unless they are names, acronyms or all that it has") {
  CHECK(terms_of("where is the cache?") == "cache (whereisthecache)");
  CHECK(terms_of("Query.where") == "query where (querywhere)");
  CHECK(terms_of("the WHO").starts_with("who"));
  CHECK(terms_of("to be").starts_with("to be"));
  CHECK(terms_of("").empty());
}

TEST_CASE("another language's stop words count only if the index or the query shows that language") {
  index::CorpusStats corpus;
  corpus.by_language[static_cast<size_t>(analysis::NaturalLanguage::english)] = 9;
  corpus.by_language[static_cast<size_t>(analysis::NaturalLanguage::german)] = 1;
  CHECK(terms_of("die cast", corpus).starts_with("die cast"));
  CHECK(terms_of("wo ist die Bahn", corpus).starts_with("bahn"));
}

TEST_CASE("forms of one word are one term, and neighbours are pairs") {
  const Query query = parse_query("Retry the upload, retries", {});
  CHECK(query.terms[0].surface_forms == std::vector<std::string>{"retry", "retries"});
  CHECK(query.bigrams == std::vector<QueryBigram>{{0, 1, 2}, {1, 0, 1}});
}

TEST_CASE("an identifier is known by how it is written") {
  CHECK(identifiers_of("who calls parse_header") == "parse_header");
  CHECK(identifiers_of("what does flush() do") == "flush");
  CHECK(identifiers_of("net::Socket::close") == "net.Socket.close");
  CHECK(identifiers_of("how are sockets closed").empty());
  CHECK(parse_query(" Socket.close ", {}).is_single_identifier);
}

TEST_CASE("a query names its phrases and the roles that it asks for") {
  const Query query = parse_query("tests for \"disk is full\"", {});
  REQUIRE(query.phrases.size() == 1);
  CHECK(query.phrases[0].text() == "disk is full");
  CHECK(query.requested_roles[static_cast<size_t>(index::FileRole::test)]);
  CHECK_FALSE(query.requested_roles[static_cast<size_t>(index::FileRole::example)]);
}

}  // namespace
}  // namespace silica::search
