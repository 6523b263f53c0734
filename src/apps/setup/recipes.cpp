#include "apps/setup/recipes.hpp"

#include "config_edit/splicing.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"

namespace silica::setup {
namespace {

constexpr std::string_view k_shell =
    R"(# An agent that has a shell needs no server. Replies are JSON, and an error exits with 1.
silica() { @PROGRAM@ "$@"; }

silica search "how is the project built" -k 3
silica files --limit 5
# Then, with a hit's fields: silica read PATH --section SECTION --expect-version VERSION
)";

constexpr std::string_view k_python = R"(import json
import subprocess


def silica(*arguments: str) -> dict:
    """A command's reply. An error is {"error": {"code", "hint"}}."""
    command = [*@PROGRAM@, *arguments]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


for hit in silica("search", "how is the project built")["hits"]:
    print(hit["path"], hit["line"], hit["window"])
)";

}  // namespace

std::string recipe(std::string_view name, const CommandLine& server) {
  if (name == "generic") {
    const Json entry{{"command", server.front()}, {"args", CommandLine(server.begin() + 1, server.end())}};
    return config_edit::on_lines(Json::object({{"mcpServers", Json::object({{"silica-core", entry}})}}), "", "  ") +
           '\n';
  }
  CommandLine program{server.front()};
  if (const std::string root = flag_value(server, "--vault"); !root.empty())
    program.insert(program.end(), {"--vault", root});
  if (name == "python")
    return replace_all(k_python, "@PROGRAM@", config_edit::on_one_line(program, config_edit::Dialect::json));
  for (std::string& word : program) word = shell_quoted(word);
  return replace_all(k_shell, "@PROGRAM@", join(program, " "));
}

}  // namespace silica::setup
