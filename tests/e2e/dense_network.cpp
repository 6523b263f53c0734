// Embedding endpoints and the model hub, as loopback mocks. 127.0.0.2 stands for a host that is not local.

#include <atomic>

#include "support/catch.hpp"
#include "support/http_stub.hpp"
#include "support/mcp_session.hpp"
#include "support/models.hpp"
#include "support/wait.hpp"
#include "support/wine.hpp"

namespace silica::test {
namespace {

constexpr const char* secret_key = "sk-very-secret";

RunOptions with_endpoint(const HttpStub& server) {
  return {
      .variables = {{"SILICA_EMBEDDING_BASE_URL", server.url() + "/v1/"}, {"SILICA_EMBEDDING_API_KEY", secret_key}}};
}

Json inputs_of(const std::string& request) {
  return parse_json(body_of(request))["input"];
}

TEST_CASE("an endpoint gets batches of labelled, bounded texts") {
  const Sandbox box;
  write_subjects(box);
  box.write_many("more", 30, "Plain words and nothing else");
  box.write("src/long.py",
            "def f():\n" + repeat("    value = '" + repeat("é", 90) + "'\n", 55) + repeat("    x = 1234567\n", 60));
  box.write("short.md", "Two words\n");
  const HttpStub server(embeddings_response);
  RunOptions options = with_endpoint(server);
  options.variables.insert({{"SILICA_EMBEDDING_DOC_PREFIX", "doc: "}, {"SILICA_EMBEDDING_QUERY_PREFIX", "ask: "}});
  box.ok({"index", "--embed"}, options);

  Strings texts;
  for (const std::string& request : server.requests()) {
    CHECK(request.starts_with("POST /v1/embeddings "));
    CHECK(contains(request, std::string("Bearer ") + secret_key));
    CHECK(inputs_of(request).size() <= 16);
    texts = texts + inputs_of(request).get<Strings>();
  }
  const auto starting = [&](const std::string& label) {
    const auto found = std::ranges::find_if(texts, [&](const std::string& text) { return text.starts_with(label); });
    return found == texts.end() ? "" : found->substr(label.size());
  };
  CHECK(starting("doc: garage › Repairs\n").starts_with("# Repairs\n\nThe car"));
  CHECK(characters(starting("doc: src/long › f\n")) == 6000);
  CHECK(starting("doc: short").empty());
  CHECK(hit_paths(box.search(car_question)) == Strings{"garage.md"});
  CHECK(inputs_of(server.request()) == Json::array({"ask: automobile motor"}));
  for (const std::string& path : files_under(box.silica_home()))
    CHECK_FALSE(contains(read_file(box.silica_home() / path), secret_key));
}

TEST_CASE("passing faults of an endpoint are retried") {
  const Sandbox box;
  write_subjects(box);
  const std::string fault = GENERATE(http_response("slow down", 429), http_response("", 503), http_response("", 500),
                                     std::string("HTTP/1.1 200 X\r\nContent-Length: 99\r\n\r\n{"));
  int faults = 2;
  const HttpStub server(
      [&](const std::string& request) { return faults-- > 0 ? fault : embeddings_response(request); });
  box.ok({"index", "--embed"}, with_endpoint(server));
  CHECK(box.top_hit(car_question)["dense"] == 1);
}

TEST_CASE("an input that an endpoint refuses does not sink its batch") {
  const Sandbox box;
  write_subjects(box);
  box.write("long.md", "The ship is in. " + repeat("And so on. ", 80));
  box.write("poison.md", "Some poison in the bread.\n");
  const int status = GENERATE(400, 500);
  const HttpStub server([&](const std::string& request) {
    const bool too_long =
        std::ranges::any_of(inputs_of(request).get<Strings>(), [](const auto& text) { return text.size() > 300; });
    return too_long || contains(request, "poison") ? http_response("no", status) : embeddings_response(request);
  });
  CHECK(box.ok({"index", "--embed"}, with_endpoint(server))["embeddings"]["sections"] == 4);
  CHECK(hit_paths(box.search("boat")) == Strings{"long.md"});
  CHECK(hit_paths(box.search("loaf")) == Strings{"kitchen.md"});
}

TEST_CASE("a run that fails keeps what it has done, and never prints the key") {
  const Sandbox box;
  box.write("long.md", numbered("# Part %\n\nSome words on the oven, number %.\n\n", 100));
  std::atomic<int> answers = 3;
  const auto [status, body] =
      GENERATE(table<int, std::string>({{401, secret_key}, {404, secret_key}, {200, "<html>"}}));
  const std::string refusal = http_response(body, status);
  const HttpStub server(
      [&](const std::string& request) { return answers-- > 0 ? embeddings_response(request) : refusal; });
  const Result failed = box.run({"index", "--embed"}, with_endpoint(server));
  CHECK(failed.code == 1);
  CHECK(mentions(failed.json()["error"]["hint"], "127.0.0.1"));
  CHECK_FALSE(contains(failed.out + failed.err, secret_key));
  answers = 100;
  CHECK(box.ok({"index", "--embed"}, with_endpoint(server))["embeddings"]["embedded"] == 100 - 3 * 16);
}

TEST_CASE("a search stays lexical when the endpoint is silent or serves another model") {
  const Sandbox box;
  write_subjects(box);
  const std::string later = GENERATE(std::string(), http_response(R"({"data":[{"index":0,"embedding":[1,2]}]})"));
  int answers = 1;
  const HttpStub server(
      [&](const std::string& request) { return answers-- > 0 ? embeddings_response(request) : later; });
  box.ok({"index", "--embed"}, with_endpoint(server));
  Json reply = box.search("bread");
  CHECK(hit_paths(reply) == Strings{"kitchen.md"});
  CHECK(reply["dense"]["state"] == "failed");
  CHECK(mentions(reply["dense"]["hint"], later.empty() ? "does not answer" : "--rebuild"));
}

TEST_CASE("the remembered endpoint gets nothing once the settings name another model or host") {
  const Sandbox box;
  box.adopt();
  write_subjects(box);
  const HttpStub first(embeddings_response);
  const HttpStub second(embeddings_response);
  box.ok({"index", "--embed"}, with_endpoint(first));
  const std::size_t sent = first.requests().size();
  box.write("diary.md", "My own private words.\n");
  const RunOptions no_prefix{.variables = {{"SILICA_EMBEDDING_MODEL", "someone/model"}}};
  CHECK(mentions(box.failure({"index", "--embed"}, no_prefix)["error"]["hint"], "model2vec/"));
  // The same name on another server may be another model.
  CHECK(box.ok({"index", "--embed"}, with_endpoint(second))["embeddings"]["embedded"] == 4);
  CHECK(first.requests().size() == sent);
}

TEST_CASE("a rebuild that cannot embed keeps the old vectors") {
  const Sandbox box;
  write_subjects(box);
  std::atomic<bool> refuses = false;
  const HttpStub server(
      [&](const std::string& request) { return refuses ? http_response("", 401) : embeddings_response(request); });
  box.ok({"index", "--embed"}, with_endpoint(server));
  refuses = true;
  box.failure({"index", "--embed", "--rebuild"});
  refuses = false;
  CHECK(hit_paths(box.search(car_question)) == Strings{"garage.md"});
}

TEST_CASE("no text reaches another host without consent") {
  const Sandbox box;
  box.adopt();
  write_subjects(box);
  const HttpStub remote(embeddings_response, "127.0.0.2");
  CHECK(box.error_code({"index", "--embed"}, with_endpoint(remote)) == "consent_required");
  const RunOptions disguised{
      .variables = {{"SILICA_EMBEDDING_BASE_URL", "http://localhost@" + remote.url().substr(7)}}};
  CHECK(box.error_code({"index", "--embed"}, disguised) == "consent_required");

  const HttpStub redirecting(
      [&](const std::string&) { return http_response("", 307, "Location: " + remote.url() + "\r\n"); });
  CHECK(mentions(box.failure({"index", "--embed"}, with_endpoint(redirecting))["error"]["hint"], "redirects"));

  CHECK(box.ok({"search", "bread"}, with_endpoint(remote))["dense"]["state"] == "no_vectors");
  CHECK(remote.requests().empty());

  box.ok({"index", "--embed", "--allow-remote"}, with_endpoint(remote));
  CHECK(parse_json(read_file(box.silica_home() / "embedding_consent.json"))["hosts"] == Json::array({"127.0.0.2"}));
  CHECK(box.search("bread")["dense"]["state"] == "ready");
  box.remove(box.silica_home() / "embedding_consent.json");
  const std::size_t sent = remote.requests().size();
  box.write("new.md", "A note without a vector.\n");
  CHECK(box.search("bread")["dense"]["state"] == "consent_required");
  McpSession session(box);
  session.initialize();
  CHECK(eventually([&] { return session.search_when_ready("bread")["dense"]["state"] == "consent_required"; }));
  CHECK(remote.requests().size() == sent);
}

TEST_CASE("a server answers lexically while it embeds", "[concurrent]") {
  const Sandbox box;
  box.adopt();
  write_subjects(box);
  std::atomic<bool> is_held = false;
  const HttpStub server([&](const std::string& request) {
    eventually([&] { return !is_held; });
    return embeddings_response(request);
  });
  box.ok({"index", "--embed"}, with_endpoint(server));
  box.write_many("ships", 5, "The ship is in the dock");
  is_held = true;
  McpSession session(box, {}, {"--retrieval", "local-hybrid"});
  session.initialize();
  Json reply = session.search_when_ready("bread");
  is_held = false;
  CHECK(reply["dense"]["state"] == "warming");
  CHECK(hit_paths(reply) == Strings{"kitchen.md"});
  CHECK(eventually([&] { return session.search_when_ready("boat")["hits"].size() == 5; }));
}

std::string hub_response(const std::string& request, const std::string& weights) {
  const std::string commit = "X-Repo-Commit: " + std::string(40, 'c') + "\r\n";
  if (contains(request, "/tokenizer.json ")) return http_response(tiny_tokenizer().dump(), 200, commit);
  if (contains(request, std::string(40, 'c') + "/config.json ")) return http_response("{}", 200, commit);
  if (contains(request, "/model.safetensors ")) return http_response("", 302, commit + "Location: /blob\r\n");
  return contains(request, "/blob ") ? weights : http_response("", 404, "X-Error-Code: EntryNotFound\r\n");
}

TEST_CASE("a hybrid server downloads the default model once, into the hub's cache") {
  const Sandbox box;
  box.adopt();
  write_subjects(box);
  const HttpStub hub(
      [](const std::string& request) { return hub_response(request, http_response(tiny_safetensors())); });
  std::size_t asked = 0;
  RunOptions options{.variables = {{"HF_ENDPOINT", hub.url()}}};
  // Wine chooses the home folder itself.
  if (is_under_wine()) options.variables["XDG_CACHE_HOME"] = box.home() / ".cache";
  for (int start = 0; start < 2; ++start) {
    McpSession session(box, options, {"--retrieval", "local-hybrid"});
    session.initialize();
    CHECK(eventually([&] { return hit_paths(session.search_when_ready(car_question)) == Strings{"garage.md"}; }));
    if (start == 0) asked = hub.requests().size();
    CHECK(hub.requests().size() == asked);
  }
  CHECK(files_under(box.home() / ".cache/huggingface/hub/models--minishlab--potion-retrieval-32M/snapshots" /
                    std::string(40, 'c')) == Strings{"config.json", "model.safetensors", "tokenizer.json"});
}

RunOptions with_hub(const Sandbox& box, const HttpStub& hub) {
  return {.variables = {
              {"HF_ENDPOINT", hub.url()}, {"HF_HOME", box.outside()}, {"SILICA_EMBEDDING_MODEL", "model2vec/a/b"}}};
}

TEST_CASE("a download waits for a busy hub, and goes on where it was cut") {
  const Sandbox box;
  write_subjects(box);
  const std::string weights = tiny_safetensors();
  // A storage's own ETag has as many digits as a SHA-256.
  const std::string whole = http_response(weights, 200, "ETag: \"" + std::string(64, 'a') + "\"\r\n");
  const bool takes_ranges = GENERATE(true, false);
  const Strings answers{http_response("", 429, "Retry-After: 1\r\n"), http_response("", 503),
                        whole.substr(0, whole.size() - 100), http_response("", 403),
                        takes_ranges ? http_response(weights.substr(weights.size() - 100), 206) : whole};
  std::size_t next = 0;
  const HttpStub hub([&](const std::string& request) {
    return hub_response(request, request.starts_with("GET /blob") ? answers.at(next++) : whole);
  });
  box.failure({"index", "--embed"}, with_hub(box, hub));
  box.ok({"index", "--embed"}, with_hub(box, hub));
  CHECK(contains(hub.request(), "Range: bytes=" + std::to_string(weights.size() - 100) + '-'));
  CHECK(read_file(box.outside() / "hub/models--a--b/snapshots" / std::string(40, 'c') / "model.safetensors") ==
        weights);
}

TEST_CASE("a mirror's passing faults leave nothing wrong in the shared cache") {
  const Sandbox box;
  write_subjects(box);
  const std::string weights = tiny_safetensors();
  const std::string whole = http_response(weights);
  std::atomic<bool> is_faulty = true;
  std::atomic<bool> was_cut = false;
  const HttpStub hub([&](const std::string& request) {
    if (contains(request, "/README.md ")) return http_response("", 403);
    if (contains(request, "/modules.json ")) return is_faulty ? http_response("", 404) : http_response("[]");
    if (contains(request, "Range: ")) return http_response("", 416);
    const bool cuts = request.starts_with("GET /blob") && !was_cut.exchange(true);
    return hub_response(request, cuts ? whole.substr(0, whole.size() - 100) : whole);
  });
  const fs::path snapshot = box.outside() / "hub/models--a--b/snapshots" / std::string(40, 'c');
  box.ok({"index", "--embed"}, with_hub(box, hub));
  CHECK(read_file(snapshot / "model.safetensors") == weights);
  is_faulty = false;
  box.ok({"index", "--embed"}, with_hub(box, hub));
  CHECK(read_file(snapshot / "modules.json") == "[]");
}

TEST_CASE("the hub's token does not follow a redirect to another host") {
  const Sandbox box;
  write_subjects(box);
  const HttpStub storage([](const std::string&) { return http_response(tiny_safetensors()); }, "127.0.0.2");
  const HttpStub hub([&](const std::string& request) {
    return hub_response(request, http_response("", 302, "Location: " + storage.url() + "/weights\r\n"));
  });
  box.write(box.outside() / "token", "hf_mine\n");
  box.ok({"index", "--embed"}, with_hub(box, hub));
  CHECK(contains(hub.request(), "hf_mine"));
  for (const std::string& request : storage.requests()) CHECK_FALSE(contains(request, "hf_mine"));
}

TEST_CASE("a download uses the hub's login and its older variable") {
  const Sandbox box;
  write_subjects(box);
  const HttpStub hub([](const std::string& request) {
    return contains(request, "Bearer hf_mine\r\n") ? hub_response(request, http_response(tiny_safetensors()))
                                                   : http_response("", 401);
  });
  RunOptions options = with_hub(box, hub);
  options.variables["HUGGINGFACE_HUB_CACHE"] = box.outside() / "older";
  CHECK(mentions(box.failure({"index", "--embed"}, options)["error"]["hint"], "hf auth login"));
  box.write(box.outside() / "token", "hf_mine\n");
  box.ok({"index", "--embed"}, options);
  CHECK(fs::exists(box.outside() / "older/models--a--b/refs/main"));
}

TEST_CASE("a proxy may be set in the settings file") {
  const Sandbox box;
  write_subjects(box);
  const HttpStub proxy(embeddings_response);
  box.write(box.silica_home() / ".env", "http_proxy=" + proxy.url() + '\n');
  box.ok({"index", "--embed", "--allow-remote"},
         {.variables = {{"SILICA_EMBEDDING_BASE_URL", "http://embeddings.invalid/v1"}}});
  CHECK(proxy.request().starts_with("POST http://embeddings.invalid/v1/embeddings "));
}

TEST_CASE("a model that takes longer to load than a query may wait is still reached", "[concurrent]") {
  const Sandbox box;
  box.adopt();
  write_subjects(box);
  // As in Ollama, each request starts the load anew until one has waited for it.
  std::atomic<int> loads_left = 0;
  const HttpStub server([&](const std::string& request) {
    if (loads_left-- > 0) std::this_thread::sleep_for(std::chrono::milliseconds(5500));
    return embeddings_response(request);
  });
  box.ok({"index", "--embed"}, with_endpoint(server));
  loads_left = 1;
  CHECK(box.search(car_question)["dense"]["state"] == "ready");
  loads_left = 2;
  McpSession session(box);
  session.initialize();
  CHECK(eventually([&] { return mentions(session.search_when_ready("bread")["dense"]["hint"], "loading its model"); }));
  CHECK(eventually([&] { return hit_paths(session.search_when_ready(car_question)) == Strings{"garage.md"}; }));
  CHECK(std::ranges::count_if(server.requests(),
                              [](const std::string& request) { return contains(request, "\"bread\""); }) == 1);
}

TEST_CASE("a download that fails leaves no partial file, and says why") {
  const Sandbox box;
  box.adopt();
  write_subjects(box);
  const std::string whole = http_response(tiny_safetensors());
  const auto [weights, cause] = GENERATE_COPY(table<std::string, std::string>(
      {{whole.substr(0, 900), "cannot download"},
       {http_response("no", 403), "403"},
       {http_response("other bytes", 200, "X-Linked-Etag: \"" + std::string(64, 'a') + "\"\r\n"), "damaged"}}));
  const HttpStub hub([answer = weights](const std::string& request) { return hub_response(request, answer); });
  RunOptions options = with_hub(box, hub);
  CHECK(box.ok({"search", "bread"}, options)["dense"]["state"] == "no_vectors");
  CHECK(hub.requests().empty());
  CHECK(mentions(box.failure({"index", "--embed"}, options)["error"]["hint"], cause));
  CHECK(files_under(box.outside() / "hub/models--a--b/snapshots" / std::string(40, 'c')) ==
        Strings{"config.json", "tokenizer.json"});

  const std::size_t asked = hub.requests().size();
  options.variables["HF_HUB_OFFLINE"] = "1";
  McpSession session(box, options, {"--retrieval", "local-hybrid"});
  session.initialize();
  CHECK(eventually([&] { return mentions(session.search_when_ready("bread")["dense"]["hint"], "HF_HUB_OFFLINE"); }));
  CHECK(hub.requests().size() == asked);
}

}  // namespace
}  // namespace silica::test
