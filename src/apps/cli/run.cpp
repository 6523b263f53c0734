#include "apps/cli/run.hpp"

#include <tuple>

#include "apps/cli/arguments.hpp"
#include "apps/cli/completions.hpp"
#include "apps/cli/manual.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/doctor/doctor.hpp"
#include "apps/hooks/hooks.hpp"
#include "apps/mcp/server.hpp"
#include "apps/obsidian/bridge.hpp"
#include "apps/repl/repl.hpp"
#include "platform/file.hpp"
#include "platform/process.hpp"
#include "platform/stream.hpp"
#include "tools/answer.hpp"
#include "util/limits.hpp"
#include "util/log.hpp"
#include "workspace/root.hpp"
#include "workspace/settings.hpp"

namespace silica::cli {
namespace {

bool wants_color(const std::string& choice) {
  if (!choice.empty() && choice != "auto") return choice == "always";
  return standard_output().is_terminal() && environment_variable("NO_COLOR").value_or("").empty() &&
         environment_variable("TERM") != "dumb";
}

std::string root_for(const Invocation& invocation, const std::optional<workspace::Root>& named) {
  if (named) return named->path;
  const std::string folder =
      invocation.command == "init" ? working_folder() : workspace::nearest_root(working_folder()).path;
  if (workspace::requires_explicit_root(folder) && !has_word("read import", invocation.command)) {
    throw bad_argument(str_cat(
        folder, " is never indexed unless it is named: change to a project's folder, or pass --vault ", folder));
  }
  return folder;
}

tools::Answer call_tool(const Invocation& invocation, const std::optional<workspace::Root>& named,
                        const tools::Output& output) {
  ProgressBar bar;
  VaultOptions options;
  if (standard_error().is_terminal()) options.on_progress = [&](const Progress& progress) { bar.show(progress); };
  Vault vault(root_for(invocation, named), std::move(options));
  const tools::Tool& tool = *std::ranges::find(tools::all_tools(), invocation.command, &tools::Tool::command);
  return tools::answer(tool, invocation.calls.at(invocation.command), vault,
                       {.working_folder = real_path(".").value_or("")}, output);
}

bool wants_text(const Invocation& invocation) {
  if (invocation.as_text || !invocation.format.empty()) return invocation.as_text || invocation.format == "text";
  const std::string format = workspace::Settings().get("SILICA_FORMAT", "json");
  if (!has_word("json text", format))
    throw tools::UsageError(str_cat("SILICA_FORMAT takes json|text, not '", format, '\''));
  return format == "text";
}

/// A reader that has had enough, such as `head`, is no failure.
int print(const std::string& text, int exit_code) {
  const std::error_code error = standard_output().write(text);
  if (!error || error == std::errc::broken_pipe) return exit_code;
  log_warning(SystemError("write", "the reply", error).what());
  return k_exit_error;
}

int run_tool(const Invocation& invocation, const std::optional<workspace::Root>& named) {
  tools::Output output{.json = tools::JsonStyle::indented};
  if (wants_text(invocation)) output.text = {.color = wants_color(invocation.color)};
  try {
    const tools::Answer answer = call_tool(invocation, named, output);
    return print(answer.shown + (output.text ? "" : "\n"), tools::is_failure(answer.reply) ? k_exit_error : 0);
  } catch (const tools::UsageError&) {
    throw;
  } catch (const std::exception& error) {
    if (!output.text) return print(tools::show_error(error, output) + '\n', k_exit_error);
    std::ignore = standard_error().write(tools::show_error(error, output));
    return k_exit_error;
  }
}

int run_setup(const Invocation& invocation) {
  setup::Request request = invocation.setup;
  if (invocation.list != request.client.empty()) throw tools::UsageError("give either a client or --list");
  if (invocation.list) return print(setup::list_clients(), 0);
  request.retrieval = invocation.retrieval;
  if (const auto pinned = invocation.vault.empty() ? std::nullopt : workspace::named_root(invocation.vault))
    request.root = pinned->path;
  return print(setup::run(request, disk_storage()), 0);
}

int run_doctor(const Invocation& invocation) {
  const auto results = doctor::examine(invocation.vault);
  return print(invocation.json || invocation.format == "json" ? doctor::as_json(results) : doctor::as_text(results),
               doctor::worst(results) == doctor::Status::fail ? k_exit_error : 0);
}

int run_hook(const Invocation& invocation) {
  if (invocation.subject == "dismiss") {
    const std::string folder =
        invocation.everywhere
            ? ""
            : workspace::named_root(invocation.vault).value_or(workspace::nearest_root(working_folder())).path;
    hooks::dismiss_offer(folder, disk_storage());
    return print(str_cat("silica-core will not offer to index ", folder.empty() ? "any folder" : folder, " again.\n"),
                 0);
  }
  const std::string event = standard_input().is_terminal() ? "" : read_stream("", 16 * k_mebibyte);
  if (invocation.subject == "status") return print(hooks::status_hook(event), 0);
  return print(invocation.subject == "start" ? hooks::start_hook(event) : hooks::prompt_hook(event), 0);
}

std::string manual(const std::string& form) {
  Invocation blank;
  std::vector<CommandForm> forms = command_forms(blank);
  for (CommandForm& each : forms) std::erase_if(each.parameters, std::not_fn(&tools::Parameter::is_listed));
  const std::vector<tools::Parameter> common = common_parameters(blank);
  if (form == "markdown") return markdown_manual(forms, common);
  return form == "man" ? man_page(forms, common) : completions(form, forms, common);
}

/// Some clients start a server with hardly any variables, and libcurl and the converters read only the environment.
void export_network_settings() {
  const workspace::Settings settings;
  for (const char* name : {"HTTPS_PROXY", "https_proxy", "http_proxy", "ALL_PROXY", "all_proxy", "NO_PROXY", "no_proxy",
                           "SSL_CERT_FILE", "SSL_CERT_DIR", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"}) {
    if (const std::string value = settings.get(name); !value.empty()) set_environment_variable(name, value);
  }
}

int dispatch(const Invocation& invocation) {
  if (invocation.verbose) log_verbosely();
  const std::string& command = invocation.command;
  try {
    if (has_word("mcp index search import repl connect", command)) export_network_settings();
    if (command == "setup") return run_setup(invocation);
    if (command == "doctor") return run_doctor(invocation);
    if (command == "hook") return run_hook(invocation);
    if (command == "manual") return print(manual(invocation.subject), 0);
    const std::optional<workspace::Root> named = workspace::named_root(invocation.vault);
    if (command == "mcp")
      mcp::serve({named, invocation.retrieval == "local-hybrid", invocation.no_init, invocation.extended,
                  invocation.as_text || invocation.format == "text"});
    if (command == "connect") obsidian::serve(root_for(invocation, named));
    if (command == "repl") repl::run(root_for(invocation, named), wants_color(invocation.color));
    return run_tool(invocation, named);
  } catch (const tools::UsageError& error) {
    log_warning(error.what());
    return k_exit_usage;
  } catch (const std::exception& error) {
    log_warning(error.what());
    return k_exit_error;
  }
}

}  // namespace

int run(int argc, char** argv) {
  ignore_write_signals();
  Invocation invocation;
  const auto refused = parse_arguments(argc, argv, invocation);
  const int exit_code = refused ? *refused : dispatch(invocation);
  // With any other code, Claude Code shows an error or blocks the user's prompt.
  return invocation.command == "hook" ? 0 : exit_code;
}

}  // namespace silica::cli
