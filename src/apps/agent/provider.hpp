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
  std::string key_variable;  ///< The environment variable that should hold the key.

  bool lacks_key = false;  ///< True if the service is hosted and no key is set.
};

/// Returns the provider that `SILICA_MODEL` names, or nothing if it is unset.
std::optional<Provider> chosen_provider(const workspace::Settings& settings);

constexpr std::string_view k_no_model_hint =
    "set SILICA_MODEL to <provider>/<model>, such as ollama/qwen3 or openai/gpt-5-mini";

}  // namespace silica::agent
