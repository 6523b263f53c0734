#include "apps/mcp/transport.hpp"

#include <tuple>

#include "platform/file.hpp"
#include "util/strings.hpp"

namespace silica::mcp {

Transport::Received Transport::receive(std::string& message) {
  message.clear();
  bool too_large = false;
  while (true) {
    if (consumed_ == buffer_.size()) {
      buffer_ = input_.read_some();
      consumed_ = 0;
    }
    const bool at_end = buffer_.empty();
    const size_t newline = buffer_.find('\n', consumed_);
    const size_t end = std::min(newline, buffer_.size());
    too_large |= message.size() + end - consumed_ > k_max_message_size;
    if (!too_large) message.append(buffer_, consumed_, end - consumed_);
    consumed_ = std::min(end + 1, buffer_.size());
    if (newline == std::string::npos && !at_end) continue;

    if (too_large) return Received::too_large;
    if (!trim(message).empty()) return Received::message;
    if (at_end) return Received::end;
    message.clear();
  }
}

void Transport::send(std::string message) {
  message += '\n';
  const std::scoped_lock lock(output_mutex_);
  std::ignore = output_.write(message);
}

}  // namespace silica::mcp
