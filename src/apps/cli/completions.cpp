#include "apps/cli/completions.hpp"

#include "util/quoting.hpp"

namespace silica::cli {
namespace {

using Forms = std::span<const CommandForm>;

std::string names_of(Forms forms) {
  std::string names;
  for (const CommandForm& form : forms) names += str_cat(names.empty() ? "" : " ", form.name);
  return names;
}

/// Shell code that sets `offer` to the words that fit, and leaves it empty where a file's name does. It is given
/// `command`, `previous` and `current`.
std::string offer_cases(Forms forms) {
  std::string text = "  case $command:$previous:$current in\n";
  const auto add = [&](const std::string& pattern, std::string_view words) {
    text += str_cat("    ", pattern, ") offer='", words, "' ;;\n");
  };
  add("*:--vault:*", "");
  add(":*:-*", "--help --version --vault");
  add(":*", names_of(forms));
  for (const CommandForm& form : forms) {
    std::string flags = "--help";
    std::string_view positional;
    for (const tools::Parameter& parameter : form.parameters) {
      if (parameter.is_positional()) {
        positional = parameter.choices;
        continue;
      }
      flags += str_cat(' ', parameter.flag);
      if (!parameter.is_switch()) add(str_cat(form.name, ':', parameter.flag, ":*"), parameter.choices);
    }
    add(str_cat(form.name, ":*:-*"), flags);
    if (!positional.empty()) add(str_cat(form.name, ":*"), positional);
  }
  return text + "  esac\n";
}

std::string find_command(Forms forms) {
  return str_cat("    case $word in ", replace_all(names_of(forms), " ", "|"),
                 ") command=$word; break ;; esac\n  done\n");
}

std::string for_bash(Forms forms) {
  return str_cat(
      "_silica_core() {\n"
      "  local word command='' offer='' current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
      "  for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n",
      find_command(forms), offer_cases(forms),
      "  mapfile -t COMPREPLY < <(compgen -W \"$offer\" -- \"$current\")\n}\n"
      "complete -o default -F _silica_core silica-core\n");
}

std::string for_zsh(Forms forms) {
  return str_cat(
      "#compdef silica-core\n"
      "_silica_core() {\n"
      "  local word command='' offer='' current=${words[CURRENT]} previous=${words[CURRENT - 1]}\n"
      "  for word in \"${(@)words[2,CURRENT-1]}\"; do\n",
      find_command(forms), offer_cases(forms),
      "  if [[ -n $offer ]]; then compadd -- ${=offer}; else _files; fi\n}\n"
      "_silica_core \"$@\"\n");
}

std::string for_fish(Forms forms) {
  std::string text;
  for (const CommandForm& form : forms) {
    text += str_cat("complete -c silica-core -f -n __fish_use_subcommand -a ", form.name, " -d ",
                    shell_quoted(form.summary), '\n');
    for (const tools::Parameter& parameter : form.parameters) {
      if (parameter.is_positional() && parameter.choices.empty()) continue;
      text += str_cat("complete -c silica-core -n '__fish_seen_subcommand_from ", form.name, '\'');
      if (!parameter.is_positional()) {
        const bool is_long = parameter.flag.starts_with("--");
        text += str_cat(is_long ? " -l " : " -s ", parameter.flag.substr(is_long ? 2 : 1),
                        parameter.is_switch() ? "" : " -r");
      }
      if (!parameter.choices.empty()) text += str_cat(" -f -a '", parameter.choices, '\'');
      text += str_cat(" -d ", shell_quoted(parameter.about), '\n');
    }
  }
  return text;
}

}  // namespace

std::string completions(std::string_view shell, std::vector<CommandForm> forms,
                        std::span<const tools::Parameter> common) {
  for (CommandForm& form : forms) {
    if (form.is_tool) form.parameters.insert(form.parameters.end(), common.begin(), common.end());
  }
  if (shell == "fish") return for_fish(forms);
  return shell == "zsh" ? for_zsh(forms) : for_bash(forms);
}

}  // namespace silica::cli
