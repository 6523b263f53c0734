#include "util/hash.hpp"
#include "util/http.hpp"
#include "util/json.hpp"
#include "util/log.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"
#include "util/utf8.hpp"
#include "vectors/consent.hpp"
#include "vectors/embedders.hpp"

namespace silica::vectors {
namespace {

using namespace std::chrono_literals;
using Texts = std::span<const std::string>;

constexpr size_t k_batch = 16;
constexpr int k_max_retries = 5;
/// An input is halved down to this many characters before it is given up.
constexpr size_t k_shortest_input = 100;

bool is_transient_failure(long status) {
  return status == 408 || status == 429 || status == 502 || status == 503 || status == 504;
}

/// llama-server answers 500 to an input that is too long.
bool may_be_the_input(long status) {
  return status == 400 || status == 413 || status == 422 || status == 500;
}

/// An OpenAI-compatible `/embeddings`.
class Endpoint final : public Embedder {
 public:
  Endpoint(workspace::Settings settings, ModelChoice choice)
      : settings_(std::move(settings)),
        choice_(std::move(choice)),
        host_(host_of(choice_.base_url)),
        key_(settings_.get("SILICA_EMBEDDING_API_KEY", "lm-studio")) {}

  Traits traits() const override {
    return {hash_bytes(str_cat(choice_.base_url, ' ', choice_.model)), false, k_batch, 1};
  }

  std::vector<Vector> embed(Texts texts, const std::stop_token& stop) const override {
    HttpResponse response = post_with_retries(texts, stop, false);
    if (may_be_the_input(response.status)) {
      // If a harmless text passes, the cause lies in this batch or has gone away.
      const std::string harmless = "test";
      if (const HttpResponse probe = post_with_retries({&harmless, 1}, stop, true); !probe.succeeded())
        throw rejection(probe);
      return embed_in_parts(texts, stop);
    }
    return vectors_of(response, texts.size());
  }

  std::vector<Vector> embed_queries(Texts texts) const override {
    constexpr size_t k_max_query_length = 1000;
    std::vector<std::string> cut;
    for (const std::string& text : texts) cut.emplace_back(first_characters(text, k_max_query_length));
    try {
      return vectors_of(post(cut, 5s, {}), texts.size());
    } catch (const Unreachable& error) {
      throw unreachable(error);
    }
  }

 private:
  HttpResponse post(Texts texts, std::chrono::seconds time_limit, const std::stop_token& stop) const {
    require_consent(settings_, host_);
    const Json body{{"model", choice_.model}, {"input", std::vector(texts.begin(), texts.end())}};
    return send_http({.url = choice_.base_url + "/embeddings",
                      .bearer_key = key_,
                      .json = to_text(body),
                      .time_limit = time_limit,
                      .stop = stop});
  }

  HttpResponse post_with_retries(Texts texts, const std::stop_token& stop, bool retries_500) const {
    for (int retries = 0;; ++retries) {
      std::chrono::milliseconds pause = 250ms * (1 << retries);
      try {
        HttpResponse response = post(texts, 120s, stop);
        const bool is_passing = is_transient_failure(response.status) || (retries_500 && response.status == 500);
        if (!is_passing || retries == k_max_retries) return response;
        const int asked = parse_number<int>(response.header("retry-after")).value_or(0);
        pause = std::max<std::chrono::milliseconds>(pause, std::chrono::seconds(std::min(asked, 60)));
      } catch (const Unreachable& error) {
        if (error.timed_out() || retries >= 2) throw unreachable(error);
      }
      if (!sleep_unless_stopped(pause, stop)) throw Stopped();
    }
  }

  /// Finds the inputs that sink a batch by halving it. Each is shortened until it passes, or gets no vector.
  std::vector<Vector> embed_in_parts(Texts texts, const std::stop_token& stop) const {
    if (texts.size() == 1) return {embed_shortened(texts.front(), stop)};
    std::vector<Vector> vectors;
    for (const Texts half : {texts.first(texts.size() / 2), texts.subspan(texts.size() / 2)}) {
      const HttpResponse response = half.size() > 1 ? post_with_retries(half, stop, false) : HttpResponse();
      const bool splits = half.size() == 1 || may_be_the_input(response.status);
      std::ranges::move(splits ? embed_in_parts(half, stop) : vectors_of(response, half.size()),
                        std::back_inserter(vectors));
    }
    return vectors;
  }

  Vector embed_shortened(std::string text, const std::stop_token& stop) const {
    for (;; text = first_characters(text, character_count(text) / 2)) {
      HttpResponse response = post_with_retries({&text, 1}, stop, false);
      // A 500 that is not the input's would otherwise cost half of it for good.
      if (response.status == 500) response = post_with_retries({&text, 1}, stop, false);
      if (!may_be_the_input(response.status)) return vectors_of(response, 1).front();
      if (character_count(text) > k_shortest_input) continue;
      // The gap would be kept for good, so make sure that the server has not gone down meanwhile.
      const std::string label(trim(text.substr(0, text.find('\n'))));
      text = "test";
      vectors_of(post_with_retries({&text, 1}, stop, true), 1);
      log_warning(str_cat(name(), " refuses a passage, which gets no vector: ", without_controls(label)));
      return {};
    }
  }

  std::vector<Vector> vectors_of(const HttpResponse& response, size_t count) const {
    if (!response.succeeded()) throw rejection(response);
    const Json answer = parse_json(response.body);
    std::vector<Vector> vectors(count);
    size_t place = 0;
    for (const Json& row : member(answer, "data")) {
      const Json& numbers = member(row, "embedding");
      const size_t index = member(row, "index").is_number_unsigned() ? member(row, "index").get<size_t>() : place;
      if (index < count && numbers.is_array() && std::ranges::all_of(numbers, &Json::is_number))
        numbers.get_to(vectors[index]);
      ++place;
    }
    if (std::ranges::any_of(vectors, &Vector::empty))
      throw RemoteError(
          str_cat(name(), " did not answer with a vector for each text; check SILICA_EMBEDDING_BASE_URL"));
    return vectors;
  }

  std::string name() const { return "the embedding endpoint at " + host_; }

  RemoteError unreachable(const Unreachable& error) const {
    return RemoteError(
        str_cat(name(), " does not answer (", error.what(), "); start it, or check SILICA_EMBEDDING_BASE_URL"));
  }

  RemoteError rejection(const HttpResponse& response) const {
    if (response.status >= 300 && response.status < 400)
      return RemoteError(
          str_cat(name(), " redirects, which is not followed; set SILICA_EMBEDDING_BASE_URL to the final URL"));
    // Servers quote a key that they refuse, whole or in part.
    if (response.status == 401 || response.status == 403)
      return RemoteError(str_cat(name(), " answered ", response.status, "; check SILICA_EMBEDDING_API_KEY"));
    const std::string said = collapse_spaces(repair_utf8(replace_all(response.body, key_, "***")));
    return RemoteError(str_cat(name(), " answered ", response.status, ": ", shorten(said, 300)));
  }

  workspace::Settings settings_;
  ModelChoice choice_;
  std::string host_;
  std::string key_;
};

}  // namespace

std::unique_ptr<Embedder> open_endpoint(const workspace::Settings& settings, const ModelChoice& choice) {
  return std::make_unique<Endpoint>(settings, choice);
}

}  // namespace silica::vectors
