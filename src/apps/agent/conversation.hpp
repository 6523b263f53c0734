#pragma once

#include "apps/agent/completion.hpp"
#include "silica/vault.hpp"

namespace silica::agent {

struct ToolUse {
  std::string id;
  std::string name;
  std::string arguments;
};

struct TurnEvents {
  TextSink on_text;
  std::function<void(const ToolUse&)> on_tool_start;
  /// `error` is empty if the tool succeeded.
  std::function<void(const ToolUse&, const std::string& error)> on_tool_end;
  /// Called for permission before a note or some of its text is replaced. It is unset if the user reviews writes
  /// elsewhere, as in Obsidian.
  std::function<bool(const std::string& what)> may_replace;
};

/// A chat with a model that can call silica-core's tools.
class Conversation {
 public:
  Conversation(Vault& vault, Provider provider);

  /// Calls the model, and the tools that it asks for, until it answers. A skill's slash command is expanded first. The
  /// conversation remains usable after Error or Stopped is thrown.
  std::string run_turn(const std::string& text, const TurnEvents& events, const std::stop_token& stop);
  void clear();

 private:
  std::string run_calls(const TurnEvents& events, const std::stop_token& stop);
  std::string run_tool(const ToolUse& use, const TurnEvents& events, const std::stop_token& stop);

  /// Throws `bad_argument` if the call would replace a note and the user declines.
  void confirm_write(Json& arguments, const TurnEvents& events) const;

  Vault& vault_;
  Provider provider_;
  Json tools_;
  Json messages_;
};

}  // namespace silica::agent
