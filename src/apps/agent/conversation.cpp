#include "apps/agent/conversation.hpp"

#include "apps/skills/skills.hpp"
#include "notes/note_writer.hpp"
#include "platform/file.hpp"
#include "tools/answer.hpp"
#include "tools/json_call.hpp"
#include "util/error.hpp"
#include "util/path.hpp"
#include "util/utf8.hpp"

namespace silica::agent {
namespace {

constexpr int k_max_model_calls = 25;
constexpr size_t k_max_result = 12000;

Json message(std::string_view role, std::string_view content) {
  return {{"role", role}, {"content", content}};
}

/// Caps the size arguments so that the result fits. A tool that stops at its own limit says where to continue, whereas
/// a result that we truncate does not.
Json within_room(const tools::Tool& tool, Json arguments) {
  constexpr size_t k_max_text_length = k_max_result * 2 / 3;
  for (const char* name : {"max_chars", "budget_chars"}) {
    if (!tools::input_schema(tool)["properties"].contains(name)) continue;
    const Json& asked = member(arguments, name);
    if (asked.is_null() || (asked.is_number() && asked > k_max_text_length)) arguments[name] = k_max_text_length;
  }
  return arguments;
}

}  // namespace

Conversation::Conversation(Vault& vault, Provider provider) : vault_(vault), provider_(std::move(provider)) {
  for (const tools::Tool& tool : tools::all_tools()) {
    if (tool.mcp_name.empty()) continue;
    const Json function{
        {"name", tool.mcp_name}, {"description", tool.for_agents}, {"parameters", tools::input_schema(tool)}};
    tools_.push_back({{"type", "function"}, {"function", function}});
  }
  clear();
}

void Conversation::clear() {
  messages_ = Json::array();
  messages_.push_back(
      message("system", str_cat("You answer questions about the files under ", vault_.root(),
                                ". Search first, read what you need, and cite each claim with its path and "
                                "line. If the files do not say, say so. Write a note only when asked to.")));
}

std::string Conversation::run_turn(const std::string& text, const TurnEvents& events, const std::stop_token& stop) {
  messages_.push_back(message("user", skills::expand_skill(text).value_or(text)));
  const size_t asked = messages_.size();
  try {
    return run_calls(events, stop);
  } catch (...) {
    // Keep completed tool calls in the history, since one may have written a note. Servers require the roles to
    // alternate, so either drop the unanswered question or add a reply.
    if (messages_.size() == asked) {
      messages_.erase(asked - 1);
    } else {
      messages_.push_back(message("assistant", "(interrupted)"));
    }
    throw;
  }
}

std::string Conversation::run_calls(const TurnEvents& events, const std::stop_token& stop) {
  for (int calls = 1;; ++calls) {
    const bool is_last = calls == k_max_model_calls;
    if (is_last) messages_.push_back(message("user", "Use no more tools. Answer now from what you have found."));
    Json answer = complete(provider_, messages_, tools_, events.on_text, stop);
    if (is_last && answer.erase("tool_calls") != 0 && text_of(answer).empty())
      throw bad_argument(str_cat("the model gave no answer in ", k_max_model_calls, " calls"));
    messages_.push_back(answer);
    if (!answer.contains("tool_calls")) return text_of(answer);
    for (const Json& call : answer["tool_calls"]) {
      const ToolUse use{call["id"], call["function"]["name"], call["function"]["arguments"]};
      messages_.push_back(
          message("tool", stop.stop_requested() ? "Cancelled by the user." : run_tool(use, events, stop)));
      messages_.back()["tool_call_id"] = use.id;
    }
  }
}

void Conversation::confirm_write(Json& arguments, const TurnEvents& events) const {
  if (member(arguments, "create_only") == true || !member(arguments, "path").is_string()) return;
  const bool appends = member(arguments, "append") == true;
  const bool sets = !member(arguments, "set").is_null();
  if (appends && !sets) return;
  const bool edits = sets || !text_member(arguments, "section").empty() || !text_member(arguments, "replace").empty();
  const std::string path = notes::confine_note(vault_.root(), text_member(arguments, "path"));
  if (!exists(join_path(vault_.root(), path))) {
    arguments["create_only"] = true;  // Do not overwrite a note that is created after this check.
  } else if (const std::string what = str_cat(edits ? "text in " : "", path); !events.may_replace(what)) {
    throw bad_argument(str_cat("the user declined to replace ", what, ", so nothing was written"));
  }
}

std::string Conversation::run_tool(const ToolUse& use, const TurnEvents& events, const std::stop_token& stop) {
  events.on_tool_start(use);
  std::string result;
  std::string failure;
  try {
    const tools::Tool* tool = tools::find_tool(use.name);
    if (tool == nullptr) throw bad_argument(str_cat("there is no tool named '", shorten(use.name, 100), "'"));
    Json arguments = tools::parse_with_arguments(use.arguments);
    if (tool->use != tools::Tool::Use::writes) {
      arguments = within_room(*tool, std::move(arguments));
    } else if (events.may_replace) {
      confirm_write(arguments, events);
    }
    result = tools::answer(*tool, tools::prepare_call(*tool, arguments), vault_, {stop}, {}).shown;
  } catch (const std::exception& error) {
    result = tools::error_to_json(error, tools::JsonStyle::compact);
    failure = error.what();
  }
  events.on_tool_end(use, failure);
  const std::string_view kept = first_characters(result, k_max_result);
  return kept.size() == result.size() ? result
                                      : str_cat(kept, "\n[truncated at ", k_max_result, " characters; ask for less]");
}

}  // namespace silica::agent
