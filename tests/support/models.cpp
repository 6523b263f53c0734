#include "support/models.hpp"

#include <array>

#include "support/http_stub.hpp"

namespace silica::test {
namespace {

// Not a multiple of any register's width, so that the loops' tails run too.
constexpr std::size_t dimensions = 43;
constexpr std::array<std::string_view, 4> subjects{"car automobile engine motor", "doctor physician illness disease",
                                                   "bread loaf oven bakery", "ocean sea ship boat"};

struct Token {
  std::string text;
  std::size_t subject;  ///< Past the last for a token without meaning.
};

std::vector<Token> tokens() {
  std::vector<Token> all;
  for (const std::string& special : split("[UNK] [CLS] [SEP] ##s", ' ')) all.push_back({special, subjects.size()});
  for (std::size_t subject = 0; subject < subjects.size(); ++subject) {
    for (const std::string& word : split(subjects[subject], ' ')) all.push_back({word, subject});
  }
  return all;
}

std::size_t dimension_of(std::size_t subject) {
  return dimensions - 1 - 13 * subject;
}

template <class T>
std::string raw(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string row_of(std::size_t subject, const std::string& type) {
  const std::string one = type == "F32" ? raw(1.0F) : type == "F16" ? raw<uint16_t>(0x3C00) : raw<int8_t>(100);
  std::string row(dimensions * one.size(), '\0');
  return subject < subjects.size() ? row.replace(dimension_of(subject) * one.size(), one.size(), one) : row;
}

// Protocol buffers, as far as an ONNX file needs them.
std::string varint(std::size_t value) {
  return value < 0x80 ? std::string(1, static_cast<char>(value)) : static_cast<char>(value | 0x80) + varint(value >> 7);
}
std::string number(std::size_t tag, std::size_t value) {
  return varint(tag << 3) + varint(value);
}
std::string field(std::size_t tag, const std::string& bytes) {
  return varint(tag << 3 | 2) + varint(bytes.size()) + bytes;
}

}  // namespace

std::vector<float> subject_counts(const std::string& text) {
  std::vector<float> counts(dimensions);
  for (const Token& token : tokens()) {
    if (token.subject < subjects.size() && contains(text, token.text)) ++counts[dimension_of(token.subject)];
  }
  return counts;
}

Json tiny_tokenizer() {
  Json vocabulary;
  std::size_t id = 0;
  for (const Token& token : tokens()) vocabulary[token.text] = id++;
  return {{"normalizer", {{"type", "BertNormalizer"}, {"lowercase", true}}},
          {"pre_tokenizer", {{"type", "BertPreTokenizer"}}},
          {"added_tokens", Json::array({{{"id", 2}, {"content", "[SEP]"}}})},
          {"model", {{"type", "WordPiece"}, {"unk_token", "[UNK]"}, {"vocab", vocabulary}}}};
}

std::string tiny_safetensors(const std::string& type, bool shares_rows) {
  Json header;
  std::string data;
  const auto add = [&](const char* name, const std::string& dtype, const Json& shape, const std::string& bytes) {
    header[name] = {{"dtype", dtype}, {"shape", shape}, {"data_offsets", {data.size(), data.size() + bytes.size()}}};
    data += bytes;
  };
  std::string rows;
  std::string mapping;
  std::string weights;
  for (const Token& token : tokens()) {
    if (!shares_rows) rows += row_of(token.subject, type);
    mapping += raw<int64_t>(static_cast<int64_t>(token.subject % subjects.size()));
    weights += raw(token.subject < subjects.size() ? 2.0 : 0.0);
  }
  for (std::size_t subject = 0; shares_rows && subject < subjects.size(); ++subject) rows += row_of(subject, type);
  add("embeddings", type, {shares_rows ? subjects.size() : tokens().size(), dimensions}, rows);
  if (shares_rows) {
    add("mapping", "I64", Json::array({tokens().size()}), mapping);
    add("weights", "F64", Json::array({tokens().size()}), weights);
  }
  std::string text = header.dump();
  text.append(8 - text.size() % 8, ' ');
  return raw<uint64_t>(text.size()) + text + data;
}

/// One node, which looks each token's row up.
std::string tiny_onnx_model() {
  constexpr std::size_t float_type = 1;
  constexpr std::size_t int64_type = 7;
  std::string rows;
  for (const Token& token : tokens()) rows += row_of(token.subject, "F32");
  const auto value = [](const std::string& name, std::size_t type) {
    return field(1, name) + field(2, field(1, number(1, type)));
  };
  const std::string node = field(1, "rows") + field(1, "input_ids") + field(2, "states") + field(4, "Gather");
  const std::string table =
      number(1, tokens().size()) + number(1, dimensions) + number(2, float_type) + field(8, "rows") + field(9, rows);
  const std::string graph = field(1, node) + field(2, "tiny") + field(5, table) +
                            field(11, value("input_ids", int64_type)) + field(11, value("attention_mask", int64_type)) +
                            field(12, value("states", float_type));
  return number(1, 8) + field(7, graph) + field(8, number(2, 13));
}

RunOptions with_static_model(const Sandbox& box, const std::string& safetensors) {
  const fs::path folder = box.outside() / "model";
  box.write(folder / "tokenizer.json", tiny_tokenizer().dump());
  box.write(folder / "model.safetensors", safetensors);
  return {.variables = {{"SILICA_EMBEDDING_MODEL", "model2vec/" + folder.string()}}};
}

std::string embeddings_response(const std::string& request) {
  const Json inputs = parse_json(body_of(request))["input"];
  Json rows = Json::array();
  for (std::size_t index = inputs.size(); index-- > 0;)
    rows.push_back({{"index", index}, {"embedding", subject_counts(inputs[index])}});
  return http_response(Json{{"data", rows}}.dump());
}

void write_subjects(const Sandbox& box) {
  box.write("garage.md", "# Repairs\n\nThe car stalls whenever its engine is cold.\n");
  box.write("clinic.md", "# Visits\n\nA doctor said that the illness would pass.\n");
  box.write("kitchen.md", "# Mornings\n\nFresh bread leaves the oven at six.\n");
}

}  // namespace silica::test
