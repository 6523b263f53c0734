#include "workspace/git_config.hpp"

#include <vector>

#include "platform/file.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "util/lines.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/glob.hpp"

namespace silica::workspace {
namespace {

struct GitSetting {
  std::string section;  ///< `section` and `name` are in lower case.
  std::string subsection;
  std::string name;
  std::string value;
};

/// Takes a value off `text`. A backslash may continue it on the next line.
std::string take_value(std::string_view& text) {
  std::string value;
  size_t kept = 0;  // White space at the end counts only inside quotes.
  bool is_quoted = false;
  size_t at = std::min(text.find_first_not_of(" \t"), text.size());
  for (; at < text.size() && text[at] != '\n' && (is_quoted || (text[at] != '#' && text[at] != ';')); ++at) {
    const char c = text[at];
    if (c == '\\' && at + 1 < text.size()) {
      const char next = text[++at];
      if (next != '\n') value += next == 'n' ? '\n' : next == 't' ? '\t' : next;
    } else if (c == '"') {
      is_quoted = !is_quoted;
    } else {
      value += c;
    }
    if (is_quoted || !is_space(c)) kept = value.size();
  }
  text.remove_prefix(at);
  value.resize(kept);
  return value;
}

/// Takes `[section]` or `[section "subsection"]` off `text`.
void take_header(std::string_view& text, GitSetting& setting) {
  size_t at = std::min(text.find_first_of("\"]\n"), text.size());
  setting.section = ascii_lower(trim(text.substr(1, at - 1)));
  setting.subsection.clear();
  if (text.substr(at).starts_with('"')) {
    for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
      setting.subsection += text[text[at] == '\\' && at + 1 < text.size() ? ++at : at];
  }
  text.remove_prefix(std::min(text.find_first_of("]\n", at), text.size() - 1) + 1);
}

std::vector<GitSetting> parse_git_config(std::string_view bytes) {
  const std::string unix_text =
      replace_all(bytes.substr(bytes.starts_with(k_byte_order_mark) ? k_byte_order_mark.size() : 0), "\r\n", "\n");
  std::vector<GitSetting> settings;
  GitSetting setting;
  for (std::string_view text = trim_left(unix_text); !text.empty(); text = trim_left(text)) {
    if (text.starts_with('[')) {
      take_header(text, setting);
    } else if (is_letter(text.front())) {
      const size_t end = std::min(text.find_first_of("=#;\n"), text.size());
      setting.name = ascii_lower(trim(text.substr(0, end)));
      const bool has_value = text.substr(end).starts_with('=');
      text.remove_prefix(end + (has_value ? 1 : 0));
      setting.value = has_value ? take_value(text) : "true";
      settings.push_back(setting);
    } else {
      take_line(text);
    }
  }
  return settings;
}

bool is_true(std::string_view value) {
  return has_word("true yes on", ascii_lower(value)) || parse_number<int64_t>(value).value_or(0) != 0;
}

/// A pattern that ends in a slash matches everything below that folder.
bool matches_whole(std::string_view pattern, std::string_view text, bool ignore_case = false) {
  // Collapse repeated slashes, as in a URL's `://`, because Glob does not accept empty components.
  const auto tidy = [](std::string_view path) { return join(split(path, '/'), "/"); };
  return Glob(str_cat('/', tidy(pattern), pattern.ends_with('/') ? "/**" : ""), ignore_case).matches(tidy(text));
}

/// Git for Windows honours HOME too.
std::string git_home() {
  const std::string named = environment_variable("HOME").value_or("");
  return named.empty() ? home_folder() : with_forward_slashes(named);
}

constexpr const char* k_system_config =
    k_own_system == System::windows ? "C:/Program Files/Git/etc/gitconfig" : "/etc/gitconfig";

std::string user_config_folder() {
  const std::string xdg = environment_variable("XDG_CONFIG_HOME").value_or("");
  return join_path(xdg.empty() ? join_path(git_home(), ".config") : xdg, "git");
}

class GitConfigLoader {
 public:
  GitConfigLoader(const GitRepository& repository, const ConfigReader& read) : repository_(repository), read_(read) {}

  GitConfig load() {
    read_all();
    // Read again, because a `hasconfig` condition may come before the remote that it tests.
    if (asks_for_remotes_) read_all();
    return config_;
  }

 private:
  void read_all() {
    config_ = {join_path(user_config_folder(), "ignore")};
    files_left_ = k_max_files;
    if (!is_true(environment_variable("GIT_CONFIG_NOSYSTEM").value_or("")))
      read_file(environment_variable("GIT_CONFIG_SYSTEM").value_or(k_system_config));
    if (const auto global = environment_variable("GIT_CONFIG_GLOBAL")) {
      read_file(*global);
    } else {
      read_file(join_path(user_config_folder(), "config"));
      read_file(join_path(git_home(), ".gitconfig"));
    }
    read_file(join_path(repository_.common_folder, "config"));
    if (has_worktree_config_) read_file(join_path(repository_.git_folder, "config.worktree"));
    read_environment();
  }

  void read_environment() {
    const size_t count = parse_number<size_t>(environment_variable("GIT_CONFIG_COUNT").value_or("")).value_or(0);
    for (size_t i = 0; i < count; ++i) {
      const auto key = environment_variable(str_cat("GIT_CONFIG_KEY_", i).c_str());
      if (!key) return;
      const size_t first = key->find('.');
      const size_t last = key->rfind('.');
      apply({ascii_lower(key->substr(0, first)), first < last ? key->substr(first + 1, last - first - 1) : "",
             ascii_lower(key->substr(last + 1)),
             environment_variable(str_cat("GIT_CONFIG_VALUE_", i).c_str()).value_or("")},
            "", 0);
    }
  }

  void read_file(const std::string& path, int depth = 0) {
    constexpr int k_max_depth = 10;  // This is git's own limit.
    if (path.empty() || depth > k_max_depth || files_left_-- <= 0) return;
    for (const GitSetting& setting : parse_git_config(read_(path))) apply(setting, path, depth);
  }

  void apply(const GitSetting& setting, const std::string& file, int depth) {
    const auto is = [&](std::string_view section, std::string_view name) {
      return setting.section == section && setting.name == name;
    };
    const bool is_plain = setting.subsection.empty();
    if (is_plain && is("core", "excludesfile")) config_.excludes_file = setting.value;
    if (is_plain && is("core", "ignorecase")) config_.ignore_case = is_true(setting.value);
    if (is_plain && is("extensions", "worktreeconfig")) has_worktree_config_ = is_true(setting.value);
    if (is("remote", "url")) remote_urls_.push_back(setting.value);
    if ((is_plain && is("include", "path")) || (is("includeif", "path") && holds(setting.subsection, file)))
      read_file(resolve_git_path(std::string(parent_path(file)), setting.value), depth + 1);
  }

  bool holds(std::string_view condition, const std::string& file) {
    constexpr std::string_view k_remote = "hasconfig:remote.*.url:";
    const std::string_view pattern = condition.substr(condition.find(':') + 1);
    if (condition.starts_with("gitdir:")) return is_git_folder(pattern, file, false);
    if (condition.starts_with("gitdir/i:")) return is_git_folder(pattern, file, true);
    if (condition.starts_with("onbranch:")) {
      constexpr std::string_view k_branch = "ref: refs/heads/";
      const std::string head = read_(join_path(repository_.git_folder, "HEAD"));
      return head.starts_with(k_branch) && matches_whole(pattern, trim(head).substr(k_branch.size()));
    }
    if (!condition.starts_with(k_remote)) return false;
    asks_for_remotes_ = true;
    return std::ranges::any_of(
        remote_urls_, [&](const std::string& url) { return matches_whole(condition.substr(k_remote.size()), url); });
  }

  bool is_git_folder(std::string_view written, const std::string& file, bool ignore_case) const {
    std::string pattern(written);
    if (written.starts_with("./")) {
      pattern = str_cat(parent_path(real_path(file).value_or(file)), written.substr(1));
    } else if (written.starts_with('~')) {
      pattern = resolve_git_path("", written);
    } else if (!is_absolute(written)) {
      pattern = str_cat("**/", written);
    }
    if (written.ends_with('/') && !pattern.ends_with('/')) pattern += '/';
    const std::string folder = real_path(repository_.git_folder).value_or(repository_.git_folder);
    if (matches_whole(pattern, folder, ignore_case)) return true;
    // git also matches the path that it was started in, which may contain a symlink. Our roots contain none, so resolve
    // the symlinks in the pattern instead.
    const std::string fixed = pattern.substr(0, pattern.rfind('/', pattern.find_first_of("*?[")));
    const auto real = is_absolute(pattern) ? real_path(fixed) : std::nullopt;
    return real && matches_whole(*real + pattern.substr(fixed.size()), folder, ignore_case);
  }

  /// Without this cap, files that include each other several times would take exponential time to read.
  static constexpr int k_max_files = 200;

  const GitRepository& repository_;
  const ConfigReader& read_;
  GitConfig config_;
  std::vector<std::string> remote_urls_;
  int files_left_ = 0;
  bool asks_for_remotes_ = false;
  bool has_worktree_config_ = false;
};

}  // namespace

GitConfig read_git_config(const GitRepository& repository, const ConfigReader& read) {
  return GitConfigLoader(repository, read).load();
}

std::string resolve_git_path(const std::string& folder, std::string_view path) {
  if (is_absolute(path)) return std::string(path);
  if (!path.starts_with('~')) return join_path(folder, path);
  const std::string_view first = path.substr(0, path.find('/'));
  return join_path(first == "~" ? git_home() : home_folder_of(std::string(first.substr(1))), relative_to(path, first));
}

}  // namespace silica::workspace
