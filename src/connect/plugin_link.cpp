#include "connect/plugin_link.hpp"

#include "base/hash.hpp"

namespace silica::bridge {
namespace {

constexpr std::chrono::seconds k_patience{10};

/// Digests are compared, so the time taken tells nothing of the token.
bool is_same_secret(std::string_view a, std::string_view b) {
  const std::string first = sha256(a);
  const std::string second = sha256(b);
  int difference = 0;
  for (size_t i = 0; i < first.size(); ++i) difference |= first[i] ^ second[i];
  return difference == 0;
}

std::string_view fault_of(const Json& hello, const std::string& origin, const std::string& token) {
  if (!origin.empty() && origin != "app://obsidian.md") return "origin not allowed";
  if (member(hello, "type") != "hello") return "expected hello";
  if (!is_same_secret(text_member(hello, "token"), token)) return "bad token";
  return member(hello, "protocolVersion") != k_protocol_version ? "unsupported protocol version" : "";
}

}  // namespace

bool PluginLink::authenticate(const std::string& token) {
  for (const Deadline deadline = deadline_in(k_patience); const auto text = socket_.receive(deadline);) {
    const Json hello = parse_json(*text);
    if (hello.is_discarded()) continue;
    const std::string_view fault = fault_of(hello, socket_.origin(), token);
    if (!fault.empty()) say_goodbye(fault);
    return fault.empty();
  }
  socket_.close();
  return false;
}

void PluginLink::say_goodbye(std::string_view reason) {
  send({{"type", "bye"}, {"reason", reason}});
  socket_.close();
}

std::optional<Json> PluginLink::receive() {
  while (const auto text = socket_.receive()) {
    Json frame = parse_json(*text);
    const std::string type = text_member(frame, "type");
    if (type != "rpc_result" && type != "rpc_error") return frame;
    const Json& id = member(frame, "id");
    const std::scoped_lock lock(mutex_);
    if (!id.is_number_integer() || !pending_.contains(id)) continue;
    pending_[id] = {type == "rpc_result" ? RelayOutcome::Kind::written : RelayOutcome::Kind::refused,
                    text_member(frame, "error")};
    answered_.notify_all();
  }
  const std::scoped_lock lock(mutex_);
  has_ended_ = true;
  answered_.notify_all();
  return std::nullopt;
}

RelayOutcome PluginLink::write(const RelayedWrite& write) {
  std::unique_lock lock(mutex_);
  if (has_ended_) return {};
  const int64_t id = next_id_++;
  std::optional<RelayOutcome>& answer = pending_[id];
  lock.unlock();
  send({{"type", "rpc"},
        {"id", id},
        {"method", write.creates ? "create" : "overwrite"},
        {"params", {{"path", write.path}, {"content", write.content}}}});
  lock.lock();
  const bool is_silent = !answered_.wait_for(lock, k_patience, [&] { return answer || has_ended_; });
  RelayOutcome outcome = answer.value_or(RelayOutcome{RelayOutcome::Kind::unknown});
  pending_.erase(id);
  lock.unlock();
  // The writer now turns to the disk. A plugin that is stuck must not get further writes to apply late.
  if (is_silent) say_goodbye("no answer in time");
  return outcome;
}

}  // namespace silica::bridge
