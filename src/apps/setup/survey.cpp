#include "apps/setup/survey.hpp"

#include "apps/setup/user_file.hpp"
#include "convert/programs.hpp"
#include "platform/process.hpp"
#include "util/error.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/root.hpp"
#include "workspace/settings.hpp"

namespace silica::setup {
namespace {

void judge(const Registered& entry, ClientState& state) {
  const CommandLine& command = entry.command;
  const std::string& root = entry.root;
  const bool is_pinned = !root.empty() && !workspace::is_unexpanded(root);
  state.remedy = str_cat("run `silica-core setup ", state.client->name, '`');
  if (command.empty()) return;
  if (contains(command, "--from") || file_name(command.front()) == "silica") {
    state.problem = "it runs the Python tool";
  } else if (!workspace::is_unexpanded(command.front()) && !convert::find_program(command.front())) {
    state.problem = str_cat("its command ", command.front(), " no longer exists");
  } else if (is_pinned && !is_folder(workspace::absolute_user_path(root))) {
    state.problem = str_cat("its root ", root, " no longer exists");
    state.remedy += " with --vault";
  } else if (is_pinned && !workspace::is_adopted(workspace::nearest_root(workspace::absolute_user_path(root)).path)) {
    state.problem = str_cat("its root ", root, " is not adopted");
    state.remedy = "run `silica-core init` there";
  } else if (root.empty() && state.client->root == Client::Root::pinned) {
    state.problem = "it has no root to serve";
    state.remedy += " with --vault";
  } else if (entry.is_disabled) {
    state.problem = "its entry is disabled";
    state.remedy = str_cat("turn it on in ", state.client->name);
  } else if (std::string advice = advice_on_plugin(*state.client); !advice.empty()) {
    state.problem = "both its entry and the plugin start a server";
    state.remedy = std::move(advice);
  }
}

ClientState state_of(const Client& client) {
  ClientState state{&client, client.paths(k_own_system)};
  state.is_found = exists(state.paths.config) || is_folder(state.paths.folder);
  if (!exists(state.paths.config)) return state;
  std::string text;
  try {
    text = UserFile(state.paths.config).text();
    state.entry = registered_in(for_config(client, state.paths.config), text);
    if (state.entry) judge(*state.entry, state);
  } catch (const Error& error) {
    // Report a broken file only if it mentions silica.
    if (contains(text, "silica")) state.problem = error.what();
    state.remedy = "mend " + state.paths.config;
  }
  return state;
}

}  // namespace

std::vector<ClientState> survey_clients() {
  std::vector<ClientState> states;
  for (const Client& client : clients()) states.push_back(state_of(client));
  return states;
}

std::optional<std::string> plugin_removal(const Client& client) {
  if (client.name != "claude") return std::nullopt;
  const std::string project = join_path(workspace::nearest_root(working_folder()).path, ".claude");
  const std::string own = client.paths(k_own_system).folder + "/settings.json";
  // The first file that names the plugin decides.
  for (const auto& [path, scope] : {std::pair(project + "/settings.local.json", " --scope local"),
                                    std::pair(project + "/settings.json", " --scope project"), std::pair(own, "")}) {
    const Json settings = parse_json(read_small_file(real_path(path).value_or(path)).value_or(""));
    for (const auto& plugin : member(settings, "enabledPlugins").items()) {
      if (!plugin.key().starts_with("silica-core@")) continue;
      if (plugin.value() != true) return std::nullopt;
      return str_cat("claude plugin uninstall ", plugin.key(), path == own ? "" : scope);
    }
  }
  return std::nullopt;
}

std::string advice_on_plugin(const Client& client) {
  const auto removal = plugin_removal(client);
  return removal
             ? str_cat("keep the plugin with `silica-core setup claude --remove`, or the entry with `", *removal, '`')
             : "";
}

std::string own_path() {
  const auto real = real_path(own_executable());
  if (!real) throw SystemError("find", "this program's file", std::errc::no_such_file_or_directory);
  const auto on_path = convert::find_program("silica-core");
  return on_path && real_path(on_path->path) == real ? on_path->path : *real;
}

}  // namespace silica::setup
