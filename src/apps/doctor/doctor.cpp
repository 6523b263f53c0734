#include "apps/doctor/doctor.hpp"

#include <array>

#include "apps/doctor/checks.hpp"
#include "util/json.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"

namespace silica::doctor {
namespace {

std::string_view name_of(Status status) {
  return std::array{"ok", "warn", "fail"}[static_cast<size_t>(status)];
}

std::string_view verdict_of(const std::vector<Result>& results) {
  return worst(results) == Status::warn ? "hold" : name_of(worst(results));
}

}  // namespace

std::vector<Result> examine(const std::string& vault) {
  std::vector<Result> results;
  const auto check = [&](const char* name, const auto& run) {
    try {
      results.push_back(run());
    } catch (const Error& error) {
      results.push_back({Status::fail, error.what(), "mend that, and run `silica-core doctor` again"});
    }
    results.back().name = name;
  };
  const workspace::Settings settings;
  std::optional<indexer::Indexer> index;
  check("root", [&]() -> Result {
    const workspace::Root root = workspace::named_root(vault).value_or(workspace::nearest_root(working_folder()));
    if (!root.named && workspace::requires_explicit_root(root.path))
      return {Status::warn, root.path + " is no project, so no index was checked",
              "change to a project's folder, or pass --vault"};
    const auto workspace = std::make_shared<const workspace::Workspace>(root.path, settings);
    Result result = check_root(*workspace);
    index.emplace(workspace, disk_storage(), false, nullptr);
    return result;
  });
  if (index) {
    const auto check_on_index = [&](const char* name, Result (*run)(indexer::Indexer&)) {
      check(name, [&] { return index->with_recovery([&] { return run(*index); }); });
    };
    check("index", [&] { return check_index(*index); });
    check_on_index("quarantine", check_quarantine);
    check_on_index("sidecars", check_sidecars);
    check_on_index("languages", check_languages);
    check_on_index("embeddings", check_embeddings);
  }
  check("state", [&] { return check_state(settings); });
  check("formats", check_formats);
  check("converters", [&] { return check_converters(settings); });
  check("extras", [&] { return check_extras(settings); });
  check("model", [&] { return check_model(settings); });
  check("clients", check_clients);
  return results;
}

Status worst(const std::vector<Result>& results) {
  return std::ranges::max(results, {}, &Result::status).status;
}

std::string as_json(const std::vector<Result>& results) {
  Json rows = Json::array();
  for (const Result& result : results)
    rows.push_back(
        {{"name", result.name}, {"status", name_of(result.status)}, {"detail", result.detail}, {"hint", result.hint}});
  return Json{{"results", rows}, {"verdict", verdict_of(results)}}.dump(2, ' ', false, Json::error_handler_t::replace) +
         '\n';
}

std::string as_text(const std::vector<Result>& results) {
  std::string text;
  for (const Result& result : results) {
    text += str_cat(padded_right(name_of(result.status), 6), padded_right(result.name, 12), result.detail, '\n');
    if (!result.hint.empty()) text += str_cat(padded_right("", 18), "-> ", result.hint, '\n');
  }
  return without_controls(str_cat(text, "verdict: ", verdict_of(results), '\n'));
}

}  // namespace silica::doctor
