#include "apps/setup/registration.hpp"

#include <array>
#include "config_edit/config_text.hpp"
#include "util/error.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::setup {
namespace {

using config_edit::operator/;  // NOLINT(misc-unused-using-decls): the check misses operators

using Form = Client::Form;

constexpr const char* k_name = "silica-core";
constexpr const char* k_former_name = "silica";

constexpr std::array k_variable_keys{"env", "envs", "environment"};

/// Returns the object that holds the command and its arguments. Older Zed configurations nest it under `command`.
const Json& launch_of(const Json& entry) {
  return member(entry, "command").is_object() ? member(entry, "command") : entry;
}

CommandLine command_of(const Json& entry) {
  CommandLine command;
  for (const char* key : {"command", "cmd", "path", "args"}) {
    // Iterating over a JSON string yields that one string.
    for (const Json& word : member(launch_of(entry), key)) {
      if (word.is_string()) command.push_back(word);
    }
  }
  return command;
}

Registered described(const Json& entry) {
  Registered found{command_of(entry)};
  found.root = flag_value(found.command, "--vault");
  for (const char* key : k_variable_keys) {
    if (found.root.empty()) found.root = text_member(member(launch_of(entry), key), "SILICA_VAULT");
  }
  if (found.root.empty()) found.root = text_member(entry, "cwd");
  found.is_disabled = member(entry, "enabled") == false || member(entry, "disabled") == true;
  return found;
}

/// Checks the command line too, because unrelated programs are also called silica.
bool runs_our_server(const CommandLine& command) {
  const auto is_ours = [](const std::string& word) { return has_word("silica silica-core", file_name(word)); };
  return contains(command, "mcp") && std::ranges::any_of(command, is_ours);
}

/// The MCP server entries in one configuration file.
class Servers {
 public:
  Servers(const Client& client, std::string_view text)
      : config_(*client.syntax, text), form_(client.form), shape_(parse_json(client.entry)) {
    for (const std::string_view key : split(client.container, ' ')) container_.emplace_back(key);
    if (client.name == "opencode") follow_opencode_2();
  }

  config_edit::ConfigText& config() { return config_; }

  std::optional<Registered> registered() const {
    const auto entry = find(k_name) ? find(k_name) : find_former();
    return entry ? std::optional(described(config_.at(*entry))) : std::nullopt;
  }

  void put(const CommandLine& command) {
    Json wanted = entry_for(command);
    if (!find(k_name)) take_over_former();
    const auto path = find(k_name);
    if (!path) return add(wanted);
    const Json old = config_.at(*path);
    if (member(launch_of(old), "env").is_object()) wanted["env"] = launch_of(old)["env"];
    // An entry without a command is for a remote server, so replace it entirely.
    if (command_of(old).empty() && form_ == Form::by_key) config_.set(*path, wanted);
    for (const auto& [key, value] : wanted.items()) {
      if (has_word("command cmd args", key) || config_.at(*path / key).is_null()) config_.set(*path / key, value);
    }
    if (const auto former = find_former()) {
      merge_variables(*former, *path);
      erase(*former);
    }
  }

  void remove() {
    if (const auto path = find(k_name)) erase(*path);
    if (const auto path = find_former()) erase(*path);
  }

 private:
  /// OpenCode 2 nests its entries one level deeper and has no `enabled` key.
  void follow_opencode_2() {
    const Json& servers = config_.at(container_ / "servers");
    if (!servers.is_object() || member(servers, "type").is_string() || find(k_name)) return;
    container_.emplace_back("servers");
    shape_.erase("enabled");
  }

  const char* name_key() const { return form_ == Form::patches ? "serverName" : "name"; }

  std::vector<config_edit::KeyPath> items(const config_edit::KeyPath& list) const {
    std::vector<config_edit::KeyPath> paths(config_.at(list).is_array() ? config_.at(list).size() : 0);
    for (size_t i = 0; i < paths.size(); ++i) paths[i] = list / std::to_string(i);
    return paths;
  }

  std::optional<config_edit::KeyPath> find(const std::string& name) const {
    if (form_ == Form::by_key)
      return config_.at(container_ / name).is_null() ? std::nullopt : std::optional(container_ / name);
    for (const config_edit::KeyPath& item : items(container_)) {
      for (const config_edit::KeyPath& inner :
           form_ == Form::patches ? items(item / "insert") : std::vector<config_edit::KeyPath>(1, item)) {
        config_edit::KeyPath entry = form_ == Form::patches ? inner / "config" : inner;
        if (config_.at(entry / name_key()) == name) return entry;
      }
    }
    return std::nullopt;
  }

  std::optional<config_edit::KeyPath> find_former() const {
    const auto path = find(k_former_name);
    return path && runs_our_server(command_of(config_.at(*path))) ? path : std::nullopt;
  }

  Json entry_for(const CommandLine& command) const {
    Json entry = shape_;
    if (entry.contains("args")) {
      entry[entry.contains("cmd") ? "cmd" : "command"] = command.front();
      entry["args"] = CommandLine(command.begin() + 1, command.end());
    } else {
      entry["command"] = command;
    }
    return entry;
  }

  void add(Json entry) {
    if (form_ == Form::by_key) return config_.set(container_ / k_name, entry);
    entry[name_key()] = k_name;
    if (form_ == Form::patches) {
      const Json plugin{{"id", str_cat("mcp-", k_name)}, {"name", "@deepseek-ai/dsh-mcp-client"}, {"config", entry}};
      entry = Json::object({{"insert", Json::array({plugin})}});
    }
    config_.set(container_ / config_edit::k_append, entry);
  }

  void take_over_former() {
    const auto former = find_former();
    if (!former) return;
    if (form_ != Form::by_key) return config_.set(*former / name_key(), k_name);
    Json entry = config_.at(*former);
    if (entry.contains("name")) entry["name"] = k_name;
    add(std::move(entry));
  }

  void merge_variables(const config_edit::KeyPath& from, const config_edit::KeyPath& to) {
    for (const char* key : k_variable_keys) {
      const Json variables = config_.at(from / key);
      if (!variables.is_object()) continue;
      for (const auto& [name, value] : variables.items()) {
        if (config_.at(to / key / name).is_null()) config_.set(to / key / name, value);
      }
    }
  }

  void erase(config_edit::KeyPath path) {
    if (form_ == Form::patches) {
      const bool is_alone = config_.at({path.front(), "insert"}).size() == 1 && config_.at({path.front()}).size() == 1;
      path.resize(is_alone ? 1 : 3);
    }
    config_.remove(path);
  }

  config_edit::ConfigText config_;
  Form form_;
  Json shape_;
  config_edit::KeyPath container_;
};

/// Calls `use` with the file's servers, and returns the text after its edits.
std::string edit_servers(const Client& client, std::string_view text, const auto& use) {
  if (client.form != Form::in_text) {
    Servers servers(client, text);
    use(servers);
    return servers.config().text();
  }
  config_edit::ConfigText outer(*client.syntax, text);
  const config_edit::KeyPath path{std::string(client.container)};
  if (!outer.at(path).is_null() && !outer.at(path).is_string())
    throw bad_argument(str_cat('`', client.container, "` is not a string"));
  const std::string inner = outer.at(path).is_null() ? "" : outer.at(path).get<std::string>();
  const config_edit::ConfigText parsed(config_edit::k_json, inner);
  const bool is_bare_list = parsed.at({}).is_array();
  const bool is_list = is_bare_list || parsed.at({"mcpServers"}).is_array();
  Servers servers({client.name, nullptr, &config_edit::k_json, is_bare_list ? "" : "mcpServers", client.entry,
                   is_list ? Form::by_name : Form::by_key},
                  inner);
  use(servers);
  if (servers.config().text() != inner) outer.set(path, servers.config().text());
  return outer.text();
}

void add_required_keys(const Client& client, config_edit::ConfigText& config) {
  const Json required = client.required.empty() ? Json::object() : parse_json(client.required);
  for (const auto& [key, value] : required.items()) {
    if (!config.at({key}).is_null()) continue;
    if (value.is_null())
      throw bad_argument(str_cat("it has no `", key, "`; start from ", client.name, "'s own example file"));
    config.set({key}, value);
  }
}

}  // namespace

std::optional<Registered> registered_in(const Client& client, std::string_view text) {
  std::optional<Registered> found;
  edit_servers(client, text, [&](const Servers& servers) { found = servers.registered(); });
  return found;
}

std::string with_entry(const Client& client, std::string_view text, const CommandLine& command) {
  return edit_servers(client, text, [&](Servers& servers) {
    add_required_keys(client, servers.config());
    servers.put(command);
  });
}

std::string without_entry(const Client& client, std::string_view text) {
  return edit_servers(client, text, [](Servers& servers) { servers.remove(); });
}

std::string flag_value(const CommandLine& command, std::string_view flag) {
  for (size_t i = 0; i < command.size(); ++i) {
    if (command[i] == flag && i + 1 < command.size()) return command[i + 1];
    if (command[i].starts_with(str_cat(flag, '='))) return command[i].substr(flag.size() + 1);
  }
  return "";
}

}  // namespace silica::setup
