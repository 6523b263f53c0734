#include "extract/markup/front_matter.hpp"

#include <yaml-cpp/yaml.h>

#include "util/limits.hpp"
#include "util/lines.hpp"
#include "util/strings.hpp"

namespace silica::extract {

namespace {

/// Skips oversized blocks, because yaml-cpp uses about 70 bytes of memory per input byte.
YAML::Node load_block(std::string_view block) {
  return block.size() <= k_max_yaml_size ? YAML::Load(std::string(block)) : YAML::Node();
}

}  // namespace

std::string_view front_matter_block(std::string_view text) {
  std::string_view rest = text;
  if (trim_right(take_line(rest)) != "---") return {};
  // A note may also open with a horizontal rule, and then prose follows rather than a key.
  bool has_key = false;
  while (!rest.empty()) {
    const std::string_view line = trim_right(take_line(rest));
    if (line == "---" || line == "...") return has_key ? text.substr(0, text.size() - rest.size()) : std::string_view();
    if (has_key || line.empty() || line.starts_with('#')) continue;
    if (!contains(line, ':')) return {};
    has_key = true;
  }
  return {};
}

std::map<std::string, std::string> front_matter_values(std::string_view text) {
  std::map<std::string, std::string> values;
  try {
    const YAML::Node top = load_block(front_matter_block(text));
    if (!top.IsMap()) return {};
    for (const auto& item : top) {
      if (item.first.IsScalar() && item.second.IsScalar()) values[item.first.Scalar()] = item.second.Scalar();
    }
  } catch (const YAML::Exception&) {
    return {};
  }
  return values;
}

}  // namespace silica::extract
