#include "apps/cli/manual.hpp"

#include "util/version.hpp"

namespace silica::cli {
namespace {

std::string usage_of(const tools::Parameter& parameter) {
  if (parameter.is_positional() || parameter.is_switch()) return std::string(parameter.flag);
  return str_cat(parameter.flag, parameter.is_number() ? " N" : " TEXT");
}

std::string markdown_table(std::span<const tools::Parameter> parameters, bool over_mcp) {
  if (parameters.empty()) return "";
  std::string text =
      over_mcp ? "\n| Shell | MCP | Meaning |\n|---|---|---|\n" : "\n| Argument | Meaning |\n|---|---|\n";
  for (const tools::Parameter& parameter : parameters) {
    text += str_cat("| `", usage_of(parameter), "` | ");
    if (over_mcp) text += parameter.name.empty() ? "| " : str_cat('`', parameter.name, "` | ");
    text += str_cat(replace_all(parameter.description(), "*", "\\*"), " |\n");
  }
  return text;
}

std::string roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string roff_list(std::span<const tools::Parameter> parameters) {
  std::string text;
  for (const tools::Parameter& parameter : parameters)
    text += str_cat(".TP\n\\fB", roff(usage_of(parameter)), "\\fR\n", roff(parameter.description()), '\n');
  return text;
}

}  // namespace

std::string markdown_manual(std::span<const CommandForm> forms, std::span<const tools::Parameter> common) {
  std::string text = str_cat(
      "# Commands\n\n<!-- Made by `silica-core manual markdown`, from src/tools/table.cpp and "
      "src/apps/cli/commands.cpp. -->\n\n",
      "[The reference](reference.md) describes the replies. Each command from `", tools::all_tools().front().command,
      "` to `", tools::all_tools().back().command, "` also takes these, before or after its name:\n",
      markdown_table(common, false));
  for (const CommandForm& form : forms) {
    text += str_cat("\n## ", form.name, "\n\n", form.summary, '.',
                    form.mcp_name.empty() ? "" : str_cat(" Over MCP: `", form.mcp_name, "`."), '\n',
                    markdown_table(form.parameters, !form.mcp_name.empty()), "\n```sh\n");
    for (const std::string_view example : split(form.examples, '\n')) text += str_cat("silica-core ", example, '\n');
    text += "```\n";
  }
  return text;
}

std::string man_page(std::span<const CommandForm> forms, std::span<const tools::Parameter> common) {
  std::string text =
      str_cat(".TH SILICA-CORE 1 \"\" \"silica-core ", program_version(), "\"\n.SH NAME\nsilica-core \\- ", k_overview,
              "\n.SH SYNOPSIS\n\\fBsilica\\-core\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR]\n.SH DESCRIPTION\n",
              roff(k_about_replies), "\n.SH OPTIONS\n", roff_list(common), ".SH COMMANDS\n");
  for (const CommandForm& form : forms) {
    text += str_cat(".SS ", roff(form.name), '\n', roff(form.summary), ".\n", roff_list(form.parameters), ".PP\n.nf\n");
    for (const std::string_view example : split(form.examples, '\n'))
      text += roff(str_cat("silica-core ", example)) + '\n';
    text += ".fi\n";
  }
  return text +
         ".SH FILES\n.TP\n.I ~/.silica\nIndexes, and settings in .env. SILICA_HOME moves it.\n"
         ".TP\n.I vault.yaml\nMarks a folder as a root.\n.TP\n.I .silicaignore\nWhat to leave out, in git's syntax.\n"
         ".SH SEE ALSO\nThe guide and the reference, in share/doc/silica\\-core.\n";
}

}  // namespace silica::cli
