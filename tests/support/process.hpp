// A child process, started without a shell. Every wait throws once the hang guard runs out.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "support/descriptor.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace silica::test {

using Variables = std::map<std::string, std::string>;
using ResourceLimits = std::map<int, unsigned long>;  ///< By RLIMIT_ constant.

struct Launch {
  std::filesystem::path program;
  Strings arguments;
  Variables variables;  ///< The whole environment.
  std::filesystem::path folder;
  ResourceLimits limits;
  std::optional<uid_t> user;
};

struct Result {
  int code = 0;  ///< The exit code, or minus the signal that ended it.
  std::string out;
  std::string err;
  long peak_kib = 0;

  Json json() const { return parse_json(out); }
};

/// The two ends of one of the child's output streams.
struct Channel {
  Descriptor reader;
  Descriptor writer;
};

Channel make_pipe();

class Process {
 public:
  explicit Process(const Launch& launch, Channel out = make_pipe(), Channel err = make_pipe());
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Collects output meanwhile, so a child that answers as it reads cannot block us.
  void write(std::string_view bytes);

  /// Takes the next line off stdout. Throws if the stream ends first.
  std::string read_line();

  void close_output() { out_.close(); }
  void send_signal(int number);
  bool running();

  /// Closes stdin and waits for the end. Lines taken by read_line are not in the result.
  Result finish();

 private:
  void pump_until(const std::function<bool()>& done);

  pid_t pid_ = -1;  // -1 once reaped
  Descriptor in_;
  Descriptor out_;
  Descriptor err_;
  std::string_view unsent_;
  Result result_;
};

}  // namespace silica::test
