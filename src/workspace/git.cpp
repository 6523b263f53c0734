#include "workspace/git.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/process.hpp"
#include "base/strings.hpp"
#include "text/lines.hpp"
#include "workspace/settings.hpp"

namespace silica {
namespace {

Stamp stamp_of(const std::string& path) {
  return file_info(real_path(path).value_or(path)).value_or(FileInfo{}).stamp;
}

std::string resolve_from(const std::string& folder, std::string_view path) {
  return path.starts_with('/') || path.starts_with('~') ? absolute_user_path(path) : join_path(folder, path);
}

std::optional<std::string> repository_top(std::string folder) {
  for (; !exists(join_path(folder, ".git")); folder = parent_path(folder)) {
    if (folder == "/") return std::nullopt;
  }
  return folder;
}

std::string git_folder(const std::string& top) {
  constexpr std::string_view k_pointer = "gitdir:";
  std::string path = join_path(top, ".git");
  const auto text = read_small_file(path);
  if (!text || !text->starts_with(k_pointer)) return path;
  return resolve_from(top, trim(std::string_view(*text).substr(k_pointer.size())));
}

/// Where the checkouts of one repository keep what they share.
std::string common_folder(const std::string& git) {
  const auto text = read_small_file(join_path(git, "commondir"));
  return text ? resolve_from(git, trim(*text)) : git;
}

std::string config_value(std::string_view text) {
  std::string value;
  bool quoted = false;
  for (const char c : text) {
    if (!quoted && (c == '#' || c == ';')) break;
    quoted ^= c == '"';
    if (c != '"') value += c;
  }
  return std::string(trim(value));
}

class ExcludesLoader {
 public:
  GitExcludes load(const std::string& root, const std::string& folder) {
    const std::string here = join_path(root, folder);
    const auto top = repository_top(here);
    if (!top) return {};
    const std::string common = common_folder(git_folder(*top));
    const std::string xdg = environment_variable("XDG_CONFIG_HOME").value_or("");
    const std::string user_folder = join_path(xdg.empty() ? join_path(home_folder(), ".config") : xdg, "git");
    global_file_ = join_path(user_folder, "ignore");
    read_config(join_path(user_folder, "config"));
    read_config(join_path(home_folder(), ".gitconfig"));
    read_config(join_path(common, "config"));

    const std::string to_root(relative_to(here, *top));
    files_.push_back({read_rules(resolve_from(*top, global_file_)), "git's global excludes", ""});
    files_.push_back({read_rules(join_path(common, "info/exclude")), ".git/info/exclude", ""});
    // From the top down, as git would: a folder that it hides is never entered.
    std::string above;
    for (const std::string_view name : split(to_root, '/')) {
      const std::string path = join_path(join_path(*top, above), ".gitignore");
      files_.push_back({read_rules(path), path, above});
      above = join_path(above, name);
      const auto rules = chain([](const File& file) { return IgnoreFile::Place{.folder = file.folder}; });
      const IgnoreRule* rule = rules ? rules->match(above, true) : nullptr;
      if (rule != nullptr && !rule->negated) return std::move(result_);
    }
    result_.rules = chain([&](const File& file) {
      return IgnoreFile::Place{file.label, folder, std::string(relative_to(to_root, file.folder))};
    });
    return std::move(result_);
  }

 private:
  struct File {
    std::string text;
    std::string label;
    std::string folder;  ///< From the repository's top.
  };

  std::string read(const std::string& path) {
    result_.sources.emplace_back(path, stamp_of(path));
    return read_small_file(real_path(path).value_or(path)).value_or("");
  }

  std::string read_rules(const std::string& path) {
    if (exists(path) && !may_read(path) && errno == EACCES) throw SystemError("read", path);
    return read(path);
  }

  void read_config(const std::string& path, int includes_left = 4) {
    const std::string text = read(path);
    std::string section;
    for (std::string_view rest = text; !rest.empty();) {
      std::string_view line = trim(take_line(rest));
      if (const size_t close = line.find(']'); line.starts_with('[') && close != std::string_view::npos) {
        section = ascii_lower(trim(line.substr(1, close - 1)));
        line.remove_prefix(close + 1);
      }
      const size_t equals = line.find('=');
      const std::string key = cat(section, '.', ascii_lower(trim(line.substr(0, equals))));
      const std::string value = equals == std::string_view::npos ? "true" : config_value(line.substr(equals + 1));
      if (key == "core.excludesfile") global_file_ = value;
      if (key == "core.ignorecase") result_.ignore_case = has_word("true yes on 1", ascii_lower(value));
      if (key == "include.path" && includes_left > 0) {
        read_config(resolve_from(std::string(parent_path(path)), value), --includes_left);
      }
    }
  }

  std::shared_ptr<const IgnoreFile> chain(const auto& place_of) const {
    std::shared_ptr<const IgnoreFile> rules;
    for (const File& file : files_) {
      IgnoreFile::Place place = place_of(file);
      place.ignore_case = result_.ignore_case;
      if (!file.text.empty()) rules = std::make_shared<IgnoreFile>(file.text, std::move(place), rules);
    }
    return rules;
  }

  GitExcludes result_;
  std::string global_file_;
  std::vector<File> files_;
};

}  // namespace

bool GitExcludes::is_current() const {
  return std::ranges::all_of(sources, [](const auto& source) { return stamp_of(source.first) == source.second; });
}

GitExcludes load_git_excludes(const std::string& root, const std::string& folder) {
  return ExcludesLoader().load(root, folder);
}

std::string head_commit(const std::string& root) {
  constexpr std::string_view k_pointer = "ref:";
  const auto top = repository_top(root);
  if (!top) return {};
  const std::string git = git_folder(*top);
  std::string head(trim(read_small_file(join_path(git, "HEAD")).value_or("")));
  if (head.starts_with(k_pointer)) {
    const std::string common = common_folder(git);
    const std::string name = normalize_path(trim(std::string_view(head).substr(k_pointer.size()))).value_or("");
    head = trim(read_small_file(join_path(common, name)).value_or(""));
    const std::string packed = head.empty() ? read_small_file(join_path(common, "packed-refs")).value_or("") : "";
    for (const std::string_view line : split(packed, '\n')) {
      if (line.ends_with(' ' + name)) head = line.substr(0, line.find(' '));
    }
  }
  return is_hex(head, 40) || is_hex(head, 64) ? head : "";
}

bool is_submodule(const std::string& folder) {
  const std::string git = git_folder(folder);
  const std::string_view pointed = relative_to(git, is_within(git, folder) ? std::string_view(folder) : "");
  return has_text(pointed, "/modules/") && file_name(parent_path(pointed)) != "worktrees";
}

}  // namespace silica
