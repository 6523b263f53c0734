#include "apps/agent/completion.hpp"

#include "util/http.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::agent {
namespace {

std::string quoted_error(const Provider& provider, std::string_view body) {
  const Json parsed = parse_json(body);
  std::string said = text_member(member(parsed, "error"), "message");
  if (said.empty()) said = repair_utf8(body);
  return shorten(collapse_spaces(provider.key.empty() ? said : replace_all(said, provider.key, "***")), 400);
}

Json text_part(std::string_view text) {
  return {{"type", "text"}, {"text", text}};
}

/// Content is a text, or a list of parts.
std::string text_in(const Json& content) {
  if (content.is_string()) return content;
  std::string text;
  for (const Json& part : content) text += text_member(part, "text");
  return text;
}

/// Assembles the assistant message from server-sent events, or from the whole body if the server does not stream.
class MessageReader {
 public:
  MessageReader(const Provider& provider, const TextSink& on_text) : provider_(provider), on_text_(on_text) {}

  void feed(std::string_view piece) {
    for (size_t end = piece.find('\n'); end != std::string_view::npos; end = piece.find('\n')) {
      line_ += piece.substr(0, end);
      piece.remove_prefix(end + 1);
      take_line();
    }
    line_ += piece;
  }

  Json finish() {
    take_line();
    if (!has_choice_) take_event(other_lines_);
    if (!has_choice_) throw bad_argument("the chat endpoint sent no answer; check SILICA_PROVIDER_BASE_URL");
    if (ending_.empty() && calls_.empty()) on_text_("\n(The stream ended early, so this may not be all.)");
    if (ending_ == "length") throw bad_argument("the answer was cut off at the model's limit of tokens");
    if (ending_ == "content_filter") throw bad_argument("the provider's content filter stopped the answer");
    Json message{{"role", "assistant"}, {"content", content_}};
    // Some providers refuse the next request unless it has the reasoning, in the form in which they sent it.
    if (!reasoning_.empty()) message["reasoning_content"] = reasoning_;
    if (!reasoning_details_.empty()) message["reasoning_details"] = reasoning_details_;
    if (!thinking_.empty()) {
      message["content"] = Json::array({{{"type", "thinking"}, {"thinking", Json::array({text_part(thinking_)})}}});
      if (!content_.empty()) message["content"].push_back(text_part(content_));
    }
    for (const auto& [index, call] : calls_) {
      Json& made = message["tool_calls"].emplace_back();
      made = {{"id", call.id.empty() ? str_cat("call_", index) : call.id},
              {"type", "function"},
              {"function",
               {{"name", call.name}, {"arguments", parse_json(call.arguments).is_object() ? call.arguments : "{}"}}}};
      if (!call.extra.is_null()) made["extra_content"] = call.extra;
    }
    return message;
  }

 private:
  struct Call {
    std::string id;
    std::string name;
    std::string arguments;
    Json extra;
  };

  void take_line() {
    const std::string line = std::exchange(line_, {});
    if (line.starts_with("data:")) return take_event(std::string_view(line).substr(5));
    if (!has_choice_) other_lines_ += line;
  }

  void take_event(std::string_view text) {
    if (trim(text) == "[DONE]" && ending_.empty()) ending_ = "stop";
    const Json event = parse_json(text);
    if (!member(event, "error").is_null())
      throw bad_argument("the chat endpoint failed: " + quoted_error(provider_, text));
    const Json& choices = member(event, "choices");
    if (!choices.is_array() || choices.empty()) return;
    has_choice_ = true;
    if (choices[0].contains("message")) ending_ = "stop";
    if (const std::string reason = text_member(choices[0], "finish_reason"); !reason.empty()) ending_ = reason;
    const Json& delta = member(choices[0], choices[0].contains("delta") ? "delta" : "message");
    const std::string more = text_of(delta);
    content_ += more;
    if (!more.empty()) on_text_(more);
    reasoning_ += text_member(delta, "reasoning_content");
    for (const Json& part : member(delta, "content")) thinking_ += text_in(member(part, "thinking"));
    for (const Json& part : member(delta, "reasoning_details")) take_reasoning_part(part);
    for (const Json& part : member(delta, "tool_calls")) take_call_part(part);
  }

  /// A stream cuts a block of reasoning into pieces, and only the last has the signature.
  void take_reasoning_part(const Json& part) {
    if (!part.is_object()) return;
    const auto is_same = [&](const char* key) { return member(reasoning_details_.back(), key) == member(part, key); };
    if (reasoning_details_.empty() || part.contains("data") || !is_same("type") || !is_same("index"))
      return reasoning_details_.push_back(part);
    Json& block = reasoning_details_.back();
    for (const auto& item : part.items()) {
      const char* key = item.key().c_str();
      if (has_word("text summary", key)) {
        block[key] = text_member(block, key) + text_member(part, key);
      } else if (!item.value().is_null() && item.value() != Json("")) {
        block[key] = item.value();
      }
    }
  }

  void take_call_part(const Json& part) {
    const Json& function = member(part, "function");
    const std::string name = text_member(function, "name");
    // If the server sends no index, a part with a name starts a new call.
    const size_t last = calls_.empty() ? 0 : calls_.rbegin()->first + (name.empty() ? 0 : 1);
    const std::string id = text_member(part, "id");
    size_t index = member(part, "index").is_number_unsigned() ? member(part, "index").get<size_t>() : last;
    // Some servers number every call 0, and tell them apart by their ids.
    if (!name.empty() && !id.empty() && calls_.contains(index) && !calls_[index].id.empty() && calls_[index].id != id)
      renumbered_[index] = calls_.rbegin()->first + 1;
    if (renumbered_.contains(index)) index = renumbered_[index];
    Call& call = calls_[index];
    if (call.id.empty()) call.id = id;
    if (call.name != name) call.name += name;
    const Json& arguments = member(function, "arguments");
    call.arguments += arguments.is_object() ? to_text(arguments) : text_member(function, "arguments");
    if (part.contains("extra_content")) call.extra = member(part, "extra_content");
  }

  const Provider& provider_;
  const TextSink& on_text_;
  std::string line_;
  std::string other_lines_;
  bool has_choice_ = false;
  std::string ending_;  ///< The `finish_reason` that the server sent.
  std::string content_;
  std::string reasoning_;
  std::string thinking_;
  Json reasoning_details_ = Json::array();
  std::map<size_t, Call> calls_;
  std::map<size_t, size_t> renumbered_;
};

}  // namespace

std::string text_of(const Json& message) {
  return text_in(member(message, "content")) + text_member(message, "refusal");
}

Json complete(const Provider& provider, const Json& messages, const Json& tools, const TextSink& on_text,
              const std::stop_token& stop) {
  if (provider.lacks_key) throw bad_argument(str_cat("the model needs a key: set ", provider.key_variable));
  MessageReader reader(provider, on_text);
  Json body{{"model", provider.model}, {"messages", messages}, {"stream", true}, {"tools", tools}};
  const auto send = [&] {
    return send_http({.url = provider.base_url + "/chat/completions",
                      .bearer_key = provider.key,
                      .json = to_text(body),
                      .silence_limit = std::chrono::seconds(300),
                      .on_body = [&](const HttpResponse&, std::string_view piece) { reader.feed(piece); },
                      .stop = stop});
  };
  HttpResponse response;
  try {
    response = send();
    // Some of OpenAI's models take tools on this endpoint only without reasoning, and say so.
    if (response.status == 400 && contains(response.body, "reasoning_effort")) {
      body["reasoning_effort"] = "none";
      response = send();
    }
  } catch (const Unreachable& error) {
    throw bad_argument(
        str_cat("the chat endpoint at ", host_of(provider.base_url), " does not answer (", error.what(), ')'));
  }
  if (response.status == 401)
    throw bad_argument(str_cat("the chat endpoint answered 401; check ", provider.key_variable));
  if (!response.succeeded())
    throw bad_argument(
        str_cat("the chat endpoint answered ", response.status, ": ", quoted_error(provider, response.body)));
  return reader.finish();
}

}  // namespace silica::agent
