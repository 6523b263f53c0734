#include "indexer/file_role.hpp"

#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::indexer {
namespace {

bool lies_in(std::string_view path, std::string_view folders) {
  const std::string lower = ascii_lower(parent_path(path));
  return std::ranges::any_of(split(lower, '/'), [&](std::string_view name) { return has_word(folders, name); });
}

/// The last word of `Shop.Tests`, `androidTest`, `parser_test` or `app.spec`, as it is written.
std::string_view last_word_of(std::string_view name) {
  size_t begin = name.size();
  while (begin > 0 && is_lower(name[begin - 1])) --begin;
  if (begin > 0 && is_upper(name[begin - 1])) --begin;
  return name.substr(begin);
}

/// The frameworks of these languages take `CartTest` for a test. Elsewhere such a name is as often `hitTest`.
bool has_camel_case_tests(std::string_view extension) {
  return has_word("java kt kts scala groovy cs fs vb php swift m mm cpp cc cxx h hpp", extension);
}

bool has_test_name(std::string_view stem, std::string_view extension) {
  const std::string_view last_word = last_word_of(stem);
  if (has_word("Test Tests", last_word)) return has_camel_case_tests(extension) || last_word == stem;
  return has_word("test tests unittest unittests", last_word) || stem.starts_with("test_") ||
         stem.starts_with("tst_") || stem == "conftest" || stem.ends_with(".cy") || stem.ends_with(".test-d") ||
         stem.ends_with("_SUITE") || has_word("bats t", extension);
}

/// A "spec" is a test only in the languages whose test frameworks say so. Elsewhere it is a specification.
bool is_spec(std::string_view path, std::string_view extension) {
  const std::string_view stem = file_stem(path);
  if (stem.ends_with(".spec") || (stem.ends_with("_spec") && lies_in(path, "spec"))) return true;
  if (has_word("scala groovy hs", extension)) return stem.ends_with("Spec");
  return has_word("rb erb js jsx mjs cjs ts tsx mts cts coffee vue lua cr exs php sh feature", extension) &&
         (stem.ends_with("_spec") || stem.ends_with("-spec") || lies_in(path, "spec specs"));
}

bool is_test(std::string_view path) {
  const std::string extension = extension_of(path);
  // .NET, Swift and Gradle end a folder's name so.
  const auto is_test_folder = [&](std::string_view name) {
    const bool is_source_set = name.ends_with("Test") && is_lower(name.front()) && has_camel_case_tests(extension);
    return name.ends_with("Tests") || name.ends_with(".Test") || contains(name, "Tests.") || is_source_set;
  };
  return lies_in(path,
                 "test tests unittests unit_tests integration_test integration_tests __tests__ testdata fixtures "
                 "testfixtures __mocks__ e2e testsuite selftests step_definitions") ||
         std::ranges::any_of(split(parent_path(path), '/'), is_test_folder) ||
         has_test_name(file_stem(path), extension) || is_spec(path, extension);
}

bool is_generated(std::string_view path, std::string_view text) {
  constexpr size_t k_head = 400;
  const std::string head = ascii_lower(text.substr(0, k_head));
  const bool says_so =
      contains(head, "@generated") ||
      (contains(head, "generated") && (contains(head, "do not edit") || contains(head, "do not modify")));
  return says_so || lies_in(path, "third_party thirdparty 3rdparty vendor vendored _vendor generated") ||
         path.ends_with("_pb2.py") || contains(file_name(path), ".pb.");
}

}  // namespace

index::FileRole role_of(std::string_view path, const Document& document) {
  if (!document.is_code) return index::FileRole::source;
  if (is_test(path)) return index::FileRole::test;
  // `com/example/` is a Java package.
  const bool is_example =
      lies_in(path, "examples _examples samples demo demos galleries bench benches benchmark benchmarks doc docs") ||
      path.starts_with("example/") || file_stem(path).ends_with("_benchmark");
  if (is_example) return index::FileRole::example;
  if (is_generated(path, document.text)) return index::FileRole::generated;
  return has_word("json yaml yml toml xml ini cfg conf properties po pot log txt css scss less", extension_of(path))
             ? index::FileRole::data
             : index::FileRole::source;
}

}  // namespace silica::indexer
