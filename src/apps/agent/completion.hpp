#pragma once

#include <functional>
#include <stop_token>

#include "apps/agent/provider.hpp"
#include "util/json.hpp"

namespace silica::agent {

using TextSink = std::function<void(std::string_view)>;

/// Returns what a message says, without its reasoning.
std::string text_of(const Json& message);

/// Calls the model once and streams its text to `on_text`. Returns the assistant message, in which every tool call has
/// an id, a name and arguments. Throws Error or Stopped.
Json complete(const Provider& provider, const Json& messages, const Json& tools, const TextSink& on_text,
              const std::stop_token& stop);

}  // namespace silica::agent
