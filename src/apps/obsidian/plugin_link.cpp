#include "apps/obsidian/plugin_link.hpp"

#include <algorithm>
#include "util/hash.hpp"

namespace silica::obsidian {
namespace {

constexpr std::chrono::seconds k_timeout{10};

/// Compares digests in constant time, so that timing reveals nothing about the token.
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
  for (const Deadline deadline = deadline_in(k_timeout); const auto text = socket_.receive(deadline);) {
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
    pending_.extract(id.get<int64_t>()).mapped()->answer = {
        type == "rpc_result" ? notes::RelayOutcome::Kind::written : notes::RelayOutcome::Kind::refused,
        text_member(frame, "error")};
    answered_.notify_all();
  }
  const std::scoped_lock lock(mutex_);
  has_ended_ = true;
  answered_.notify_all();
  return std::nullopt;
}

notes::RelayOutcome PluginLink::write(const notes::RelayedWrite& write) {
  std::unique_lock lock(mutex_);
  if (has_ended_) return {};
  const auto is_free = [&] {
    return has_ended_ ||
           std::ranges::none_of(pending_, [&](const auto& other) { return other.second->path == write.path; });
  };
  if (!is_free())
    return {answered_.wait_for(lock, k_timeout, is_free) ? notes::RelayOutcome::Kind::overtaken
                                                         : notes::RelayOutcome::Kind::stalled};
  const int64_t id = next_id_++;
  const auto pending = pending_[id] = std::make_shared<Pending>(Pending{write.path});
  lock.unlock();
  send({{"type", "rpc"},
        {"id", id},
        {"method", write.creates ? "create" : "overwrite"},
        {"params", {{"path", write.path}, {"content", write.content}}}});
  lock.lock();
  answered_.wait_for(lock, k_timeout, [&] { return pending->answer || has_ended_; });
  return pending->answer.value_or(
      notes::RelayOutcome{has_ended_ ? notes::RelayOutcome::Kind::dropped : notes::RelayOutcome::Kind::stalled});
}

}  // namespace silica::obsidian
