#include "codegraph/focused_pack.hpp"
#include "codegraph/pack.hpp"
#include "engine/bounds.hpp"
#include "engine/diff_pack.hpp"
#include "engine/engine.hpp"
#include "engine/fresh_view.hpp"
#include "engine/target.hpp"
#include "engine/trace_pack.hpp"
#include "extract/unreadable.hpp"
#include "util/utf8.hpp"

namespace silica::engine {
namespace {

codegraph::PackTarget parse_target(const std::string& root, codegraph::Codebase& code,
                                   const indexer::IndexReader& reader, const CodePackRequest& request) {
  try {
    Target target = TargetFinder(
                        root, request.working_folder, [&] { return reader.folders; }, [&] { return &code; })
                        .find(request.target, true);
    return {std::move(target.path), {}, std::move(target.name), target.first_line, target.last_line, request.stop};
  } catch (const ElsewhereError&) {
    throw;
  } catch (const Corrupt&) {
    throw;
  } catch (const Error& error) {
    throw bad_argument(error.what());
  }
}

Document load_target(const extract::Loader& loader, const index::Snapshot& snapshot, const std::string& path,
                     std::vector<std::string>& notes, const std::stop_token& stop) {
  const auto ref = snapshot.find(path);
  if (ref && snapshot.file(*ref).status == FileStatus::indexed) {
    if (auto document = snapshot.current_document(*ref, loader, true)) return *std::move(document);
  } else {
    notes.emplace_back("note: the file is not indexed, so it was parsed alone and nothing leads to it");
  }
  try {
    uint64_t content_hash = 0;
    return loader.load(path, loader.open(path), content_hash, stop);
  } catch (const extract::Unreadable& rejection) {
    throw bad_argument(str_cat(path, ": ", rejection.what()));
  } catch (const SystemError& error) {
    throw bad_argument(str_cat(path, ' ', unreadable_reason(error.cause())));
  }
}

CodePackReply pack_from(codegraph::Codebase& code, const extract::Loader& loader, const indexer::IndexReader& reader,
                        const CodePackRequest& request) {
  CodePackReply reply{.root = loader.workspace().root, .head_ref = workspace::head_commit(loader.workspace().root)};
  for (const code::Language& language : code::languages()) reply.languages.emplace_back(language.name);
  std::vector<std::string> wanted;
  for (const std::string& names : request.sections) {
    for (const std::string_view name : split(names, ',')) wanted.emplace_back(trim(name));
  }

  if (reader.status.pending > 0)
    reply.dropped.push_back(
        str_cat("note: ", reader.status.pending, " files are still being indexed, and may hold more"));
  if (!request.trace.empty() || !request.diff.empty()) {
    TargetFinder targets(reply.root, request.working_folder, [&] { return reader.folders; }, [&] { return &code; });
    request.diff.empty() ? pack_trace(code, targets, request, reply) : pack_diff(code, loader, targets, request, reply);
    for (const std::string& note : request.focused ? reply.dropped : std::vector<std::string>())
      reply.text += note.starts_with("note") ? note + '\n' : "";
    reply.text.resize(first_characters(reply.text, request.budget_chars).size());
    return reply;
  }
  codegraph::PackTarget target = parse_target(reply.root, code, reader, request);
  target.document = load_target(loader, reader.snapshot, target.path, reply.dropped, request.stop);
  if (!target.document.note.empty()) reply.dropped.push_back("note: " + target.document.note);
  (request.focused ? codegraph::build_focused_pack : codegraph::build_pack)(code, target, request.budget_chars, wanted,
                                                                            reply);
  return reply;
}

}  // namespace

CodePackReply run_code_pack(indexer::Indexer& index, const CodePackRequest& request) {
  k_size_bounds.check("budget_chars", request.budget_chars);
  if (std::ranges::count(std::array{request.target.empty(), request.trace.empty(), request.diff.empty()}, false) > 1)
    throw bad_argument("give only one of target, trace and diff");
  const auto pack = [&](const std::shared_ptr<const indexer::IndexReader>& reader, codegraph::Codebase& code) {
    return pack_from(code, index.loader(), *reader, request);
  };
  auto made = with_fresh_view<CodePackReply, codegraph::Codebase>(index, request.stop, pack);
  for (const std::string& path : made.changed) {
    made.reply.dropped.push_back(str_cat("note: ", path, " changed while the pack was made"));
    if (request.focused)
      made.reply.text =
          first_characters(str_cat(made.reply.dropped.back(), '\n', made.reply.text), request.budget_chars);
  }
  return std::move(made.reply);
}

}  // namespace silica::engine
