#include "apps/agent/provider.hpp"

#include <array>

#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::agent {
namespace {

struct Preset {
  std::string_view name;
  std::string_view base_url;
  std::string_view key_variable;  ///< Empty for a local server, which is sent its own name as a dummy key.
};

constexpr std::array k_presets{
    Preset{"lmstudio", "http://localhost:1234/v1", ""},
    Preset{"ollama", "http://localhost:11434/v1", ""},
    Preset{"openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"},
    Preset{"openai", "https://api.openai.com/v1", "OPENAI_API_KEY"},
    Preset{"deepseek", "https://api.deepseek.com", "DEEPSEEK_API_KEY"},
    Preset{"groq", "https://api.groq.com/openai/v1", "GROQ_API_KEY"},
    Preset{"mistral", "https://api.mistral.ai/v1", "MISTRAL_API_KEY"},
    Preset{"xai", "https://api.x.ai/v1", "XAI_API_KEY"},
    Preset{"gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"},
};

}  // namespace

std::optional<Provider> chosen_provider(const workspace::Settings& settings) {
  const std::string named(trim(settings.get("SILICA_MODEL")));
  if (named.empty()) return std::nullopt;
  Provider provider{std::string(k_presets.front().base_url), named, "lm-studio", "SILICA_PROVIDER_API_KEY"};
  for (const Preset& preset : k_presets) {
    if (!named.starts_with(str_cat(preset.name, '/'))) continue;
    provider.base_url = preset.base_url;
    provider.model = named.substr(preset.name.size() + 1);
    if (!preset.key_variable.empty()) provider.key_variable = preset.key_variable;
    provider.key = preset.key_variable.empty() ? std::string(preset.name) : settings.get(provider.key_variable);
  }
  if (const std::string own = settings.get("SILICA_PROVIDER_API_KEY"); !own.empty()) {
    provider.key = own;
    provider.key_variable = "SILICA_PROVIDER_API_KEY";
  }
  provider.lacks_key = provider.key.empty() && settings.get("SILICA_PROVIDER_BASE_URL").empty();
  provider.base_url = without_final_slashes(settings.get("SILICA_PROVIDER_BASE_URL", provider.base_url));
  return provider;
}

}  // namespace silica::agent
