#include "vectors/choice.hpp"

#include "platform/file.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "vectors/hub.hpp"

namespace silica::vectors {
namespace {

std::string remembered_path(const workspace::Workspace& workspace) {
  return join_path(workspace.state_folder, "embedding.json");
}

std::string checksum_of(const Json& stored) {
  return hex(hash_bytes(to_text(stored)));
}

std::string with_absolute_folder(std::string_view scheme, std::string_view model) {
  const std::string_view source = model.substr(scheme.size());
  const std::string path = workspace::absolute_user_path(source);
  // A folder in the checkout that is named like the default model must not replace that model.
  const bool is_path = is_absolute(source) || source.starts_with('.') || source.starts_with('~') ||
                       (!source.empty() && model != k_default_static_model && is_folder(path));
  return is_path ? str_cat(scheme, real_path(path).value_or(path)) : std::string(model);
}

}  // namespace

std::optional<ModelChoice> remembered_choice(const workspace::Workspace& workspace) {
  Json stored = parse_json(read_small_file(remembered_path(workspace)).value_or(""));
  const std::string checksum = text_member(stored, "checksum");
  if (!stored.is_object() || stored.erase("checksum") == 0 || checksum != checksum_of(stored)) return std::nullopt;
  ModelChoice choice{text_member(stored, "model"),      text_member(stored, "base_url"),
                     text_member(stored, "doc_prefix"), text_member(stored, "query_prefix"),
                     text_member(stored, "hub_cache"),  text_member(stored, "onnx_runtime")};
  return choice.model.empty() ? std::nullopt : std::optional(std::move(choice));
}

bool is_choice_damaged(const workspace::Workspace& workspace) {
  return exists(remembered_path(workspace)) && !remembered_choice(workspace);
}

std::optional<ModelChoice> choose_model(const workspace::Workspace& workspace, bool hybrid) {
  const workspace::Settings& settings = workspace.settings;
  const std::string runtime = settings.get("SILICA_ONNXRUNTIME");
  ModelChoice named{settings.get("SILICA_EMBEDDING_MODEL", "text-embedding-qwen3-embedding-4b"),
                    "",
                    settings.get("SILICA_EMBEDDING_DOC_PREFIX"),
                    settings.get("SILICA_EMBEDDING_QUERY_PREFIX"),
                    hub_cache_folder(settings),
                    runtime.empty() ? "" : workspace::absolute_user_path(runtime)};
  if (named.model == "off") return std::nullopt;
  for (const std::string_view scheme : {k_static_scheme, k_onnx_scheme}) {
    if (!named.model.starts_with(scheme)) continue;
    named.model = with_absolute_folder(scheme, named.model);
    return named;
  }
  named.base_url = without_final_slashes(trim(settings.get("SILICA_EMBEDDING_BASE_URL")));
  // A hybrid server embeds automatically, so it uses an endpoint only after it has been chosen for this root.
  if (!named.base_url.empty() && !hybrid) return named;
  auto last = remembered_choice(workspace);
  // If the settings name another model or host, their text and key must not go to the remembered endpoint.
  const auto agrees = [&](const ModelChoice& old) {
    return settings.get("SILICA_EMBEDDING_MODEL", old.model) == old.model &&
           (named.base_url.empty() || named.base_url == old.base_url);
  };
  if (last && (last->base_url.empty() || agrees(*last))) {
    if (!runtime.empty()) last->onnx_runtime = named.onnx_runtime;
    return last;
  }
  if (!hybrid || is_choice_damaged(workspace)) return std::nullopt;
  return ModelChoice{.model = std::string(k_default_static_model), .hub_cache = named.hub_cache};
}

void remember_choice(const workspace::Workspace& workspace, Storage& storage, const ModelChoice& choice) {
  Json stored{{"model", choice.model},
              {"base_url", choice.base_url},
              {"doc_prefix", choice.document_prefix},
              {"query_prefix", choice.query_prefix},
              {"hub_cache", choice.hub_cache},
              {"onnx_runtime", choice.onnx_runtime}};
  stored["checksum"] = checksum_of(Json(stored));
  write_file(storage, remembered_path(workspace), to_text(stored) + '\n', AtomicFile::Commit::durable);
}

}  // namespace silica::vectors
