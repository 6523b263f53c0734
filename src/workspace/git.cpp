#include "workspace/git.hpp"

#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/lines.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/git_config.hpp"

namespace silica::workspace {
namespace {

FileStat file_stat_of(const std::string& path) {
  return file_info(real_path(path).value_or(path)).value_or(FileInfo{}).file_stat;
}

std::optional<std::string> repository_top(const std::string& start) {
  for (const std::string& folder : AbsolutePath(start).ancestors()) {
    if (exists(join_path(folder, ".git"))) return folder;
  }
  return std::nullopt;
}

std::string git_folder(const std::string& top) {
  constexpr std::string_view k_pointer = "gitdir:";
  std::string path = join_path(top, ".git");
  const auto text = read_small_file(path);
  if (!text || !text->starts_with(k_pointer)) return path;
  return resolve_git_path(top, trim(std::string_view(*text).substr(k_pointer.size())));
}

/// Returns the git folder that all worktrees of a repository share.
std::string common_folder(const std::string& git) {
  const auto text = read_small_file(join_path(git, "commondir"));
  return text ? resolve_git_path(git, trim(*text)) : git;
}

class ExcludesLoader {
 public:
  GitExcludes load(const std::string& root, const std::string& folder) {
    const std::string here = join_path(root, folder);
    const auto top = repository_top(here);
    if (!top) return {};
    const std::string git = git_folder(*top);
    const std::string common = common_folder(git);
    const GitConfig config = read_git_config({git, common}, [this](const std::string& path) { return read(path); });
    result_.ignore_case = config.ignore_case;

    const std::string to_root(relative_to(here, *top));
    if (!config.excludes_file.empty())
      files_.push_back({read_rules(resolve_git_path(*top, config.excludes_file)), "git's global excludes", ""});
    files_.push_back({read_rules(join_path(common, "info/exclude")), ".git/info/exclude", ""});
    // Go from the top down, as git does, and give up if a rule ignores a folder on the way to the root.
    std::string above;
    for (const std::string_view name : split(to_root, '/')) {
      const std::string path = join_path(join_path(*top, above), ".gitignore");
      files_.push_back({read_rules(path), path, above});
      above = join_path(above, name);
      const auto rules = chain([](const File& file) { return IgnoreFile::Place{.folder = file.folder}; });
      const IgnoreRule* rule = rules ? rules->match(above, true) : nullptr;
      if (rule != nullptr && !rule->negated) return std::move(result_);
    }
    result_.in_repository = true;
    result_.rules = chain([&](const File& file) {
      return IgnoreFile::Place{file.label, folder, std::string(relative_to(to_root, file.folder))};
    });
    return std::move(result_);
  }

 private:
  struct File {
    std::string text;
    std::string label;
    std::string folder;  ///< Relative to the repository's top.
  };

  std::string read(const std::string& path) {
    result_.sources.emplace_back(path, file_stat_of(path));
    return read_small_file(real_path(path).value_or(path)).value_or("");
  }

  std::string read_rules(const std::string& path) {
    if (const auto error = check_readable(path); error == std::errc::permission_denied && exists(path))
      throw SystemError("read", path, error);
    return read(path);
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
  std::vector<File> files_;
};

}  // namespace

bool GitExcludes::is_current() const {
  return std::ranges::all_of(sources, [](const auto& source) { return file_stat_of(source.first) == source.second; });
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

std::optional<std::string> in_main_worktree(const std::string& folder) {
  const auto top = repository_top(folder);
  if (!top || is_folder(join_path(*top, ".git"))) return std::nullopt;
  const auto common = real_path(common_folder(git_folder(*top)));
  if (!common || file_name(*common) != ".git") return std::nullopt;
  return real_path(join_path(parent_path(*common), relative_to(folder, *top)));
}

bool is_submodule(const std::string& folder) {
  const std::string git = git_folder(folder);
  const std::string_view pointed = relative_to(git, is_within(git, folder) ? std::string_view(folder) : "");
  return contains(pointed, "/modules/") && file_name(parent_path(pointed)) != "worktrees";
}

}  // namespace silica::workspace
