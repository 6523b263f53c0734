#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "base/version.hpp"

namespace silica::cli {
namespace {

constexpr std::string_view k_overview =
    "silica-core: ranked search over the code, notes and documents under a folder.\n"
    "Replies are JSON. An error is {\"error\":{\"code\",\"hint\"}} with exit code 1; a usage error exits with 2.";

constexpr std::string_view k_overview_examples =
    "search \"how are retries backed off\" --format text\n"
    "read docs/design.md --section Retries\n"
    "files --status unconverted\n"
    "search --help";

std::string examples_text(std::string_view examples) {
  std::string text = "Examples:";
  for (const std::string_view line : split(examples, '\n')) text += cat("\n  silica-core ", line);
  return text;
}

/// Decimal only. A number too large to hold is still a number, which the tool then refuses with its range.
std::optional<int64_t> whole_number(std::string_view text) {
  if (const auto number = parse_number<int64_t>(text)) return number;
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  if (digits.empty() || !std::ranges::all_of(digits, is_digit)) return std::nullopt;
  return text.starts_with('-') ? INT64_MIN : INT64_MAX;
}

// Values are taken as typed: CLI11's own conversions read "010" as octal and split "[a,b]".
void add_parameter(CLI::App& command, const Parameter& parameter) {
  const std::string flag(parameter.flag);
  if (const auto* target = std::get_if<bool*>(&parameter.slot)) {
    command.add_flag(flag, **target, parameter.description());
    return;
  }
  const auto store = [parameter](const CLI::results_t& values) {
    if (const auto* text = std::get_if<std::string*>(&parameter.slot)) **text = values.back();
    if (const auto* text = std::get_if<std::optional<std::string>*>(&parameter.slot)) **text = values.back();
    if (const auto* texts = std::get_if<std::vector<std::string>*>(&parameter.slot)) **texts = values;
    if (!parameter.is_number()) return true;
    const auto number = whole_number(values.back());
    if (!number) throw CLI::ValidationError(cat(parameter.flag, " takes a whole number, not '", values.back(), "'"));
    parameter.set_number(*number);
    return true;
  };
  CLI::Option* option = command.add_option(flag, store, parameter.description());
  if (parameter.is_required()) {
    option->required();
  } else {
    option->type_name(parameter.is_number() ? "N" : "TEXT")->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

void add_choice(CLI::App& command, const std::string& flag, std::string& target, const std::string& choices,
                const std::string& about) {
  const auto store = [flag, choices, &target](const CLI::results_t& values) {
    if (!contains(split(choices, '|'), values.back())) throw CLI::ValidationError(cat(flag, " takes ", choices));
    target = values.back();
    return true;
  };
  command.add_option(flag, store, about)->type_name(choices);
}

void add_common_options(CLI::App& command, Invocation& invocation, bool prints_replies) {
  command
      .add_option("--vault", invocation.vault,
                  "The root. Default: SILICA_VAULT, else the nearest folder with a vault.yaml, else this one.")
      ->type_name("DIR");
  if (!prints_replies) return;
  add_choice(command, "--format", invocation.format, "json|text", "text is for people. Default: json.");
  add_choice(command, "--color", invocation.color, "auto|always|never",
             "For --format text. Default: auto, on a terminal.");
}

}  // namespace

std::variant<Invocation, int> parse_arguments(int argc, char** argv) {
  Invocation invocation;
  CLI::App app(std::string(k_overview), "silica-core");
  app.set_version_flag("--version", cat("silica-core ", program_version()), "Print the version and exit");
  app.footer(examples_text(k_overview_examples));
  app.require_subcommand(0, 1);
  add_common_options(app, invocation, true);

  std::map<std::string, Call> calls;
  for (const Tool& tool : tools()) {
    CLI::App* command = app.add_subcommand(std::string(tool.command), std::string(tool.summary));
    const Call& call = calls[command->get_name()] = tool.prepare();
    for (const Parameter& parameter : call.parameters) add_parameter(*command, parameter);
    add_common_options(*command, invocation, true);
    command->footer(examples_text(tool.examples));
  }
  CLI::App* mcp = app.add_subcommand("mcp", "Serve the tools to an agent over MCP, on stdin and stdout");
  add_choice(*mcp, "--retrieval", invocation.retrieval, "lexical|local-hybrid",
             "local-hybrid embeds the root in the background. Default: lexical, which uses vectors only where `index "
             "--embed` made them.");
  mcp->add_flag("--extended", invocation.extended, "Also serve the four link tools.");
  add_common_options(*mcp, invocation, false);
  mcp->footer(examples_text("mcp\nmcp --vault ~/papers"));
  add_common_options(
      *app.add_subcommand("connect", "Host the bridge that Obsidian's plugin dials, and write notes through it"),
      invocation, false);
  add_common_options(*app.add_subcommand("repl", "Chat about the root with the model that SILICA_MODEL names"),
                     invocation, false);
  app.add_subcommand("update")->group("")->allow_extras();

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + ' ';
    std::cerr << "silica-core: " << error.what() << "\nSee `silica-core " << command << "--help`.\n";
    return k_exit_usage;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return k_exit_usage;
  }
  invocation.command = app.get_subcommands().front()->get_name();
  if (invocation.command == "update") {
    std::cerr
        << "silica-core does not update itself: install a newer package, or pull the checkout and run scripts/build.\n";
    return k_exit_usage;
  }
  invocation.call = std::move(calls[invocation.command]);
  return invocation;
}

}  // namespace silica::cli
