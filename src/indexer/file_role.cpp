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

bool names_tests(std::string_view name) {
  return has_word("test tests unittest unittests", ascii_lower(last_word_of(name)));
}

/// A "spec" is a test only in the languages whose test frameworks say so. Elsewhere it is a specification.
bool is_spec(std::string_view path) {
  const std::string extension = extension_of(path);
  const std::string_view last_word = last_word_of(file_stem(path));
  if (has_word("scala groovy hs", extension)) return last_word == "Spec";
  return has_word("rb erb js jsx mjs cjs ts tsx mts cts coffee vue lua cr php sh feature", extension) &&
         (last_word == "spec" || lies_in(path, "spec specs"));
}

bool is_test(std::string_view path) {
  const std::string_view stem = file_stem(path);
  // .NET, Swift and Gradle end a folder's name so. A package such as `django-test` or `doc_test` is about tests.
  const auto is_test_folder = [](std::string_view name) {
    return names_tests(name) && is_upper(last_word_of(name).front());
  };
  return lies_in(path,
                 "test tests unittests __tests__ testdata fixtures testfixtures __mocks__ e2e testsuite selftests") ||
         std::ranges::any_of(split(parent_path(path), '/'), is_test_folder) || stem.starts_with("test_") ||
         stem == "conftest" || names_tests(stem) || is_spec(path) || path.ends_with(".bats");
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
