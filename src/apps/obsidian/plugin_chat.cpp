#include "apps/obsidian/plugin_chat.hpp"

#include "util/error.hpp"
#include "util/strings.hpp"

namespace silica::obsidian {
namespace {

Json chat_error(const Json& turn, std::string_view error) {
  return {{"type", "chat_error"}, {"turnId", turn}, {"error", error}};
}

/// Escapes the text into plain paragraphs, so that model output cannot inject markup into Obsidian's window.
std::string as_html(std::string_view text) {
  const std::string escaped = replace_all(replace_all(replace_all(trim(text), "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  return str_cat("<p>", replace_all(replace_all(escaped, "\n\n", "</p><p>"), "\n", "<br>"), "</p>");
}

}  // namespace

void PluginChat::take(const Json& frame) {
  const Json& turn = member(frame, "turnId");
  if (member(frame, "type") == "chat_cancel" && turn == turn_) thread_.request_stop();
  if (member(frame, "type") != "chat") return;
  if (!conversation_) return link_.send(chat_error(turn, str_cat("chat needs a model: ", agent::k_no_model_hint)));
  if (is_busy_ && !thread_.get_stop_token().stop_requested())
    return link_.send(chat_error(turn, "another turn is running"));
  thread_ = {};
  is_busy_ = true;
  turn_ = turn;
  thread_ = std::jthread([this, turn, text = text_member(frame, "text")](const std::stop_token& stop) {
    const Json ending = run_turn(turn, text, stop);
    is_busy_ = false;
    link_.send(ending);
  });
}

Json PluginChat::run_turn(const Json& turn, const std::string& text, const std::stop_token& stop) {
  const auto tell = [&](const Json& event) {
    link_.send({{"type", "chat_event"}, {"turnId", turn}, {"event", event}});
  };
  const agent::TurnEvents events{
      [&](std::string_view more) { tell({{"type", "delta"}, {"kind", "text"}, {"text", more}}); },
      [&](const agent::ToolUse& use) { tell({{"type", "tool_start"}, {"name", use.name}, {"id", use.id}}); },
      [&](const agent::ToolUse& use, const std::string& error) {
        Json event{{"type", error.empty() ? "tool_done" : "tool_error"}, {"name", use.name}, {"id", use.id}};
        if (!error.empty()) event["error"] = error;
        tell(event);
      }};
  try {
    const std::string answer = conversation_->run_turn(text, events, stop);
    return {{"type", "chat_done"}, {"turnId", turn}, {"answer", answer}, {"html", as_html(answer)}};
  } catch (const Stopped&) {
    return chat_error(turn, "cancelled");
  } catch (const std::exception& error) {
    return chat_error(turn, error.what());
  }
}

}  // namespace silica::obsidian
