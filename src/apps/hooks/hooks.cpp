#include "apps/hooks/hooks.hpp"

#include "apps/hooks/prompts.hpp"
#include "apps/setup/client_paths.hpp"
#include "apps/setup/guidance.hpp"
#include "platform/file.hpp"
#include "platform/process.hpp"
#include "tools/table.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/path.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"
#include "workspace/root.hpp"
#include "workspace/settings.hpp"

namespace silica::hooks {
namespace {

/// Returns the root that the plugin's MCP server would serve.
std::string project_of(const Json& event) {
  if (const auto named = workspace::named_root("")) return named->path;
  for (const std::string& folder :
       {environment_variable("CLAUDE_PROJECT_DIR").value_or(""), text_member(event, "cwd")}) {
    if (const auto real = real_path(folder); real && is_folder(*real)) return workspace::nearest_root(*real).path;
  }
  return workspace::nearest_root(working_folder()).path;
}

std::string dismissal_of(const std::string& folder) {
  return str_cat(workspace::Settings().home(), "/dismissed/", folder.empty() ? "everywhere" : hex(hash_bytes(folder)));
}

bool is_guided(const std::string& root) {
  return std::ranges::any_of(
      std::array{setup::client_paths::claude(k_own_system).guidance, root + "/CLAUDE.md", root + "/.claude/CLAUDE.md"},
      [](const std::string& path) {
        return setup::has_guidance(read_small_file(real_path(path).value_or(path)).value_or(""));
      });
}

/// Whether the user has turned the plugin's server off for this project, and has no entry of ours beside it.
bool lacks_server(const std::string& root) {
  const std::string path = setup::client_paths::claude(k_own_system).config;
  const std::string text = read_small_file(real_path(path).value_or(path)).value_or("");
  constexpr const char* k_plugin_server = "plugin:silica-core:silica-core";
  if (!contains(text, k_plugin_server)) return false;
  const Json config = parse_json(text);
  const Json& disabled = member(member(member(config, "projects"), root.c_str()), "disabledMcpServers");
  return contains(disabled, k_plugin_server) &&
         (!member(config, "mcpServers").contains("silica-core") || contains(disabled, "silica-core"));
}

bool may_offer(const std::string& root) {
  return !workspace::is_adopted(root) && !workspace::requires_explicit_root(root) && !exists(dismissal_of(root)) &&
         !exists(dismissal_of(""));
}

std::string_view guidance_for(const std::string& root) {
  return workspace::is_adopted(root) && !is_guided(root) ? tools::agent_guidance() : "";
}

std::string context(const char* event_name, std::string_view text) {
  const Json output{{"hookEventName", event_name}, {"additionalContext", text}};
  return to_text(Json::object({{"hookSpecificOutput", output}})) + '\n';
}

}  // namespace

std::string start_hook(std::string_view event) {
  const Json parsed = parse_json(event);
  const std::string root = project_of(parsed);
  if (environment_variable("SILICA_PLUGIN_MODULE") == "1" || lacks_server(root)) return "";
  // A session that goes on still has what it was told at its start, unless that was compacted away.
  const std::string source = text_member(parsed, "source");
  if (source == "resume" || source == "fork") return "";
  if (const std::string_view guidance = guidance_for(root); !guidance.empty()) return context("SessionStart", guidance);
  if (source == "compact" || !may_offer(root)) return "";
  const std::string vault = " --vault " + shell_quoted(root);
  return context(
      "SessionStart",
      str_cat(
          "silica-core has not indexed this project, so its tools answer not_initialised. Offer once, in a "
          "sentence, to index it. If the user agrees, run `silica-core init",
          vault,
          "`, which writes a vault.yaml. If they never want to be asked about it again, run `silica-core hook dismiss",
          vault, "`, or for all projects `silica-core hook dismiss --everywhere`."));
}

std::string prompt_hook(std::string_view event) {
  const Json parsed = parse_json(event);
  const std::string prompt = text_member(parsed, "prompt");
  if (!is_question(prompt) || names_identifier(prompt)) return "";
  if (const std::string root = project_of(parsed); !workspace::is_adopted(root) || lacks_server(root)) return "";
  return context("UserPromptSubmit",
                 "This question names no file or identifier. If it is about this project, call silica_search with it "
                 "before grep or opening files, and cite path and line.");
}

std::string status_hook(std::string_view event) {
  const std::string root = project_of(parse_json(event));
  return to_text({{"root", root}, {"offer", may_offer(root)}, {"guidance", guidance_for(root)}}) + '\n';
}

void dismiss_offer(const std::string& folder, Storage& storage) {
  const std::string path = dismissal_of(folder);
  storage.make_folders(std::string(parent_path(path)), k_private_folder);
  write_file(storage, path, folder + '\n', AtomicFile::Commit::durable);
}

}  // namespace silica::hooks
