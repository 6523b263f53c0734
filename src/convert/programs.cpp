#include "convert/programs.hpp"

#include "platform/file.hpp"
#include "platform/process.hpp"
#include "util/error.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/settings.hpp"

namespace silica::convert {

std::string Program::run(const std::vector<std::string>& arguments, std::chrono::seconds time_limit,
                         const std::vector<std::string>& variables) const {
  Command command{.arguments = {path}, .variables = variables, .time_limit = time_limit, .stop = stop};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  CommandResult result = run_command(command);
  throw_if_stopped(stop);
  if (result.succeeded()) return std::move(result.output);
  if (result.end == CommandResult::End::timed_out)
    throw bad_argument(str_cat(file_name(path), " ran past its limit of ", time_limit.count(), " s"));
  constexpr size_t k_shown = 400;
  const std::string said = collapse_spaces(result.errors);
  throw bad_argument(str_cat(file_name(path), " failed (",
                             result.end == CommandResult::End::exited ? "exit code " : "signal ", result.code,
                             "): ", repair_utf8(said.substr(said.size() - std::min(said.size(), k_shown)))));
}

std::optional<Program> find_program(const std::string& name) {
  if (contains(with_forward_slashes(name), '/')) {
    std::string path = workspace::absolute_user_path(name);
    return may_run(path) ? std::optional(Program{std::move(path)}) : std::nullopt;
  }
  auto path = find_on_path(name);
  return path ? std::optional(Program{*std::move(path)}) : std::nullopt;
}

Program require_program(std::initializer_list<std::string> names, std::string_view package,
                        const std::stop_token& stop) {
  for (const std::string& name : names) {
    if (auto program = find_program(name)) return {std::move(program->path), stop};
  }
  throw MissingDependency(str_cat("it needs `", *names.begin(), "`, which is not on PATH; install ", package));
}

}  // namespace silica::convert
