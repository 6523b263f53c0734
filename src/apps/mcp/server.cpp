#include "apps/mcp/server.hpp"

#include <map>

#include "apps/mcp/client_roots.hpp"
#include "apps/mcp/served_root.hpp"
#include "apps/mcp/tool_calls.hpp"
#include "apps/mcp/transport.hpp"
#include "apps/mcp/work_queue.hpp"
#include "platform/environment.hpp"
#include "platform/stream.hpp"
#include "util/version.hpp"

namespace silica::mcp {
namespace {

struct Request {
  Json id;
  std::string method;
  Json params;
  std::string_view revision;  ///< This one was negotiated; a modern request carries its own.
  std::stop_token stop;       ///< The client's cancellation comes through it.
};

Json server_info() {
  return {{"name", "silica-core"}, {"version", program_version()}};
}

Json error_response(const Json& id, const RpcError& error, std::string_view revision) {
  Json response{{"jsonrpc", "2.0"}, {"error", {{"code", error.code}, {"message", error.message}}}};
  if (!error.data.is_null()) response["error"]["data"] = error.data;
  if (!id.is_null() || revision < k_with_optional_id) response["id"] = id;
  return response;
}

/// Throws RpcError if the request claims the modern era and does not keep its rules.
bool is_modern(const Request& request) {
  const Json& meta = member(request.params, "_meta");
  const Json& version = member(meta, k_version_key);
  const Json& capabilities = member(meta, k_capabilities_key);
  if (request.method == "initialize") return false;
  if (version.is_null() && capabilities.is_null() && request.method != "server/discover") return false;
  if (version.is_string() && !contains(k_revisions, version.get_ref<const std::string&>())) {
    throw RpcError{
        k_unsupported_version, "unsupported protocol version", {{"supported", k_revisions}, {"requested", version}}};
  }
  if (!version.is_string() || !capabilities.is_object()) {
    throw RpcError{k_invalid_params, str_cat("_meta needs ", k_version_key, " and ", k_capabilities_key)};
  }
  return true;
}

/// A note has several spellings, and all of them end in its name.
WorkQueue::Access access_of(const Request& request) {
  const tools::Tool* tool = tools::find_tool(text_member(request.params, "name"));
  const auto arguments = request.params.find("arguments");
  const std::string path = arguments != request.params.end() ? text_member(*arguments, "path") : "";
  const std::string name = ascii_lower(file_name(path));
  return {tool != nullptr && tool->use == tools::Tool::Use::writes,
          name.ends_with(".md") ? name.substr(0, name.size() - 3) : name};
}

class Server {
 public:
  explicit Server(const ServerOptions& options)
      : root_(options.named_root, options.hybrid, options.no_init),
        extended_(options.extended),
        output_{options.as_text ? std::optional(tools::TextStyle{.over_mcp = true}) : std::nullopt} {}

  void run() {
    std::string text;
    for (auto got = transport_.receive(text); got != Transport::Received::end; got = transport_.receive(text)) {
      if (got == Transport::Received::too_large) {
        send(error_response({}, {k_invalid_request, "the message is over the limit of 32 MiB"}, revision_));
      } else {
        receive(tools::parse_with_arguments(text));
      }
    }
    queue_.drain(std::chrono::seconds(3));
  }

 private:
  void send(const Json& message) { transport_.send(to_text(message)); }

  void receive(Json message) {
    if (message.is_discarded())
      return send(error_response({}, {k_parse_error, "the line is not valid JSON"}, revision_));
    if (message.is_array()) return receive_batch(message);
    Json rejection;
    auto request = take_request(message, rejection);
    if (!rejection.is_null()) send(rejection);
    if (!request) return;
    if (request->method != "tools/call") {
      if (const Json response = respond(*request); !response.is_null()) send(response);
      return;
    }
    const std::scoped_lock lock(mutex_);
    request->stop = wanted_.emplace(request->id.dump(), std::stop_source())->second.get_token();
    WorkQueue::Access access = access_of(*request);
    queue_.add(std::move(access), [this, call = *std::move(request)] {
      const Json response = is_wanted(call.id, false) ? respond(call) : Json();
      if (is_wanted(call.id, true)) send(response);
    });
  }

  void receive_batch(Json& batch) {
    if (batch.empty() || revision_ >= k_with_titles) {
      return send(error_response(
          {}, {k_invalid_request, "a batch must not be empty, and needs revision 2025-03-26 or older"}, revision_));
    }
    Json responses = Json::array();
    std::vector<Request> requests;
    for (Json& message : batch) {
      Json rejection;
      auto request = take_request(message, rejection);
      if (request && request->method == "initialize") {
        rejection = error_response(request->id, {k_invalid_request, "initialize cannot be batched"}, revision_);
      } else if (request) {
        requests.push_back(*std::move(request));
      }
      if (!rejection.is_null()) responses.push_back(std::move(rejection));
    }
    const bool writes = std::ranges::any_of(requests, [](const Request& request) { return access_of(request).writes; });
    queue_.add({writes}, [this, requests = std::move(requests), responses = std::move(responses)]() mutable {
      for (const Request& request : requests) {
        if (Json response = respond(request); !response.is_null()) responses.push_back(std::move(response));
      }
      if (!responses.empty()) send(responses);
    });
  }

  /// Deals with a notification or a response at once. A message that is not a request either gets a `rejection`.
  std::optional<Request> take_request(Json& message, Json& rejection) {
    const Json& id = member(message, "id");
    const Json& method = member(message, "method");
    const bool has_usable_id = id.is_string() || id.is_number_integer();
    if (method.is_null() && (message.contains("result") || message.contains("error"))) {
      if (client_roots_.take_response(message)) start_indexing();
    } else if (!method.is_string() || member(message, "jsonrpc") != "2.0" ||
               (message.contains("id") && !has_usable_id)) {
      rejection =
          error_response(has_usable_id ? id : Json(), {k_invalid_request, "not a JSON-RPC 2.0 request"}, revision_);
    } else if (!has_usable_id) {
      take_notification(method.get<std::string>(), member(message, "params"));
    } else {
      if (member(member(message, "params"), "_meta").contains(k_version_key) && !initialized_) revision_ = k_modern;
      return Request{id, method.get<std::string>(), std::move(message["params"]), revision_};
    }
    return std::nullopt;
  }

  void take_notification(const std::string& method, const Json& params) {
    if (method == "notifications/cancelled") {
      const std::scoped_lock lock(mutex_);
      const auto [first, last] = wanted_.equal_range(member(params, "requestId").dump());
      for (auto call = first; call != last; ++call) call->second.request_stop();
      wanted_.erase(first, last);
    } else if (method == "notifications/initialized" || method == "notifications/roots/list_changed") {
      if (client_has_roots_ && (client_roots_.was_asked() || root_.needs_client_roots())) send(client_roots_.ask());
    }
  }

  bool is_wanted(const Json& id, bool finish) {
    const std::scoped_lock lock(mutex_);
    const auto found = wanted_.find(id.dump());
    if (found == wanted_.end()) return false;
    if (finish) wanted_.erase(found);
    return true;
  }

  /// Returns null if the request stays open.
  Json respond(const Request& request) {
    try {
      if (!request.params.is_null() && !request.params.is_object())
        throw RpcError{k_invalid_params, "params must be an object"};
      Json result = is_modern(request) ? modern_result(request) : legacy_result(request);
      if (result.is_null()) return {};
      return {{"jsonrpc", "2.0"}, {"id", request.id}, {"result", std::move(result)}};
    } catch (const RpcError& error) {
      return error_response(request.id, error, request.revision);
    } catch (const std::exception& error) {
      return error_response(request.id, {k_internal_error, error.what()}, request.revision);
    }
  }

  Json legacy_result(const Request& request) {
    if (request.method == "initialize") return initialize(request.params);
    if (request.method == "ping") return Json::object();
    if (request.method == "tools/list") return tool_list(request.params, request.revision);
    if (request.method == "tools/call") return call_tool(request, client_roots_.get());
    throw RpcError{k_method_not_found, "unknown method: " + request.method.substr(0, 200)};
  }

  Json modern_result(const Request& request) {
    Json result;
    if (request.method == "server/discover") {
      result = introduction();
      result["supportedVersions"] = k_revisions;
    } else if (request.method == "tools/list") {
      result = tool_list(request.params, k_modern);
    } else if (request.method == "tools/call") {
      result = modern_call(request);
    } else if (request.method == "subscriptions/listen") {
      const Json params{{"_meta", {{k_subscription_key, request.id}}}, {"notifications", Json::object()}};
      send({{"jsonrpc", "2.0"}, {"method", "notifications/subscriptions/acknowledged"}, {"params", params}});
      return {};
    } else {
      throw RpcError{k_method_not_found, "unknown method: " + request.method.substr(0, 200)};
    }
    if (request.method != "tools/call") result.update({{"ttlMs", 0}, {"cacheScope", "private"}});
    result.emplace("resultType", "complete");
    result["_meta"][k_server_info_key] = server_info();
    return result;
  }

  /// A modern server sends no requests: it asks for the roots in a result, and the client calls again with them.
  Json modern_call(const Request& request) {
    const Json& params = request.params;
    const Json& answer = member(member(params, "inputResponses"), "roots");
    const bool has_roots = member(member(params, "_meta"), k_capabilities_key).contains("roots");
    if (has_roots && !params.contains("inputResponses") && root_.needs_client_roots()) {
      return {{"resultType", "input_required"}, {"inputRequests", {{"roots", {{"method", "roots/list"}}}}}};
    }
    return call_tool(request, root_uris(answer));
  }

  Json introduction() const {
    // The plugin gives the guidance by itself.
    std::string instructions(environment_variable("SILICA_GUIDANCE") == "0" ? "" : tools::agent_guidance());
    if (!root_.needs_client_roots())
      instructions += str_cat(instructions.empty() ? "" : "\n\n", "Root: ", root_.find().path);
    return {{"capabilities", {{"tools", Json::object()}}}, {"instructions", instructions}};
  }

  Json initialize(const Json& params) {
    const Json& asked = member(params, "protocolVersion");
    const auto* known = std::ranges::find(k_revisions, asked.is_string() ? asked.get<std::string>() : "");
    revision_ = known == k_revisions.end() || *known == k_modern ? k_newest_legacy : *known;
    initialized_ = true;
    client_has_roots_ = member(params, "capabilities").contains("roots");
    start_indexing();
    Json result = introduction();
    result.update({{"protocolVersion", revision_}, {"serverInfo", server_info()}});
    return result;
  }

  Json tool_list(const Json& params, std::string_view revision) {
    if (!member(params, "cursor").is_null())
      throw RpcError{k_invalid_params, "the list has one page, so no cursor is valid"};
    start_indexing();
    return {{"tools", list_tools(revision, extended_)}};
  }

  Json call_tool(const Request& request, const std::vector<std::string>& client_roots) {
    const Json& params = request.params;
    const Json& name = member(params, "name");
    const Json& arguments = member(params, "arguments");
    const tools::Tool* tool = name.is_string() ? tools::find_tool(name.get<std::string>()) : nullptr;
    if (tool == nullptr || !is_served(*tool, extended_))
      throw RpcError{k_invalid_params, "unknown tool; tools/list names them"};
    if (!arguments.is_null() && !arguments.is_object()) throw RpcError{k_invalid_params, "arguments must be an object"};
    const workspace::Root root = root_.find(client_roots);
    try {
      const auto vault = root_.open(root);
      return tool_result(tools::answer(*tool, tools::prepare_call(*tool, arguments), *vault, {request.stop}, output_));
    } catch (const std::exception& error) {
      return tool_result(tools::show_error(error, output_, root.path), true);
    }
  }

  /// Indexing does not begin at start-up, because a modern client first probes a process that it then throws away.
  void start_indexing() {
    queue_.add({}, [this] {
      try {
        root_.open(root_.find(client_roots_.get()));
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first call reports it
      }
    });
  }

  Transport transport_{standard_input(), standard_output()};
  ServedRoot root_;
  bool extended_;
  tools::Output output_;
  ClientRoots client_roots_;

  // Only the reading thread uses these.
  std::string_view revision_ = k_with_titles;
  bool initialized_ = false;
  bool client_has_roots_ = false;

  std::mutex mutex_;
  std::multimap<std::string, std::stop_source>
      wanted_;  ///< These are the calls, by id, that are neither answered nor cancelled.
  WorkQueue queue_;
};

}  // namespace

void serve(const ServerOptions& options) {
  Server server(options);
  server.run();
  std::_Exit(0);
}

}  // namespace silica::mcp
