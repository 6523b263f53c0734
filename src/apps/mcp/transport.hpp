#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "platform/stream.hpp"

namespace silica::mcp {

constexpr size_t k_max_message_size = size_t{32} << 20;

/// Messages as lines over two streams. Nothing else in the server writes to the output.
class Transport {
 public:
  enum class Received { message, too_large, end };

  Transport(Stream input, Stream output) : input_(input), output_(output) {}

  /// Waits for the next line that is not blank.
  Received receive(std::string& message);
  /// Any thread may call this. A client that has gone is no error: the end of its input follows.
  void send(std::string message);

 private:
  Stream input_;
  Stream output_;
  std::string buffer_;
  size_t consumed_ = 0;
  std::mutex output_mutex_;
};

}  // namespace silica::mcp
