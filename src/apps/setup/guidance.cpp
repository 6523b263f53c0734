#include "apps/setup/guidance.hpp"

#include "config_edit/splicing.hpp"
#include "tools/table.hpp"
#include "util/error.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::setup {
namespace {

constexpr std::string_view k_start = "<!-- SILICA_START -->";
constexpr std::string_view k_end = "<!-- SILICA_END -->";
constexpr size_t k_no_marker = std::string_view::npos;

/// A marker counts only on a line of its own, since the user's prose may also mention it.
size_t find_marker(std::string_view text, std::string_view marker, size_t from) {
  for (size_t at = text.find(marker, from); at != k_no_marker; at = text.find(marker, at + 1)) {
    const size_t line = config_edit::line_begin(text, at);
    const std::string_view whole = trim(text.substr(line, config_edit::line_end(text, at) - line));
    if (whole == marker || whole == str_cat(k_byte_order_mark, marker)) return at;
  }
  return k_no_marker;
}

size_t block_end(std::string_view text, size_t start) {
  const size_t end = find_marker(text, k_end, start);
  if (end == k_no_marker || find_marker(text, k_start, start + 1) < end)
    throw bad_argument(str_cat("it has ", k_start, " without ", k_end));
  return config_edit::line_end(text, end);
}

}  // namespace

bool has_guidance(std::string_view text) {
  return find_marker(text, k_start, 0) != k_no_marker;
}

std::string with_guidance(std::string_view text) {
  if (contains(text, '\0')) throw bad_argument("it is not UTF-8 text");
  const std::string block = str_cat(k_start, "\n## silica-core\n\n", tools::agent_guidance(), '\n', k_end, '\n');
  const size_t start = find_marker(text, k_start, 0);
  if (start != k_no_marker) return config_edit::splice(text, start, block_end(text, start), block);
  return config_edit::insert_lines(text, text.size(), str_cat(text.empty() ? "" : "\n", block));
}

std::string without_guidance(std::string_view text) {
  size_t start = find_marker(text, k_start, 0);
  if (start == k_no_marker) return std::string(text);
  const size_t end = block_end(text, start);
  const size_t above = start == 0 ? 0 : config_edit::line_begin(text, start - 1);
  if (trim(text.substr(above, start - above)).empty()) start = above;
  return config_edit::splice(text, start, end, "");
}

}  // namespace silica::setup
