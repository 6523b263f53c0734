#pragma once

#include <map>

#include "apps/setup/setup.hpp"
#include "tools/table.hpp"

namespace silica::cli {

/// What a command line says.
struct Invocation {
  std::string command;
  std::string vault;
  std::string format;
  std::string color;
  std::string retrieval;
  std::string subject;  ///< The positional argument of `hook` and `manual`.
  bool as_text = false;
  bool extended = false;
  bool no_init = false;
  bool list = false;
  bool verbose = false;
  bool json = false;
  bool everywhere = false;
  setup::Request setup;
  std::map<std::string, tools::Call, std::less<>> calls;  ///< Each command that is a tool has its call here.
};

/// A command, with parameters that fill an Invocation. Parsing, help, the manual and the completions all read these.
struct CommandForm {
  std::string_view name;
  std::string_view summary;
  std::string_view examples;  ///< Each line has the arguments of one example.
  std::vector<tools::Parameter> parameters;
  std::string_view mcp_name = {};
  bool is_tool = false;  ///< A tool refuses a wrong choice itself, with a JSON error.
};

constexpr std::string_view k_overview = "ranked search over the code, notes and documents under a folder";
constexpr std::string_view k_about_replies =
    R"(Replies are JSON, or with -t text. An error is {"error":{"code","hint"}} with exit code 1; a usage error exits with 2.)";

/// The flags that every tool takes, before or after its name.
std::vector<tools::Parameter> common_parameters(Invocation& invocation);
std::vector<CommandForm> command_forms(Invocation& invocation);

}  // namespace silica::cli
