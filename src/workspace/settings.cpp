#include "workspace/settings.hpp"

#include <atomic>

#include "analysis/decode.hpp"
#include "platform/file.hpp"
#include "platform/process.hpp"
#include "util/lines.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::workspace {
namespace {

std::string dotenv_value(std::string_view text) {
  const std::string_view trimmed = trim(text);
  if (!trimmed.starts_with('"') && !trimmed.starts_with('\'')) {
    return std::string(trim(text.substr(0, std::min(text.find(" #"), text.find("\t#")))));
  }
  const char quote = trimmed.front();
  std::string value;
  for (size_t i = 1; i < trimmed.size() && trimmed[i] != quote; ++i) {
    const char next = i + 1 < trimmed.size() ? trimmed[i + 1] : '\0';
    if (trimmed[i] == '\\' && (next == quote || next == '\\' || (next == 'n' && quote == '"'))) {
      value += next == 'n' ? '\n' : next;
      ++i;
    } else {
      value += trimmed[i];
    }
  }
  return value;
}

std::map<std::string, std::string> parse_dotenv(std::string_view text) {
  std::map<std::string, std::string> values;
  while (!text.empty()) {
    std::string_view line = trim(take_line(text));
    if (line.starts_with("export ")) line = line.substr(line.find(' '));
    const size_t equals = line.find('=');
    if (line.starts_with('#') || equals == std::string_view::npos) continue;
    values[std::string(trim(line.substr(0, equals)))] = dotenv_value(line.substr(equals + 1));
  }
  return values;
}

}  // namespace

Settings::Settings() {
  home_ = absolute_user_path(get("SILICA_HOME", "~/.silica"));
  const std::string path = join_path(home_, ".env");
  const auto text = read_small_file(real_path(path).value_or(path));
  if (!text) return;
  from_file_ = parse_dotenv(analysis::decode_text(*text));
  static std::atomic<bool> has_warned = false;
  if (from_file_.erase("SILICA_VAULT") != 0 && !has_warned.exchange(true)) {
    log_warning(str_cat("SILICA_VAULT in ", path, " is ignored: export it, or pass --vault"));
  }
}

std::string Settings::get(const std::string& name, std::string_view fallback) const {
  auto value = fixed_.contains(name) ? fixed_.at(name) : environment_variable(name.c_str());
  if (const auto found = from_file_.find(name); !value && found != from_file_.end()) value = found->second;
  return value && !value->empty() ? *value : std::string(fallback);
}

Settings Settings::with(const std::string& name, std::string value) const {
  Settings copy = *this;
  copy.fixed_[name] = std::move(value);
  return copy;
}

std::string absolute_user_path(std::string_view written) {
  const std::string path = with_forward_slashes(written);
  if (is_within(path, "~")) return join_path(home_folder(), relative_to(path, "~"));
  return is_absolute(path) ? path : join_path(working_folder(), path);
}

}  // namespace silica::workspace
