#pragma once

#include <functional>
#include <stop_token>

#include "apps/agent/provider.hpp"
#include "util/json.hpp"

namespace silica::agent {

using TextSink = std::function<void(std::string_view)>;

/// One call of the model, whose text goes to `on_text` as it comes. Returns its message, in which every tool call has
/// an id, a name and arguments. Throws Error or Stopped.
Json complete(const Provider& provider, const Json& messages, const Json& tools, const TextSink& on_text,
              const std::stop_token& stop);

}  // namespace silica::agent
