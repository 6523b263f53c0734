#include "indexer/file_role.hpp"

#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::indexer {
namespace {

bool lies_in(std::string_view path, std::string_view folders) {
  const std::string lower = ascii_lower(parent_path(path));
  return std::ranges::any_of(split(lower, '/'), [&](std::string_view name) { return has_word(folders, name); });
}

bool is_test(std::string_view path) {
  const std::string_view stem = file_stem(path);
  const std::string_view last_word = stem.substr(std::min(stem.find_last_of("._-"), stem.size() - 1) + 1);
  return lies_in(path, "test tests __tests__ spec specs testdata fixtures __mocks__ e2e testsuite selftests") ||
         stem.starts_with("test_") || has_word("test tests conftest", stem) ||
         has_word("test tests spec unittest", last_word) || stem.ends_with("Test") || stem.ends_with("Tests") ||
         path.ends_with(".bats");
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
