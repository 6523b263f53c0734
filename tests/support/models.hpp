// Tiny embedding models. Each has a dimension for each of a few subjects, and knows some words of each.
#pragma once

#include <vector>

#include "support/sandbox.hpp"

namespace silica::test {

/// How often the text has words of each subject.
std::vector<float> subject_counts(const std::string& text);

Json tiny_tokenizer();
/// `type` is F32, F16 or I8. With `shares_rows`, it has a row for each subject, with `mapping` and `weights`.
std::string tiny_safetensors(const std::string& type = "F32", bool shares_rows = false);
std::string tiny_onnx_model();

/// Writes a model2vec model outside the root, and returns the variables that choose it.
RunOptions with_static_model(const Sandbox& box, const std::string& safetensors = tiny_safetensors());

/// What an OpenAI-compatible server would answer to this request, with the rows in reverse order.
std::string embeddings_response(const std::string& request);

/// Three notes on a subject each, and a question for the first that shares no word with it.
void write_subjects(const Sandbox& box);
inline constexpr const char* car_question = "automobile motor";

}  // namespace silica::test
