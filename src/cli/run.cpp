#include "cli/run.hpp"

#include <unistd.h>

#include "base/file.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "cli/arguments.hpp"
#include "cli/progress_bar.hpp"
#include "cli/text_format.hpp"
#include "connect/bridge.hpp"
#include "mcp/server.hpp"
#include "repl/repl.hpp"
#include "workspace/root.hpp"

namespace silica::cli {
namespace {

bool wants_color(const std::string& choice) {
  if (choice != "auto") return choice == "always";
  return is_terminal(STDOUT_FILENO) && environment_variable("NO_COLOR").value_or("").empty() &&
         environment_variable("TERM") != "dumb";
}

std::string root_for(const Invocation& invocation, const std::optional<Root>& named) {
  if (named) return named->path;
  const std::string folder = invocation.command == "init" ? working_folder() : nearest_root(working_folder()).path;
  if (needs_naming(folder) && !has_word("read import", invocation.command)) {
    throw bad_argument(
        cat(folder, " is never indexed unless it is named: change to a project's folder, or pass --vault ", folder));
  }
  return folder;
}

Reply call_tool(const Invocation& invocation, const std::optional<Root>& named) {
  ProgressBar bar;
  VaultOptions options;
  if (is_terminal(STDERR_FILENO)) options.on_progress = [&](const Progress& progress) { bar.show(progress); };
  Vault vault(root_for(invocation, named), std::move(options));
  return invocation.call.run(vault);
}

/// A reader that has had enough, such as `head`, is no failure.
int print(const std::string& text, int exit_code) {
  if (write_all(STDOUT_FILENO, text) || errno == EPIPE) return exit_code;
  log_warning(SystemError("write", "the reply").what());
  return k_exit_error;
}

int run_tool(const Invocation& invocation, const std::optional<Root>& named) {
  const bool as_text = invocation.format == "text";
  try {
    const Reply reply = call_tool(invocation, named);
    return print(as_text ? to_text(reply, wants_color(invocation.color)) : to_json(reply, JsonStyle::indented) + '\n',
                 is_failure(reply) ? k_exit_error : 0);
  } catch (const UsageError& error) {
    log_warning(error.what());
    return k_exit_usage;
  } catch (const std::exception& error) {
    if (!as_text) return print(error_to_json(error, JsonStyle::indented) + '\n', k_exit_error);
    write_all(STDERR_FILENO, error_to_text(error));
    return k_exit_error;
  }
}

}  // namespace

int run(int argc, char** argv) {
  ignore_write_signals();
  const auto parsed = parse_arguments(argc, argv);
  if (const int* exit_code = std::get_if<int>(&parsed)) return *exit_code;
  const auto& invocation = std::get<Invocation>(parsed);
  try {
    const std::optional<Root> named = named_root(invocation.vault);
    if (invocation.command == "mcp") mcp::serve({named, invocation.retrieval == "local-hybrid", invocation.extended});
    if (invocation.command == "connect") bridge::serve(root_for(invocation, named));
    if (invocation.command == "repl") repl::run(root_for(invocation, named));
    return run_tool(invocation, named);
  } catch (const Error& error) {
    log_warning(error.what());
    return k_exit_error;
  }
}

}  // namespace silica::cli
