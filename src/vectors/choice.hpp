#pragma once

#include <optional>
#include <string>

#include "util/storage.hpp"
#include "workspace/workspace.hpp"

namespace silica::vectors {

constexpr std::string_view k_static_scheme = "model2vec/";
constexpr std::string_view k_onnx_scheme = "onnx/";
constexpr std::string_view k_default_static_model = "model2vec/minishlab/potion-retrieval-32M";

/// The embedding model chosen for a root. It never contains an API key.
struct ModelChoice {
  std::string model;     ///< If this names a folder, the path is absolute.
  std::string base_url;  ///< Empty for a model that runs in this process.
  std::string document_prefix;
  std::string query_prefix;
  std::string hub_cache;
  std::string onnx_runtime;  ///< The path of ONNX Runtime. Empty means the system's.

  bool operator==(const ModelChoice&) const = default;
};

/// Returns the model that the settings name, or else the root's remembered one, or else, if `hybrid` is set, the
/// default static model.
std::optional<ModelChoice> choose_model(const workspace::Workspace& workspace, bool hybrid);

/// Stores the choice with the root's state, because clients often start the server without the shell's variables.
void remember_choice(const workspace::Workspace& workspace, Storage& storage, const ModelChoice& choice);
std::optional<ModelChoice> remembered_choice(const workspace::Workspace& workspace);

/// Whether the stored choice is corrupt. The model is recorded nowhere else, so the user must choose it again.
bool is_choice_damaged(const workspace::Workspace& workspace);
constexpr const char* k_damaged_choice = "the record of this root's model is damaged";
constexpr const char* k_choose_again = "set SILICA_EMBEDDING_MODEL and run `silica-core index --embed`";

}  // namespace silica::vectors
