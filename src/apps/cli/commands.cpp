#include "apps/cli/commands.hpp"

namespace silica::cli {
namespace {

constexpr std::string_view k_retrievals = "lexical local-hybrid";

tools::Parameter vault_parameter(Invocation& invocation, std::string_view about = {}) {
  return {"", "--vault", &invocation.vault,
          about.empty() ? "The root. Default: SILICA_VAULT, else the nearest folder with a vault.yaml, else this one."
                        : about};
}

CommandForm setup_form(Invocation& invocation) {
  static const std::string names = setup::client_names();
  setup::Request& request = invocation.setup;
  return {
      "setup",
      "Register the MCP server with an agent's client, and install the skills",
      "setup --list\nsetup claude\nsetup zed --dry-run\nsetup claude-desktop --vault ~/papers\nsetup claude --remove",
      {{"", "[CLIENT]", &request.client, "The client.", {}, names, tools::Parameter::Trait::open_choices},
       {"", "--list", &invocation.list, "List the clients, and mark those that are found or registered."},
       {"", "--dry-run", &request.dry_run, "Print the changes as a diff, and make none."},
       {"", "--remove", &request.remove, "Take the server out again."},
       {"", "--config", &request.config, "Edit this file in place of the client's usual one."},
       {"",
        "--retrieval",
        &invocation.retrieval,
        "How the server is to search. Default: local-hybrid, unless the entry says lexical.",
        {},
        k_retrievals},
       vault_parameter(invocation, "Pin this root, in place of the project that the client is in.")}};
}

}  // namespace

std::vector<tools::Parameter> common_parameters(Invocation& invocation) {
  return {
      vault_parameter(invocation),
      {"",
       "--format",
       &invocation.format,
       "text is shorter, for agents and people. Default: SILICA_FORMAT, else json.",
       {},
       "json text"},
      {"", "-t", &invocation.as_text, "Short for --format text."},
      {"", "--color", &invocation.color, "For --format text. Default: auto, on a terminal.", {}, "auto always never"},
      {"", "--verbose", &invocation.verbose, "Tell on stderr what is indexed and ranked, and when."}};
}

std::vector<CommandForm> command_forms(Invocation& invocation) {
  std::vector<CommandForm> forms;
  for (const tools::Tool& tool : tools::all_tools()) {
    const tools::Call& call = invocation.calls[std::string(tool.command)] = tool.prepare();
    forms.push_back({tool.command, tool.summary, tool.examples, call.parameters, tool.mcp_name, true});
    std::erase_if(forms.back().parameters, [](const tools::Parameter& parameter) { return parameter.flag.empty(); });
  }
  const tools::Parameter vault = vault_parameter(invocation);
  forms.push_back(
      {"mcp",
       "Serve the tools to an agent over MCP, on stdin and stdout",
       "mcp --format text\nmcp --retrieval local-hybrid --vault ~/papers",
       {{"",
         "--retrieval",
         &invocation.retrieval,
         "local-hybrid embeds the root in the background. Default: lexical, which uses vectors only where "
         "`index --embed` made them.",
         {},
         k_retrievals},
        {"", "--format", &invocation.format, "The form of every result. Default: json.", {}, "json text"},
        {"", "--extended", &invocation.extended, "Also serve the four link tools."},
        {"", "--no-init", &invocation.no_init, "Serve the folder that --vault names even if it is not adopted."},
        vault}});
  forms.push_back(setup_form(invocation));
  forms.push_back({"doctor",
                   "Check the root, its index, the converters, the models and the registered clients",
                   "doctor\ndoctor --json",
                   {{"", "--json", &invocation.json, "Print JSON."},
                    {"", "--format", &invocation.format, "Default: text.", {}, "json text"},
                    {"", "-t", &invocation.as_text, "Short for --format text."},
                    vault}});
  forms.push_back(
      {"repl", "Search and read at a prompt, or chat with the model that SILICA_MODEL names", "repl", {vault}});
  forms.push_back(
      {"connect", "Host the bridge that Obsidian's plugin dials, and write notes through it", "connect", {vault}});
  forms.push_back({"hook",
                   "Answer a hook of the Claude Code plugin; the exit code is always 0",
                   "hook dismiss\nhook dismiss --everywhere",
                   {{"",
                     "EVENT",
                     &invocation.subject,
                     "start, prompt and status read the event from stdin. dismiss ends the offer to index this folder.",
                     {},
                     "start prompt status dismiss"},
                    {"", "--everywhere", &invocation.everywhere, "Dismiss the offer for all folders."},
                    vault}});
  forms.push_back({"manual",
                   "Print the manual of the commands, or completions for a shell",
                   "manual markdown\nmanual bash",
                   {{"", "FORM", &invocation.subject, "What to print.", {}, "markdown man bash zsh fish"}}});
  return forms;
}

}  // namespace silica::cli
