#include "codegraph/resolvers/cargo_manifest.hpp"

#include "util/lines.hpp"
#include "util/strings.hpp"
#include "util/toml.hpp"

namespace silica::codegraph {
namespace {

/// toml++ recurses once for each part of a dotted key, so a very long key would overflow the stack.
bool may_nest_too_deeply(std::string_view manifest) {
  constexpr ptrdiff_t k_max_dots = 2000;
  while (!manifest.empty()) {
    if (std::ranges::count(take_line(manifest), '.') > k_max_dots) return true;
  }
  return false;
}

/// Throws toml::parse_error.
std::string parse_crate_name(std::string_view manifest) {
  const toml::table table = toml::parse(manifest);
  auto name = table["lib"]["name"].value<std::string>();
  if (!name) name = table["package"]["name"].value<std::string>();
  return replace_all(name.value_or(""), "-", "_");
}

/// Returns the text before the header of the table that contains `line`.
std::string_view tables_before(std::string_view manifest, size_t line) {
  size_t header = 0;
  for (std::string_view rest = manifest; !rest.empty() && line > 0; --line) {
    const size_t offset = manifest.size() - rest.size();
    if (take_line(rest).starts_with('[')) header = offset;
  }
  return manifest.substr(0, header);
}

}  // namespace

std::string crate_name(std::string_view manifest) {
  if (may_nest_too_deeply(manifest)) return {};
  // A later table may be half edited, or use syntax newer than TOML 1.0. The tables before it still give the name.
  for (int attempt = 0; attempt < 2; ++attempt) {
    try {
      return parse_crate_name(manifest);
    } catch (const toml::parse_error& error) {
      manifest = tables_before(manifest, error.source().begin.line);
    }
  }
  return {};
}

}  // namespace silica::codegraph
