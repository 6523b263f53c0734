#include "workspace/walk.hpp"

#include <condition_variable>
#include <mutex>

#include "util/error.hpp"
#include "util/limits.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"
#include "util/utf8.hpp"
#include "workspace/backups.hpp"
#include "workspace/builtin_skips.hpp"
#include "workspace/secrets.hpp"

namespace silica::workspace {
namespace {

/// The result of listing one folder.
struct Visit {
  Folder folder;
  std::vector<Folder> subfolders;  ///< These have not been listed yet.
  std::optional<GitExcludes> excludes;
};

std::string read_ignore_file(const std::string& path) {
  const InputFile file(path);
  if (file.file_stat().size > 64 * k_mebibyte) throw SystemError("read", path, std::errc::file_too_large);
  return file.read_all();
}

class FolderVisitor {
 public:
  FolderVisitor(const Workspace& workspace, const std::vector<std::string>& own_state, Folder folder)
      : workspace_(workspace), own_state_(own_state), absolute_(join_path(workspace.root, folder.path)) {
    rules_ = folder.rules;
    visit_.folder = std::move(folder);
  }

  /// With `only`, the folder is taken to have just those entries.
  Visit run(std::optional<std::vector<FolderEntry>> only = {}) {
    try {
      directory_ = Directory(absolute_);
      names_ = only ? *std::move(only) : directory_.list();
    } catch (const SystemError& error) {
      if (path().empty()) throw;
      if (!error.is_not_found()) add({path(), {}, unreadable_reason(error.cause()), true, true});
      return std::move(visit_);
    }
    if (const std::string_view reason = skip_by_content(); !reason.empty()) {
      add({path(), {}, std::string(reason), true});
      return std::move(visit_);
    }
    try {
      load_rules();
    } catch (const SystemError& error) {
      // Skip the folder, since listing it without its rules would expose the files that they hide.
      if (path().empty()) throw bad_argument(str_cat(error.what(), "; make it readable, or remove it"));
      add({path(), {}, str_cat("its ignore rules ", unreadable_reason(error.cause())), true, true});
      return std::move(visit_);
    }
    is_project_top_ = path().empty() || std::ranges::any_of(names_, is_project_manifest, &FolderEntry::name);
    visit_.folder.entries.reserve(names_.size());
    for (const FolderEntry& name : names_) {
      if (is_in_reach(name)) name.type == FileType::folder ? visit_folder(name) : visit_file(name);
    }
    return std::move(visit_);
  }

 private:
  const std::string& path() const { return visit_.folder.path; }
  void add(WalkEntry entry) { visit_.folder.entries.push_back(std::move(entry)); }

  const FolderEntry* find(std::string_view name) const {
    const auto found = std::ranges::lower_bound(names_, name, {}, &FolderEntry::name);
    return found != names_.end() && found->name == name ? &*found : nullptr;
  }

  /// A named folder is searched whatever the rules say, and so is all that it holds but dot names and caches.
  bool is_named() const { return !workspace_.named.empty(); }
  bool leads_to_named(const std::string& child) const { return is_named() && is_within(workspace_.named, child); }
  bool is_in_reach(const FolderEntry& name) const {
    return !is_named() || is_within(path(), workspace_.named) || leads_to_named(join_path(path(), name.name));
  }

  std::string_view skip_by_content() const {
    if (path().empty() || rules_.whitelisted || leads_to_named(path())) return {};
    if (find("pyvenv.cfg") != nullptr || find("conda-meta") != nullptr) return "a virtual environment";
    const FolderEntry* git = find(".git");
    if (git != nullptr && git->type == FileType::regular && !is_submodule(absolute_)) return "a nested git worktree";
    return {};
  }

  void load_rules() {
    if (is_named()) return;
    if (rules_.use_git && (path().empty() || find(".git") != nullptr)) {
      visit_.excludes = load_git_excludes(workspace_.root, path());
      rules_.git = visit_.excludes->rules;
      rules_.ignore_case = visit_.excludes->ignore_case;
      rules_.in_repository = visit_.excludes->in_repository;
    }
    if (rules_.use_git) load_ignore_file(".gitignore", rules_.ignore_case, rules_.git);
    load_ignore_file(k_ignore_file, false, rules_.ours);
    const std::string& inherited = workspace_.config.inherited_ignore_rules;
    if (path().empty() && !rules_.ours && !inherited.empty())
      rules_.ours = std::make_shared<IgnoreFile>(inherited, IgnoreFile::Place{k_ignore_file}, nullptr);
  }

  void load_ignore_file(std::string_view name, bool ignore_case, std::shared_ptr<const IgnoreFile>& chain) const {
    const FolderEntry* entry = find(name);
    if (entry == nullptr || entry->type != FileType::regular) return;
    try {
      const IgnoreFile::Place place{join_path(path(), name), path(), "", ignore_case};
      chain = std::make_shared<IgnoreFile>(read_ignore_file(join_path(absolute_, name)), place, chain);
    } catch (const SystemError& error) {
      if (!error.is_not_found()) throw;
    }
  }

  /// Returns why a rule outside .silicaignore skips the entry, or an empty string.
  std::string_view other_rules(const std::string& child, bool is_folder) const {
    const std::string_view name = file_name(child);
    if (leads_to_named(child)) return {};
    if (is_named() && is_folder && name != "__pycache__") return hidden_name_skip(name, true);
    if (!rules_.hidden_by.empty()) return rules_.hidden_by;
    const IgnoreRule* rule = rules_.use_git && rules_.git ? rules_.git->match(child, is_folder) : nullptr;
    if (rule != nullptr && !rule->negated) return rule->reason;
    return is_folder ? builtin_folder_skip(name, is_project_top_ && !rules_.in_repository) : builtin_file_skip(name);
  }

  /// Returns the .silicaignore rule that decides the entry, or null.
  const IgnoreRule* our_rule(const std::string& child, bool is_folder) const {
    const IgnoreRule* rule = rules_.ours ? rules_.ours->match(child, is_folder) : nullptr;
    if (rule == nullptr || !rule->negated) return rule;
    // `!*/` is only the idiom that lets `!*.go` work after `*`, so it must not whitelist node_modules. As in a shell, a
    // dot file is whitelisted only by a pattern that spells out the dot.
    const bool spells_dot = rule->text.starts_with("!.") || contains(rule->text, "/.");
    const bool means_it =
        rule->text != "!*/" && rule->text != "!**/" && (spells_dot || !file_name(child).starts_with('.'));
    return means_it ? rule : nullptr;
  }

  void visit_folder(const FolderEntry& name) {
    std::string child = join_path(path(), name.name);
    const auto skip = [&](std::string_view reason) { add({std::move(child), {}, std::string(reason), true}); };
    if (name.name == ".git") return skip("git's own data");
    if (contains(own_state_, child)) return skip("silica-core's own index or backups");
    if (!is_valid_utf8(name.name)) return skip("the name is not UTF-8");

    FolderRules rules = rules_;
    rules.whitelisted = false;
    if (const IgnoreRule* rule = our_rule(child, true)) {
      if (!rule->negated) return skip(rule->reason);
      rules = {.ours = rules_.ours, .use_git = false, .whitelisted = true};
    } else if (const std::string_view reason = other_rules(child, true); !reason.empty()) {
      if (!rules_.ours || !rules_.ours->may_whitelist_descendant(child)) return skip(reason);
      rules.hidden_by = reason;
    }
    visit_.subfolders.push_back({std::move(child), std::move(rules)});
  }

  std::string_view file_skip(const FolderEntry& name, const std::string& child) const {
    if (is_secret_path(child)) return "a secret: never indexed or served";
    if (name.type == FileType::link && (name.name == ".gitignore" || name.name == k_ignore_file))
      return "a symbolic link, so its rules do not apply";
    if (name.type == FileType::link) return "a symbolic link";
    if (name.type == FileType::special) return "a pipe, socket or device";
    if (!is_valid_utf8(name.name)) return "the name is not UTF-8";
    if (const IgnoreRule* rule = our_rule(child, false)) return rule->negated ? std::string_view() : rule->reason;
    if (child == k_config_file && !is_named()) return "silica-core's own configuration";
    return other_rules(child, false);
  }

  void visit_file(const FolderEntry& name) {
    WalkEntry entry{.path = join_path(path(), name.name), .is_regular = name.type == FileType::regular};
    entry.reason = file_skip(name, entry.path);
    if (entry.reason.empty() && !leads_to_named(entry.path) && !generated_file_skip(name.name).empty() &&
        our_rule(entry.path, false) == nullptr) {
      entry.reason = generated_file_skip(name.name);
      entry.is_generated = true;
    }
    if (entry.reason.empty()) {
      std::error_code error;
      if (const auto info = directory_.info(name.name, &error)) {
        entry.file_stat = info->file_stat;
      } else if (error == std::errc::no_such_file_or_directory) {
        return;
      } else {
        entry.reason = unreadable_reason(error);
        entry.failed = true;
      }
    }
    add(std::move(entry));
  }

  const Workspace& workspace_;
  const std::vector<std::string>& own_state_;
  std::string absolute_;
  Visit visit_;
  FolderRules rules_;
  Directory directory_;
  std::vector<FolderEntry> names_;
  bool is_project_top_ = false;
};

/// The root-relative paths of our state, when `SILICA_HOME` lies inside the root.
std::vector<std::string> own_state_paths(const Workspace& workspace) {
  std::vector<std::string> paths;
  const std::string home = real_path(workspace.settings.home()).value_or(workspace.settings.home());
  for (const std::string& folder : {states_folder(workspace.settings), backups_folder(workspace.settings)}) {
    // The folder may not exist yet.
    const std::string real = real_path(folder).value_or(join_path(home, file_name(folder)));
    if (is_within(real, workspace.root)) paths.emplace_back(relative_to(real, workspace.root));
  }
  return paths;
}

}  // namespace

Walk walk(const Workspace& workspace, const std::function<void(const std::string&)>& before_listing) {
  constexpr unsigned k_max_threads = 8;  // More threads would only contend for the kernel's locks.
  const std::vector<std::string> own_state = own_state_paths(workspace);
  Walk result;
  std::vector<Folder> waiting{{"", {.use_git = workspace.config.use_gitignore}}};
  size_t busy = 0;
  std::mutex mutex;
  std::condition_variable changed;

  run_on_threads(std::min(core_count(), k_max_threads), [&] {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return !waiting.empty() || busy == 0; });
      if (waiting.empty()) return;
      Folder folder = std::move(waiting.back());
      waiting.pop_back();
      ++busy;
      lock.unlock();
      Visit visit;
      std::exception_ptr failure;
      try {
        if (before_listing) before_listing(folder.path);
        visit = FolderVisitor(workspace, own_state, std::move(folder)).run();
      } catch (...) {
        failure = std::current_exception();
      }
      lock.lock();
      if (--busy == 0 || !visit.subfolders.empty()) changed.notify_all();
      if (failure) std::rethrow_exception(failure);
      std::ranges::move(visit.subfolders, std::back_inserter(waiting));
      if (visit.excludes) result.excludes.push_back(*std::move(visit.excludes));
      result.folders.push_back(std::make_shared<Folder>(std::move(visit.folder)));
    }
  });
  return result;
}

Folder relist(const Workspace& workspace, const Folder& folder, const std::set<std::string>& changed) {
  constexpr size_t k_entries_per_change = 16;
  const std::vector<std::string> own_state = own_state_paths(workspace);
  FolderVisitor visitor(workspace, own_state, {folder.path, folder.rules});
  if (folder.entries.size() < k_entries_per_change * changed.size() || changed.contains(""))
    return visitor.run().folder;

  // In a large folder only the changed files are looked at, with those that hold its rules.
  std::set<std::string> names = changed;
  names.insert({".git", ".gitignore", k_ignore_file});
  std::vector<FolderEntry> present;
  for (const std::string& name : names) {
    std::error_code error;
    const auto info = file_info(join_path(workspace.root, join_path(folder.path, name)), &error);
    if (info ? info->type == FileType::folder && changed.contains(name) : !means_absent(error))
      return visitor.run().folder;
    if (info) present.push_back({name, info->type});
  }
  Folder fresh = visitor.run(std::move(present)).folder;
  if (!fresh.entries.empty() && fresh.entries.front().path == folder.path) return fresh;
  Folder merged = folder;
  for (const std::string& name : changed) {
    const std::string path = join_path(folder.path, name);
    auto place = std::ranges::lower_bound(merged.entries, path, {}, &WalkEntry::path);
    if (place != merged.entries.end() && place->path == path) place = merged.entries.erase(place);
    if (const auto entry = std::ranges::find(fresh.entries, path, &WalkEntry::path); entry != fresh.entries.end())
      merged.entries.insert(place, *entry);
  }
  return merged;
}

bool affects_traversal(std::string_view name, bool comes_or_goes) {
  return name == ".gitignore" || name == k_ignore_file || name == ".git" ||
         (comes_or_goes && (name == "pyvenv.cfg" || name == "conda-meta" || is_project_manifest(name)));
}

}  // namespace silica::workspace
