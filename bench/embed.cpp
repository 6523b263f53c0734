// Usage: embed MODEL < TEXTS
// Reads a JSON list of texts, and prints their vectors as JSON, for bench/onnx_reference.py.

#include <iostream>

#include "util/json.hpp"
#include "vectors/embedders.hpp"

int main(int argc, char** argv) try {
  using namespace silica;
  if (argc != 2) return 2;
  const auto texts = Json::parse(std::cin).get<std::vector<std::string>>();
  const workspace::Settings settings;
  const vectors::ModelChoice choice{.model = argv[1], .onnx_runtime = settings.get("SILICA_ONNXRUNTIME")};
  std::cout << Json(vectors::load_embedder(settings, choice, nullptr, vectors::Lifetime::one_call)->embed(texts, {}));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
