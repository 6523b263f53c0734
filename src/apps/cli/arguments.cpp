#include "apps/cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "util/version.hpp"

namespace silica::cli {
namespace {

constexpr std::string_view k_overview_examples =
    "search \"how are retries backed off\" -t\n"
    "find MAX_RETRIES -t\n"
    "read docs/design.md --section Retries\n"
    "files --status unconverted\n"
    "setup claude\n"
    "search --help";

std::string examples_text(std::string_view examples) {
  std::string text = "Examples:";
  for (const std::string_view line : split(examples, '\n')) text += str_cat("\n  silica-core ", line);
  return text;
}

/// Only decimal digits are taken. A number too large to hold is still a number, which the tool then refuses with its
/// range.
std::optional<int64_t> whole_number(std::string_view text) {
  if (const auto number = parse_number<int64_t>(text)) return number;
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  if (digits.empty() || !std::ranges::all_of(digits, is_digit)) return std::nullopt;
  return text.starts_with('-') ? INT64_MIN : INT64_MAX;
}

// Values are taken as typed: CLI11's own conversions read "010" as octal and split "[a,b]".
void add_parameter(CLI::App& command, const tools::Parameter& parameter, bool checks_choices) {
  const std::string flag = replace_all(replace_all(parameter.flag, "[", ""), "]", "");
  if (const auto* target = std::get_if<bool*>(&parameter.slot)) {
    command.add_flag(flag, **target, parameter.description())->group(parameter.is_listed() ? "Options" : "");
    return;
  }
  const auto store = [parameter, checks_choices](const CLI::results_t& values) {
    if (checks_choices && !parameter.choices.empty() && !contains(split(parameter.choices, ' '), values.back()))
      throw CLI::ValidationError(str_cat(parameter.flag, " takes ", replace_all(parameter.choices, " ", "|")));
    if (parameter.trait == tools::Parameter::Trait::guard && values.back().empty())
      throw CLI::ValidationError(str_cat(parameter.flag, " is empty"));
    if (const auto* text = std::get_if<std::string*>(&parameter.slot)) **text = values.back();
    if (const auto* text = std::get_if<std::optional<std::string>*>(&parameter.slot)) **text = values.back();
    if (const auto* texts = std::get_if<std::vector<std::string>*>(&parameter.slot)) **texts = values;
    if (!parameter.is_number()) return true;
    const auto number = whole_number(values.back());
    if (!number)
      throw CLI::ValidationError(str_cat(parameter.flag, " takes a whole number, not '", values.back(), "'"));
    parameter.set_number(*number);
    return true;
  };
  CLI::Option* option = command.add_option(flag, store, parameter.description());
  option->required(parameter.is_required());
  if (!parameter.is_listed()) option->group("");
  if (!parameter.is_positional())
    option->type_name(parameter.is_number() ? "N" : "TEXT")->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_command(CLI::App& app, const CommandForm& form, std::span<const tools::Parameter> common) {
  CLI::App* command = app.add_subcommand(std::string(form.name), std::string(form.summary));
  for (const tools::Parameter& parameter : form.parameters)
    add_parameter(*command, parameter, !form.is_tool && parameter.trait != tools::Parameter::Trait::open_choices);
  for (const tools::Parameter& parameter : common.first(form.is_tool ? common.size() : 0))
    add_parameter(*command, parameter, true);
  command->footer(examples_text(form.examples));
}

/// Version 0.11 had these options, so its users are told what replaced them.
void refuse_former_options(CLI::App& app) {
  app.add_subcommand("update")->group("")->allow_extras();
  const auto refuse = [](const CLI::results_t& /*values*/) -> bool {
    throw CLI::ValidationError("--from named a Python package; setup now registers this very program, so leave it out");
  };
  app.get_subcommand("setup")->add_option("--from", refuse)->group("");
}

}  // namespace

std::optional<int> parse_arguments(int argc, char** argv, Invocation& invocation) {
  CLI::App app(str_cat("silica-core: ", k_overview, ".\n", k_about_replies), "silica-core");
  // A query or a pattern may start with a slash, which the library takes for an option on Windows.
  app.allow_windows_style_options(false);
  app.set_version_flag("--version", str_cat("silica-core ", program_version()), "Print the version and exit");
  app.footer(examples_text(k_overview_examples));
  app.require_subcommand(0, 1);
  const std::vector<tools::Parameter> common = common_parameters(invocation);
  for (const tools::Parameter& parameter : common) add_parameter(app, parameter, true);
  for (const CommandForm& form : command_forms(invocation)) add_command(app, form, common);
  refuse_former_options(app);

  const auto named = [&] { return app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name(); };
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    invocation.command = named();
    std::cerr << "silica-core: " << error.what() << "\nSee `"
              << collapse_spaces(str_cat("silica-core ", named(), " --help")) << "`.\n";
    return k_exit_usage;
  }
  invocation.command = named();
  if (!invocation.command.empty() && invocation.command != "update") return std::nullopt;
  std::cerr << (invocation.command.empty() ? app.help()
                                           : "silica-core does not update itself: install a newer package, or pull the "
                                             "checkout and run scripts/build.\n");
  return k_exit_usage;
}

}  // namespace silica::cli
