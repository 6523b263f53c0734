// Vectors from a model in process: what they find, and how they are kept.

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/locations.hpp"
#include "support/mcp_session.hpp"
#include "support/models.hpp"
#include "support/wait.hpp"

namespace silica::test {
namespace {

Json embed(const Sandbox& box, const RunOptions& options = {}) {
  return box.ok({"index", "--embed"}, options)["embeddings"];
}

Strings vector_files(const Sandbox& box) {
  Strings paths = files_under(box.silica_home());
  std::erase_if(paths, [](const std::string& path) { return !path.ends_with(".vec"); });
  return paths;
}

Json search_with_vectors(McpSession& session, const std::string& query) {
  Json reply;
  REQUIRE(eventually([&] {
    reply = session.call("silica_search", {{"query", query}});
    return reply["dense"]["state"] != "warming" && !reply["dense"].contains("pending");
  }));
  return reply;
}

TEST_CASE("a passage that shares no word with the question is found by its vector") {
  const Sandbox box;
  write_subjects(box);
  const auto [type, shares_rows] =
      GENERATE(table<std::string, bool>({{"F32", false}, {"F16", false}, {"I8", false}, {"F16", true}}));
  const RunOptions model = with_static_model(box, tiny_safetensors(type, shares_rows));
  CHECK(box.search(car_question)["dense"] == Json{{"state", "off"}});
  CHECK(box.ok({"search", car_question}, model)["dense"]["state"] == "no_vectors");
  CHECK(box.ok({"search", car_question}, model)["hits"].empty());

  CHECK(embed(box, model) ==
        Json{{"docs", 3}, {"sections", 3}, {"embedded", 3}, {"model", model.variables.begin()->second}});
  // The choice is remembered, so the variables are no longer needed.
  Json reply = box.search("Automóbiles, MOTOR; sea");
  CHECK(reply["dense"] == Json{{"state", "ready"}, {"docs", 3}});
  REQUIRE(hit_paths(reply) == Strings{"garage.md"});
  CHECK(reply["hits"][0]["dense"] == 0.89);  // (2, 1) against (1, 0)
  CHECK(reply["hits"][0]["coverage"] == 0);
  CHECK(reply["documents"][0]["dense"] == 0.89);
  check_citation(box, reply["hits"][0]);
  CHECK(box.search(car_question, {"--glob", "!garage.md"})["hits"].empty());
  CHECK(hit_paths(box.search(car_question, {"--also", "physician"})) == Strings{"clinic.md", "garage.md"});
  CHECK(box.ok({"search", car_question}, {.variables = {{"SILICA_EMBEDDING_MODEL", "off"}}})["hits"].empty());
}

TEST_CASE("a word's first piece is not taken for a later one that is spelt alike") {
  const Sandbox box;
  box.write("a.md", "The cars are here.\n");
  // `##s` is a piece, and neither `r` nor `##r` is; nor is `##cas`, which is one bit from `car`.
  box.write("b.md", "A boatcas and a boatr, and a carcas.\n");
  embed(box, with_static_model(box));
  CHECK(hit_paths(box.search("automobile ship")) == Strings{"a.md"});
}

TEST_CASE("an exact identifier stays above what is only near it") {
  const Sandbox box;
  box.write("a.py", "def start_engine(key):\n    return key.bread + key.oven + key.loaf + key.sea\n");
  box.write("b.md", "To start an engine, a car needs a motor; so does any automobile.\n");
  embed(box, with_static_model(box));
  Json hits = box.search("start_engine")["hits"];
  CHECK(column(hits, "path") == Strings{"a.py", "b.md"});
  CHECK(hits[0]["dense"] < hits[1]["dense"]);
}

TEST_CASE("an edit embeds only the sections that changed, and a search does that by itself") {
  const Sandbox box;
  const std::string sections = numbered("# Part %\n\nSome words on the oven, number %.\n\n", 20);
  box.write("long.md", sections);
  write_subjects(box);
  CHECK(embed(box, with_static_model(box))["embedded"] == 23);
  CHECK(embed(box)["embedded"] == 0);
  box.write("long.md", "# New\n\nThe doctor has left.\n\n" + sections);
  box.rename("kitchen.md", "home/kitchen.md");
  CHECK(embed(box)["embedded"] == 1);

  box.write("garage.md", "# Repairs\n\nThe ship is in the dock.\n");
  CHECK(box.search(car_question)["hits"].empty());
  CHECK(hit_paths(box.search("boat")) == Strings{"garage.md"});
  CHECK(box.ok({"index", "--embed", "--rebuild"})["embeddings"]["embedded"] == 24);
}

TEST_CASE("many edits leave few vector files") {
  const Sandbox box;
  write_subjects(box);
  embed(box, with_static_model(box));
  for (int edit = 0; edit < 25; ++edit) {
    box.write("log.md", "The ship sails on day " + std::to_string(edit));
    REQUIRE(hit_paths(box.search("boat")) == Strings{"log.md"});
  }
  CHECK(vector_files(box).size() <= 8);
  CHECK(embed(box)["embedded"] == 0);
}

TEST_CASE("another model or document prefix has no vectors yet") {
  const Sandbox box;
  write_subjects(box);
  RunOptions model = with_static_model(box);
  embed(box, model);
  SECTION("prefix") {
    model.variables["SILICA_EMBEDDING_DOC_PREFIX"] = "passage: ";
  }
  SECTION("weights") {
    with_static_model(box, tiny_safetensors("I8"));
  }
  Json dense = box.ok({"search", car_question}, model)["dense"];
  CHECK(dense["state"] == "no_vectors");
  CHECK(mentions(dense["hint"], "index --embed"));
}

TEST_CASE("vectors that are all lost are made again", "[quick]") {
  const Sandbox box;
  write_subjects(box);
  embed(box, with_static_model(box));
  const fs::path path = box.silica_home() / vector_files(box).front();
  GENERATE(true, false) ? box.write(path, "damaged") : box.remove(path);
  CHECK(hit_paths(box.search(car_question)) == Strings{"garage.md"});
  CHECK_FALSE(fs::exists(path));
}

TEST_CASE("a model that cannot be used is named as the cause, and search stays lexical") {
  const Sandbox box;
  write_subjects(box);
  CHECK(mentions(box.failure({"index", "--embed"})["error"]["hint"], "SILICA_EMBEDDING_MODEL"));
  RunOptions model = with_static_model(box);
  Json tokenizer = tiny_tokenizer();
  std::string cause;
  SECTION("another tokenizer") {
    tokenizer["model"]["type"] = cause = "Unigram";
  }
  SECTION("more tokens than rows") {
    tokenizer["model"]["vocab"]["extra"] = 500;
    cause = "lacks";
  }
  SECTION("cut off") {
    with_static_model(box, tiny_safetensors().substr(0, 500));
    cause = "cut off";
  }
  SECTION("no folder") {
    model.variables.begin()->second += "-gone";
    cause = "does not exist";
  }
  SECTION("no ONNX Runtime") {
    model.variables = {{"SILICA_EMBEDDING_MODEL", "onnx/a/b"}, {"SILICA_ONNXRUNTIME", box.outside() / "none.so"}};
    cause = "install ONNX Runtime";
  }
  box.write(box.outside() / "model/tokenizer.json", tokenizer.dump());
  Json failed = box.failure({"index", "--embed"}, model);
  CHECK(mentions(failed["error"]["hint"], cause));
  CHECK(failed["docs"] == 3);
  Json reply = box.ok({"search", "bread"}, model);
  CHECK(hit_paths(reply) == Strings{"kitchen.md"});
  CHECK(reply["dense"]["state"] == "failed");
  CHECK(mentions(reply["dense"]["hint"], cause));
}

TEST_CASE("an ONNX model embeds through the real runtime") {
  if (!fs::exists(onnx_runtime())) SKIP_TEST("scripts/test has not fetched ONNX Runtime");
  const Sandbox box;
  write_subjects(box);
  box.write(box.outside() / "tokenizer.json", tiny_tokenizer().dump());
  const RunOptions model{.variables = {{"SILICA_EMBEDDING_MODEL", "onnx/" + box.outside().string()},
                                       {"SILICA_ONNXRUNTIME", onnx_runtime().string()}}};
  box.write(box.outside() / "model.onnx", "not a model");
  CHECK(mentions(box.failure({"index", "--embed"}, model)["error"]["hint"], "cannot run the model"));
  box.write(box.outside() / "model.onnx", tiny_onnx_model());
  CHECK(embed(box, model)["embedded"] == 3);
  Json hit = box.top_hit("automobile motor sea");
  CHECK(hit["path"] == "garage.md");
  CHECK(hit["dense"] == 0.89);
}

TEST_CASE("an ONNX model's own files say how its text is framed and pooled") {
  if (!fs::exists(onnx_runtime())) SKIP_TEST("scripts/test has not fetched ONNX Runtime");
  const Sandbox box;
  box.write("first.md", "The ship is in the dock.\n");
  Json tokenizer = tiny_tokenizer();
  // Every text now begins with a word on cars, and ends with one on bread.
  const Json vocabulary = tokenizer["model"]["vocab"];
  tokenizer["post_processor"] = {{"type", "RobertaProcessing"},
                                 {"cls", Json::array({"<s>", vocabulary["car"]})},
                                 {"sep", Json::array({"</s>", vocabulary["bread"]})}};
  box.write(box.outside() / "tokenizer.json", tokenizer.dump());
  box.write(box.outside() / "model.onnx", tiny_onnx_model());
  const RunOptions model{.variables = {{"SILICA_EMBEDDING_MODEL", "onnx/" + box.outside().string()},
                                       {"SILICA_ONNXRUNTIME", onnx_runtime().string()}}};
  for (const auto& [config, cosine] :
       std::vector<std::pair<std::string, double>>{{R"({"pooling_mode_mean_tokens":true})", 0.47},
                                                   {R"({"pooling_mode":"max"})", 0.67},
                                                   {R"({"pooling_mode_cls_token":true})", 1}}) {
    INFO(config);
    box.write(box.outside() / "1_Pooling/config.json", config);
    CHECK(embed(box, model)["embedded"] == 1);
    CHECK(box.top_hit("doctor illness dock")["dense"] == cosine);
  }
  box.write(box.outside() / "modules.json", R"([{"type":"sentence_transformers.models.Dense"}])");
  const Json hint = box.failure({"index", "--embed"}, model)["error"]["hint"];
  CHECK(mentions(hint, "Dense"));
  CHECK(mentions(hint, "outside cannot be used"));
}

TEST_CASE("a server outlives the overwriting of its model", "[concurrent]") {
  const Sandbox box;
  box.adopt();
  write_subjects(box);
  const RunOptions model = with_static_model(box);
  McpSession session(box, model, {"--retrieval", "local-hybrid"});
  session.initialize();
  CHECK(hit_paths(search_with_vectors(session, car_question)) == Strings{"garage.md"});
  for (const std::string& name : files_under(box.outside())) fs::resize_file(box.outside() / name, 0);
  CHECK(hit_paths(search_with_vectors(session, "loaf")) == Strings{"kitchen.md"});
}

TEST_CASE("a hybrid server embeds by itself and follows edits", "[concurrent]") {
  const Sandbox box;
  box.adopt();
  write_subjects(box);
  McpSession session(box, with_static_model(box), {"--retrieval", "local-hybrid"});
  session.initialize();
  CHECK(hit_paths(search_with_vectors(session, car_question)) == Strings{"garage.md"});
  box.write("port.md", "The ship is in the dock.\n");
  CHECK(hit_paths(search_with_vectors(session, "boat")) == Strings{"port.md"});
}

TEST_CASE("a lexical server embeds nothing unasked, and takes up vectors made while it runs", "[concurrent]") {
  const Sandbox box;
  box.adopt();
  write_subjects(box);
  const RunOptions model = with_static_model(box);
  const bool has_variables = GENERATE(true, false);
  McpSession session(box, has_variables ? model : RunOptions());
  session.initialize();
  CHECK(search_with_vectors(session, car_question)["dense"]["state"] == (has_variables ? "no_vectors" : "off"));
  CHECK(vector_files(box).empty());
  embed(box, model);
  CHECK(hit_paths(search_with_vectors(session, car_question)) == Strings{"garage.md"});
  box.write("port.md", "The ship is in the dock.\n");
  CHECK(hit_paths(search_with_vectors(session, "boat")) == Strings{"port.md"});
}

}  // namespace
}  // namespace silica::test
