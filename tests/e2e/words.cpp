// What counts as a word, in files and in queries.

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

/// Seeded text that looks like Base64, with a line end after each `wrap` characters.
std::string encoded(size_t size, size_t wrap = SIZE_MAX) {
  constexpr std::string_view k_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  uint64_t state = 7;
  for (size_t i = 1; i <= size; ++i) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    text += k_digits[state >> 58];
    if (i % wrap == 0) text += '\n';
  }
  return text;
}

TEST_CASE("a member that is named like a stop word is found") {
  const Sandbox box;
  box.write("Span.java",
            "class Span {\n  int size() { return 1; }\n  static Span of(int n) { return null; }\n"
            "  boolean is(int n) { return true; }\n}\n");
  for (const char* query : {"Span.of", "Span::of", "Span#of", "what does Span.of return", "Span `of`", "Span of()"}) {
    INFO(query);
    CHECK(box.top_hit(query)["section"] == "Span.of");
  }
  CHECK(box.top_hit("size of a span, e.g. what it is...or not")["matched_terms"] == Strings{"size", "span"});
}

TEST_CASE("a word finds its other forms whether or not their accents are typed") {
  const Sandbox box;
  box.write("es.md",
            "La revolución de los precios y las operaciones de la empresa que estudiamos son para el equipo.\n");
  box.write("pt.md", "As aplicações e as versões não são para os clientes, mas uma delas foi na loja com ele.\n");
  box.write("fr.md", "Les données sont dans la table et nous avons une possibilité qui facilite tout pour vous.\n");
  for (const char* word : {"estudiar", "revoluciones", "operación", "operacion"})
    CHECK(box.found(word) == Strings{"es.md"});
  for (const char* word : {"aplicação", "aplicacao", "versão"}) CHECK(box.found(word) == Strings{"pt.md"});
  for (const char* word : {"faciliter", "donné", "donnee", "possibilites"}) CHECK(box.found(word) == Strings{"fr.md"});
}

TEST_CASE("a language's name keeps its signs") {
  const Sandbox box;
  box.write("c.md", "We hire for C, mostly.\n");
  box.write("cpp.md", "We hire for C++17.\n");
  box.write("sharp.md", "We hire for (c#) and F#.\n");
  CHECK(box.found("C") == Strings{"c.md"});
  CHECK(box.found("c++") == Strings{"cpp.md"});
  CHECK(box.found("C#") == Strings{"sharp.md"});
}

TEST_CASE("Base64 is neither searched nor shown, and long names are") {
  const Sandbox box;
  const std::string data = GENERATE(encoded(200'000), encoded(40'000, 76));
  box.write("trip.md", "The ferry leaves early.\n![map](data:image/png;base64," + data + ")\nThe tram is late.\n");
  box.write("paths.md", "See org/acme/billing/InvoiceLineItemRepository/FindAllByCustomerIdAndStatusOrderByDate2.\n");
  for (const char* word : {"sql", "aws", "ui", "db", "xml"}) CHECK(box.found(word).empty());
  for (const char* word : {"ferry", "tram"}) CHECK(box.top_hit(word)["window"].get<std::string>().size() < 100);
  CHECK(box.search(encoded(300))["terms_absent"].size() == 1);
  CHECK(box.found("customer") == Strings{"paths.md"});
}

TEST_CASE("a link with a long id, and a name full of acronyms, keep their words") {
  const Sandbox box;
  const std::string link = "https://files.example/spreadsheets/d/" + encoded(56) + "/edit";
  box.write("plan.md", "See " + link + " for the plan.\n");
  box.write("other.md", "See https://files.example/home.\n");
  const std::string name = "CheckTLS12RSAWithAES128GCMSHA256AndP384ML65KEM512OverIPv4TCPv2";
  box.write("tls.go", "package tls\n\nfunc " + name + "() {}\n");
  CHECK(box.found("spreadsheets") == Strings{"plan.md"});
  CHECK(box.top_hit(link)["path"] == "plan.md");
  CHECK(box.top_hit(name)["section"] == name);
}

TEST_CASE("a terminal's codes do not stick to words") {
  const Sandbox box;
  box.write("run.txt", "\x1b[1;31mfailed\x1b[0m \x1b[?25lwalnut \x1b[Kalmond \\u001b[32mpassed list[3mm]\n");
  for (const char* word : {"failed", "walnut", "almond", "passed", "3mm"}) CHECK(box.found(word) == Strings{"run.txt"});
  CHECK(box.found("31mfailed").empty());
}

TEST_CASE("one odd byte or one huge line does not put a source file out") {
  const Sandbox box;
  box.write("key.py", "def walnut_key(left, right):\n    return left + '" + std::string(1, '\0') + "' + right\n");
  box.write("table.py", "ROWS = [" + repeat("1, ", 20'000) + "]\n\ndef walnut_row(n):\n    return ROWS[n]\n");
  box.write("packed.js", "/*! packed\n * v1\n */\n" + repeat("var walnut=1;", 4000));
  CHECK(box.found("walnut") == Strings{"key.py", "table.py"});
  CHECK(box.top_hit("walnut_row")["section"] == "walnut_row");
}

TEST_CASE("a file is a test by the conventions of its language") {
  const Sandbox box;
  const Strings tests = split(
      "Bank.UnitTests/Seed.cs app/src/androidTest/Seed.kt AppTests/Seed.swift user_spec.rb "
      "spec/seed.rb cart.spec.ts CartSpec.scala cart_test.go CartTest.java cart.cy.ts Bank.Tests.Unit/Seed.cs "
      "App.spec.svelte spec/seed_spec.cpp unit_tests/seed.py",
      ' ');
  const Strings code = split(
      "api_spec.py spec/parser.go ColumnSpec.java latest.py contest/rank.py hitTest.ts SpeedTest/Main.cs lib/spec.rb "
      "abTest/x.ts",
      ' ');
  for (const std::string& path : tests + code) box.write(path, "walnut\n");
  CHECK(hit_paths(box.search("walnut", {"-k", "50", "--kind", "tests"})) == distinct(tests));
  CHECK(hit_paths(box.search("walnut", {"-k", "50", "--kind", "code"})) == distinct(code));
}

}  // namespace
}  // namespace silica::test
