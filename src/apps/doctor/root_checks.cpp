#include "apps/doctor/checks.hpp"
#include "apps/setup/survey.hpp"
#include "code/language.hpp"
#include "engine/engine.hpp"
#include "extract/sidecar.hpp"
#include "indexer/update.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "vectors/dense_index.hpp"

namespace silica::doctor {
namespace {

Result damaged_index(std::string_view what) {
  return {Status::fail, std::string(what), "run `silica-core index`; the next search would also mend what it needs"};
}

bool can_be_made(const std::string& path) {
  const std::string folder = nearest_existing(path);
  return is_folder(folder) && !check_writable(folder);
}

Result check_vectors(vectors::DenseIndex& dense, indexer::Indexer& index, const std::string& remedy) {
  const std::string& model = dense.choice().model;
  dense.check_consent();
  if (!dense.was_embedded()) return {Status::warn, str_cat("no vectors from ", model, "; search is lexical"), remedy};
  const auto vector_status =
      dense.vector_status(std::make_shared<indexer::IndexReader>(indexer::IndexReader{*index.scan()->snapshot}));
  if (!vector_status->vectors->damaged.empty()) return {Status::fail, "a file of vectors is damaged", remedy};
  const std::string detail = str_cat(model, " covers ", vector_status->files.size(), " of ",
                                     vector_status->files.size() + vector_status->missing.size(), " files",
                                     dense.choice().base_url.empty() ? "" : "; its endpoint was not tried");
  return vector_status->missing.empty() ? Result{Status::ok, detail} : Result{Status::warn, detail, remedy};
}

}  // namespace

Result check_root(const workspace::Workspace& workspace) {
  const Directory readable(workspace.root);
  if (workspace::is_adopted(workspace.root)) return {Status::ok, workspace.root};
  return {Status::warn, workspace.root + " is not adopted, so the MCP server will not serve it",
          "run `silica-core init`"};
}

Result check_index(indexer::Indexer& index) {
  const workspace::Workspace& workspace = index.loader().workspace();
  if (!can_be_made(workspace.state_folder)) {
    return {Status::fail, str_cat(workspace.state_folder, " cannot be written, so every search indexes anew"),
            "set SILICA_HOME to a folder that you can write"};
  }
  try {
    const auto scan = index.scan();
    if (scan->snapshot->damaged) return damaged_index("a file of the index is missing or damaged");
    for (const index::LiveSegment& segment : scan->snapshot->segments) segment->verify();
    const index::Snapshot current = indexer::without_outdated(*scan->snapshot, scan->changes);
    current.for_each_file([&](index::FileRef ref) {
      if (current.has_lost_text(ref, index.loader())) throw Corrupt(str_cat("the stored text of ", current.path(ref)));
    });
    const IndexStatus status = scan->status();
    const std::string remedy = "run `silica-core index`, or just search";
    if (status.state == IndexStatus::State::cold) return {Status::warn, "not built yet", remedy};
    if (status.pending > 0)
      return {Status::warn, str_cat(count_of(status.pending, "file"), " changed since it was built"), remedy};
    if (status.docs == 0) return {Status::warn, "it holds no file", "see `silica-core files --status excluded`"};
    return {Status::ok, str_cat(count_of(status.docs, "file"), ", all checksums right")};
  } catch (const Corrupt& error) {
    return damaged_index(error.what());
  }
}

Result check_quarantine(indexer::Indexer& index) {
  std::vector<std::string> problems;
  std::vector<std::string> remedies;
  for (const char* status : {"failed", "unconverted"}) {
    const FilesReply reply = engine::run_files(index, {.status = status, .limit = 1});
    if (reply.files.empty()) continue;
    const FileRow& first = reply.files.front();
    problems.push_back(str_cat(reply.total, ' ', status, ", such as ", first.path, " (", first.reason, ')'));
    remedies.push_back(str_cat("`silica-core files --status ", status, '`'));
  }
  if (problems.empty()) return {Status::ok, "no file is failed or unconverted"};
  return {Status::warn, join(problems, "; "),
          str_cat("list them with ", join(remedies, " and "), "; `silica-core import PATH` converts scans")};
}

Result check_sidecars(indexer::Indexer& index) {
  const workspace::Workspace& workspace = index.loader().workspace();
  std::vector<std::string> stale;
  const auto scan = index.scan();
  for (const auto& folder : scan->folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      // The source file may be excluded by a rule, so start from the sidecars and follow them back.
      const auto source = entry.reason.empty() ? extract::named_source(workspace.root, entry.path) : std::nullopt;
      if (source &&
          extract::recorded_state(index.loader(), *source, entry.path, extract::Caching::off) == SourceState::stale)
        stale.push_back(str_cat(entry.path, " (of ", *source, ')'));
    }
  }
  if (stale.empty()) return {Status::ok, "none is older than its source"};
  constexpr size_t k_max_listed = 20;
  const size_t count = stale.size();
  std::ranges::sort(stale);
  stale.resize(std::min(count, k_max_listed));
  return {Status::warn, str_cat(count, " stale: ", join(stale, ", "), count > stale.size() ? ", …" : ""),
          "run `silica-core import` on each source or on its folder, or delete the sidecar"};
}

Result check_languages(indexer::Indexer& index) {
  if (!index.loader().workspace().config.index_code)
    return {Status::ok, "source is left out", "`sources` in vault.yaml, or SILICA_INDEX_CODE, turns it on"};
  const auto snapshot = index.scan()->snapshot;
  std::map<std::string_view, size_t> counts;
  std::vector<std::string> unparsed;
  snapshot->for_each_file([&](index::FileRef ref) {
    const code::Language* language = code::language_of(snapshot->path(ref));
    if (language == nullptr || snapshot->file(ref).status != FileStatus::indexed) return;
    ++counts[language->name];
    if (const std::string note = snapshot->note(ref); !note.empty())
      unparsed.push_back(str_cat(snapshot->path(ref), " (", note, ')'));
  });
  std::string detail;
  for (const auto& [name, count] : counts) detail += str_cat(detail.empty() ? "" : ", ", name, ' ', count);
  if (unparsed.empty()) return {Status::ok, detail.empty() ? "no source is indexed" : detail};
  return {Status::ok, str_cat(detail, "; ", unparsed.size(), " searched without symbols, such as ", unparsed.front()),
          "`silica-core files` gives each reason"};
}

Result check_embeddings(indexer::Indexer& index) {
  const workspace::Workspace& workspace = index.loader().workspace();
  if (vectors::is_choice_damaged(workspace)) return {Status::fail, vectors::k_damaged_choice, vectors::k_choose_again};
  const bool is_hybrid =
      workspace::is_adopted(workspace.root) &&
      std::ranges::any_of(setup::survey_clients(), [](const setup::ClientState& state) {
        return state.entry && setup::flag_value(state.entry->command, "--retrieval") == "local-hybrid";
      });
  const auto chosen = vectors::choose_model(workspace, false);
  const auto choice = chosen ? chosen : vectors::choose_model(workspace, is_hybrid);
  const std::string remedy =
      str_cat("run `", chosen || !choice ? "" : str_cat("SILICA_EMBEDDING_MODEL=", choice->model, ' '),
              "silica-core index --embed`");
  if (!choice)
    return {Status::ok, "off: search is lexical", str_cat("to search by meaning too, ", vectors::k_choose_again)};
  try {
    vectors::DenseIndex dense(index.loader(), disk_storage(), *choice, nullptr);
    return check_vectors(dense, index, remedy);
  } catch (const vectors::NotDownloaded&) {
    return {Status::warn, str_cat(choice->model, " is not downloaded yet, so search is lexical"), remedy};
  } catch (const Corrupt&) {
    throw;
  } catch (const Error& error) {
    return {Status::warn, str_cat(choice->model, " cannot be used, so search is lexical"), error.what()};
  }
}

}  // namespace silica::doctor
