#pragma once

#include <optional>
#include <string>

#include "workspace/settings.hpp"

namespace silica::agent {

/// An OpenAI-compatible chat endpoint, and the model to ask there.
struct Provider {
  std::string base_url;
  std::string model;
  std::string key;
  std::string key_variable;  ///< Where a key belongs.

  bool lacks_key = false;  ///< It is a hosted service, and has none.
};

/// From `SILICA_MODEL`; nothing if that is unset.
std::optional<Provider> chosen_provider(const workspace::Settings& settings);

constexpr std::string_view k_no_model_hint =
    "set SILICA_MODEL to <provider>/<model>, such as ollama/qwen3 or openai/gpt-5-mini";

}  // namespace silica::agent
