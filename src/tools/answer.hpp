#pragma once

#include "tools/table.hpp"
#include "tools/text_reply.hpp"

namespace silica::tools {

/// The form in which a front end shows replies.
struct Output {
  std::optional<TextStyle> text;  ///< Without it, replies are JSON.
  JsonStyle json = JsonStyle::compact;
};

struct Answer {
  Reply reply;
  std::string shown;
};

/// Runs the call and renders its reply. Unless the caller raised the tool's size argument, the result is at most 40,000
/// characters: a longer one is asked for again in a smaller size, so that it says where it was cut.
Answer answer(const Tool& tool, const Call& call, Vault& vault, Caller caller, const Output& output);

/// Renders an error in at most 8,000 characters. An exception that is no Error is an `io_error`.
std::string show_error(const std::exception& error, const Output& output, const std::string& root = {});

}  // namespace silica::tools
