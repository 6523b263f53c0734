#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "engine/bounds.hpp"
#include "tools/json_reply.hpp"

// The one description of the tools. The shell's flags and help, the MCP schemas and the reference page are made from
// it.
namespace silica::tools {

/// A field of a request. Until an argument is put there, it holds the default.
using Slot = std::variant<std::string*, std::optional<std::string>*, int64_t*, std::optional<int64_t>*, bool*,
                          std::vector<std::string>*>;

struct Parameter {
  std::string_view name;  ///< This is its name over MCP. It is empty if only the shell has it.
  std::string_view flag;  ///< In the shell it is `--flag`, or `NAME` for a positional argument, or `[NAME]`. It is
                          ///< empty if only MCP has it.
  Slot slot;
  std::string_view about;
  std::optional<engine::Bounds> bounds;
  std::string_view choices;  ///< The choices are separated by spaces.
  enum class Trait : uint8_t {
    none,
    object,        ///< its text is a JSON object
    guard,         ///< a script's unset variable must not turn it off, so the shell refuses it empty
    open_choices,  ///< the command itself refuses a value that is none of `choices`
    size,          ///< the reply grows with it, so it is lowered if a default reply would be too long
    habitual,      ///< other tools use this name, so it is taken, but no help or schema lists it
  } trait = Trait::none;

  bool is_positional() const { return !flag.empty() && !flag.starts_with('-'); }
  bool is_required() const { return is_positional() && !flag.starts_with('['); }
  bool is_switch() const { return std::holds_alternative<bool*>(slot); }
  bool is_object() const { return trait == Trait::object; }
  bool is_number() const;
  /// This may be called only if `is_number`.
  void set_number(int64_t value) const;
  bool is_listed() const { return trait != Trait::habitual; }
  /// Returns `about`, with the choices, the range and the default.
  std::string description() const;
};

/// The arguments do not go together. The shell exits with 2 for it.
struct UsageError : Error {
  explicit UsageError(const std::string& hint) : Error(ErrorCode::bad_argument, hint) {}
};

/// What a front end knows of a call, beside its arguments.
struct Caller {
  std::stop_token stop;
  bool reads_text = false;
  std::string working_folder;  ///< Only the shell has one.
};

/// A request being filled in, and the tool that will take it.
struct Call {
  std::vector<Parameter> parameters;
  std::function<Reply(Vault&, const Caller&)> run;
  std::vector<std::string> ignored;  ///< These arguments were given, but the tool has none of their names.
};

struct Tool {
  std::string_view command;
  std::string_view mcp_name;  ///< It is empty if only the shell has the tool.
  std::string_view summary;
  std::string_view for_agents;
  std::string_view examples;  ///< Each line has the arguments of one example.
  Call (*prepare)();
  enum class Use : uint8_t {
    reads,
    always_loaded,  ///< asks a client not to hide it behind a tool search
    extended,       ///< served only by `mcp --extended`
    writes,
  } use = Use::reads;
};

std::span<const Tool> all_tools();

/// What an agent should know before its first call.
std::string_view agent_guidance();

}  // namespace silica::tools
