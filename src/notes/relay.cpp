#include "notes/relay.hpp"

#include "analysis/unicode.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::notes {
namespace {

/// This is much longer than the bridge's own timeout for the plugin.
constexpr std::chrono::seconds k_timeout{30};

std::string socket_name(std::string_view root) {
  return "bridge-1:" + std::string(root);
}

RelayOutcome exchange(const Socket& bridge, const RelayedWrite& write) {
  bridge.send(to_text({{"path", write.path}, {"content", write.content}, {"creates", write.creates}}) + '\n');
  const Json answer = parse_json(bridge.receive_line(deadline_in(k_timeout)).value_or(""));
  const Json& kind = member(answer, "kind");
  return {kind.is_number_unsigned() ? kind.get<RelayOutcome::Kind>() : RelayOutcome::Kind::dropped,
          text_member(answer, "reason")};
}

}  // namespace

RelayOutcome relay_write(const std::string& file, const std::string& content, bool creates) {
  // Obsidian's vault API accepts only text.
  if (!is_valid_utf8(content)) return {};
  for (const std::string& folder : AbsolutePath(file).parent().ancestors()) {
    const auto bridge = Socket::connect_to_user(sha256(socket_name(folder)));
    if (!bridge) continue;
    const std::string path(relative_to(file, folder));
    // Obsidian would respell such a path, and so write another file.
    if (analysis::composed(path) != path || contains(path, "\u00A0") || contains(path, "\u202F")) return {};
    RelayOutcome outcome = exchange(*bridge, {path, content, creates});
    if (outcome.kind != RelayOutcome::Kind::no_plugin) return outcome;
  }
  return {};
}

Socket listen_for_writes(const std::string& root) {
  return Socket::listen_for_user(sha256(socket_name(root)));
}

std::optional<RelayedWrite> receive_write(const Socket& writer) {
  const Json request = parse_json(writer.receive_line(deadline_in(k_timeout)).value_or(""));
  if (!request.is_object()) return std::nullopt;
  return RelayedWrite{text_member(request, "path"), text_member(request, "content"),
                      member(request, "creates") == true};
}

void send_outcome(const Socket& writer, const RelayOutcome& outcome) {
  writer.send(to_text({{"kind", outcome.kind}, {"reason", outcome.reason}}) + '\n');
}

}  // namespace silica::notes
