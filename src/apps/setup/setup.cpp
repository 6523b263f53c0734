#include "apps/setup/setup.hpp"

#include <set>

#include "apps/setup/diff.hpp"
#include "apps/setup/guidance.hpp"
#include "apps/setup/recipes.hpp"
#include "apps/setup/survey.hpp"
#include "apps/setup/user_file.hpp"
#include "apps/skills/skills.hpp"
#include "platform/process.hpp"
#include "util/error.hpp"
#include "util/lines.hpp"
#include "util/path.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/backups.hpp"
#include "workspace/root.hpp"
#include "workspace/settings.hpp"

namespace silica::setup {
namespace {

std::string default_root(Client::Root rule) {
  if (rule == Client::Root::variable) return "${workspaceFolder}";
  const std::string here = rule == Client::Root::pinned ? workspace::nearest_root(working_folder()).path
                                                        : AbsolutePath(own_executable()).root().text();
  return workspace::requires_explicit_root(here) ? "" : here;
}

/// Builds the entry's command line. Options of the old entry are kept unless the request overrides them.
CommandLine server_command(const Request& request, Client::Root rule, const Registered& old) {
  const std::string kept = flag_value(old.command, "--retrieval") == "lexical" ? "lexical" : "local-hybrid";
  const std::string program = own_path();
  // `uvx` runs a program from its cache, which it may clear at any time.
  if (!request.remove && (contains(program, "/archive-v") || contains(program, "/environments-v"))) {
    throw bad_argument(
        str_cat("this program runs from uv's cache (", program,
                "), where a client would lose it; install it with `uv tool install`, and run setup again"));
  }
  CommandLine command{program, "mcp", "--retrieval", request.retrieval.empty() ? kept : request.retrieval};
  command.insert(command.end(), {"--format", flag_value(old.command, "--format") == "json" ? "json" : "text"});
  if (contains(old.command, "--extended")) command.emplace_back("--extended");
  std::string root = request.root.empty() ? flag_value(old.command, "--vault") : request.root;
  if (root.empty() && old.root.empty()) root = default_root(rule);
  if (!root.empty()) command.insert(command.end(), {"--vault", root});
  if (!is_valid_utf8(join(command, " "))) throw bad_argument("a path that is not UTF-8 cannot be registered");
  return command;
}

bool is_managed(std::string_view skill) {
  while (!skill.empty()) {
    const std::string_view line = trim(take_line(skill));
    if (line.starts_with("silica-core-managed:")) return contains(line, "true");
  }
  return false;
}

/// Plans and applies the changes for one client.
class Setup {
 public:
  Setup(const Request& request, const Client& client)
      : request_(request), paths_(client.paths(k_own_system)), client_(client) {
    if (!request.config.empty()) paths_.config = workspace::absolute_user_path(request.config);
    client_ = for_config(client, paths_.config);
    plan_config();
    if (const std::string advice = request.remove ? "" : advice_on_plugin(client); !advice.empty())
      notes_ += str_cat("The silica-core plugin is on too, so two servers would run: ", advice, ".\n");
    // The guidance and skills also serve the client's usual entry, so keep them when removing an entry from another
    // file.
    if (request.remove && paths_.config != client.paths(k_own_system).config) return;
    if (!paths_.guidance.empty()) edit(paths_.guidance, request.remove ? without_guidance : with_guidance);
    if (!request.remove || !has_other_readers(paths_.skills)) plan_skills(paths_.skills, request.remove);
    if (real_path(paths_.former_skills) != real_path(paths_.skills)) plan_skills(paths_.former_skills, true);
  }

  std::string diffs() const {
    std::string text;
    for (const UserFile& file : files_) text += without_secrets(file.diff());
    for (const UserFile& file : skills_)
      text += str_cat("Would ", file.is_deleted() ? "remove " : "write ", file.path(), '\n');
    return (text.empty() ? "Nothing to change.\n" : text) + notes_;
  }

  std::string apply(Storage& storage) const {
    for (const UserFile& file : files_) file.check_writable();
    std::string report;
    for (const UserFile& file : files_) {
      const std::string backup = file.exists() ? str_cat(" (backup: ", file.back_up(storage), ')') : "";
      // A new configuration file is private, since the user may later add API keys to it.
      file.save(storage, file.path() == paths_.config ? k_private_file : k_users_file);
      report += str_cat(file.exists() ? "Updated " : "Created ", file.path(), backup, '\n');
    }
    std::set<std::string> lines;
    for (const UserFile& file : skills_) lines.merge(save_skill(file, storage));
    report += join(lines, "");
    if (!report.empty()) return report + notes_ + next_steps();
    return str_cat(request_.remove ? "silica-core is not registered in " : "silica-core is already registered in ",
                   paths_.config, "; nothing was changed.\n", notes_);
  }

 private:
  void edit(const std::string& path, const auto& new_text) {
    UserFile file(path);
    try {
      file.set_content(new_text(file.text()));
    } catch (const Error& error) {
      throw bad_argument(str_cat(path, " is left as it is: ", error.what()));
    }
    if (file.will_change()) files_.push_back(std::move(file));
  }

  void plan_config() {
    const bool is_deployment = paths_.folder.empty();
    if (is_deployment && request_.config.empty() && !request_.remove && !exists(paths_.config)) {
      throw bad_argument(str_cat("there is no ", paths_.config, "; run this in ", client_.name,
                                 "'s own folder, or name its file with --config"));
    }
    edit(paths_.config, [&](std::string_view text) {
      if (request_.remove) return without_entry(client_, text);
      const Registered old = registered_in(client_, text).value_or(Registered{});
      std::string edited = with_entry(client_, text, server_command(request_, client_.root, old));
      root_ = registered_in(client_, edited).value_or(old).root;
      const std::string here =
          client_.root == Client::Root::pinned && request_.root.empty() ? default_root(client_.root) : "";
      if (!here.empty() && !root_.empty() && real_path(workspace::absolute_user_path(root_)) != here)
        notes_ += str_cat("The entry keeps its root, ", root_, ". To serve this project instead, add --vault .\n");
      if (old.is_disabled) notes_ += str_cat("The entry is disabled: turn it on in ", client_.name, ".\n");
      if (!client_.syntax->takes_comments && parse_json(edited).is_discarded())
        notes_ +=
            str_cat("The file has comments or other things beyond plain JSON, which ", client_.name, " may refuse.\n");
      return edited;
    });
  }

  bool has_other_readers(const std::string& skills) const {
    return std::ranges::any_of(survey_clients(), [&](const ClientState& other) {
      return other.entry && other.client->name != client_.name && real_path(other.paths.skills) == real_path(skills);
    });
  }

  void plan_skills(const std::string& folder, bool removes) {
    if (folder.empty()) return;
    for (const skills::Skill& skill : skills::all_skills()) {
      try {
        // Do not remove a skill through a symlink: its target is not our copy.
        if (removes && link_target(join_path(folder, skill.name))) continue;
        UserFile file(str_cat(folder, '/', skill.name, "/SKILL.md"));
        if (file.exists() && !is_managed(file.text())) throw bad_argument(str_cat(file.path(), " is your own"));
        removes ? file.mark_deleted() : file.set_content(std::string(skill.text));
        if (file.will_change()) skills_.push_back(std::move(file));
      } catch (const Error& error) {
        if (!removes) notes_ += str_cat("The skill ", skill.name, " is left out: ", error.what(), '\n');
      }
    }
  }

  /// The server works without skills, so a failure here is only reported.
  static std::set<std::string> save_skill(const UserFile& file, Storage& storage) {
    const std::string folder(parent_path(file.path()));
    std::string kept;
    try {
      // Back up a managed skill that differs from the current text, since the user may have edited it.
      if (file.exists() && std::ranges::count(skills::all_skills(), file.text(), &skills::Skill::text) == 0)
        kept = str_cat("The old ", file.path(), " is kept in ",
                       workspace::back_up(workspace::Settings(), storage, file.target()), '\n');
      file.save(storage, k_users_file);
      if (file.is_deleted() && list_folder(folder).empty()) storage.remove(folder);
    } catch (const Error& error) {
      return {str_cat("A skill was not ", file.is_deleted() ? "removed: " : "installed: ", error.what(), '\n')};
    }
    return {
        str_cat(file.is_deleted() ? "Removed the skills from " : "Installed the skills in ", parent_path(folder), '\n'),
        kept};
  }

  std::string next_steps() const {
    if (request_.remove) return "";
    std::string steps;
    if (!root_.empty() && !workspace::is_unexpanded(root_)) {
      steps = str_cat("It serves ", root_, ".\n");
      if (!workspace::is_adopted(workspace::absolute_user_path(root_)))
        steps += str_cat("Adopt that folder: silica-core init --vault ", shell_quoted(root_), '\n');
    } else if (client_.root == Client::Root::pinned) {
      steps = str_cat(client_.name, " has no project folder: run this again with --vault DIR to give it one.\n");
    } else {
      steps = "Run `silica-core init` once in each project that it may search.\n";
    }
    return str_cat(steps, client_.advice.empty() ? str_cat("Restart ", client_.name, '.') : client_.advice, '\n');
  }

  const Request& request_;
  ClientPaths paths_;
  Client client_;
  std::string root_;              ///< The root that the entry names.
  std::vector<UserFile> files_;   ///< The user's own files, which are backed up before a change.
  std::vector<UserFile> skills_;  ///< The skill files that silica-core manages.
  std::string notes_;
};

}  // namespace

std::string run(const Request& request, Storage& storage) {
  if (has_word(k_recipe_names, request.client))
    return recipe(request.client, server_command(request, Client::Root::found, {}));
  const auto client = std::ranges::find(clients(), request.client, &Client::name);
  if (client == clients().end())
    throw bad_argument(str_cat("there is no client `", request.client, "`; choose one of: ", client_names()));
  const Setup setup(request, *client);
  return request.dry_run ? setup.diffs() : setup.apply(storage);
}

std::string list_clients() {
  const auto padded = [](std::string_view text) { return padded_right(text, 16); };
  std::string text;
  for (const ClientState& state : survey_clients()) {
    const char* const found = state.is_found ? "found" : "-";
    text += str_cat(padded(state.client->name), padded(state.entry ? "registered" : found), state.paths.config,
                    state.problem.empty() ? "" : str_cat("  (", state.problem, ')'), '\n');
  }
  for (const std::string_view name : split(k_recipe_names, ' ')) text += str_cat(padded(name), "prints a recipe\n");
  return text;
}

std::string client_names() {
  std::string names;
  for (const Client& client : clients()) names += str_cat(client.name, ' ');
  return str_cat(names, k_recipe_names);
}

}  // namespace silica::setup
