#include <atomic>
#include <mutex>

#include "util/hash.hpp"
#include "util/http.hpp"
#include "util/json.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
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

constexpr auto k_time_for_query = 5s;
/// Ollama drops a load when its client hangs up, so some request has to wait this long.
constexpr auto k_time_to_load = 120s;
constexpr size_t k_batch = 16;
constexpr int k_max_retries = 5;
/// An input is halved down to this many characters before it is given up.
constexpr size_t k_shortest_input = 100;

/// llama-server answers 500 to an input that is too long.
bool may_be_the_input(long status) {
  return status == 400 || status == 413 || status == 422 || status == 500;
}

/// An OpenAI-compatible `/embeddings`.
class Endpoint final : public Embedder {
 public:
  Endpoint(workspace::Settings settings, ModelChoice choice, Lifetime lifetime)
      : lifetime_(lifetime),
        settings_(std::move(settings)),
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
      return vectors_of(lifetime_ == Lifetime::resident ? post_or_warm(cut) : post_and_wait(cut), texts.size());
    } catch (const Unreachable& error) {
      throw unreachable(error);
    }
  }

 private:
  /// A server goes on without vectors, while a request in the background waits for the model.
  HttpResponse post_or_warm(Texts texts) const {
    try {
      if (!is_warming_) return post(texts, k_time_for_query, {});
    } catch (const Unreachable& error) {
      if (!error.timed_out()) throw;
      const std::scoped_lock lock(mutex_);
      if (!is_warming_.exchange(true)) warmer_ = std::jthread([this](const std::stop_token& stop) { warm(stop); });
    }
    throw ModelLoading(
        str_cat(name(), " does not answer yet, and may be loading its model; search is lexical meanwhile"));
  }

  void warm(const std::stop_token& stop) const {
    try {
      post(std::array{std::string("test")}, k_time_to_load, stop);
    } catch (const std::exception& error) {
      log_debug(error.what());
    }
    is_warming_ = false;
  }

  /// A shell command waits for a usual load, and after a timeout for a long one. If that fails too, the endpoint is
  /// down, and the commands of the next minutes wait only briefly. A file counts the timeouts between them.
  HttpResponse post_and_wait(Texts texts) const {
    constexpr std::array k_waits{15s, k_time_to_load, k_time_for_query};
    constexpr int64_t k_remembered_for = 600 * k_second;
    const std::string record = join_path(settings_.home(), str_cat("timeouts-", hex(traits().identity)));
    const auto info = file_info(record);
    const bool is_recent = info && wall_clock_ns() - info->file_stat.modified < k_remembered_for;
    const size_t timeouts = is_recent ? std::min<size_t>(info->file_stat.size, k_waits.size() - 1) : 0;
    try {
      HttpResponse response = post(texts, k_waits[timeouts], {});
      if (info) discard(disk_storage(), record);
      return response;
    } catch (const Unreachable& error) {
      if (error.timed_out() && timeouts + 1 < k_waits.size())
        write_file(disk_storage(), record, std::string(timeouts + 1, '.'), AtomicFile::Commit::cache);
      throw;
    }
  }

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
      HttpResponse response;
      try {
        response = post(texts, k_time_to_load, stop);
        const bool is_passing = response.is_busy() || (retries_500 && response.status == 500);
        if (!is_passing || retries == k_max_retries) return response;
      } catch (const Unreachable& error) {
        if (error.timed_out() || retries >= 2) throw unreachable(error);
      }
      if (!sleep_unless_stopped(response.pause_before_retry(retries), stop)) throw Stopped();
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
    return RemoteError(str_cat(name(), " does not answer (", error.what(), "); ",
                               error.timed_out() ? "if it is loading its model, ask again" : "start it",
                               ", or check SILICA_EMBEDDING_BASE_URL"));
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

  Lifetime lifetime_;
  workspace::Settings settings_;
  ModelChoice choice_;
  std::string host_;
  std::string key_;
  mutable std::mutex mutex_;
  mutable std::atomic<bool> is_warming_ = false;
  mutable std::jthread warmer_;  ///< It comes last, so that it ends before what it uses.
};

}  // namespace

std::unique_ptr<Embedder> open_endpoint(const workspace::Settings& settings, const ModelChoice& choice,
                                        Lifetime lifetime) {
  return std::make_unique<Endpoint>(settings, choice, lifetime);
}

}  // namespace silica::vectors
