#include "codegraph/pack.hpp"
#include "document/symbol_lookup.hpp"
#include "engine/bounds.hpp"
#include "engine/engine.hpp"
#include "engine/fresh_view.hpp"
#include "extract/unreadable.hpp"
#include "util/utf8.hpp"
#include "workspace/confine.hpp"

namespace silica::engine {
namespace {

/// Returns nothing if there is no such file.
std::optional<std::string> existing_file(const std::string& root, std::string_view path) {
  try {
    return workspace::confine_file(root, path);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::not_found) return std::nullopt;
    throw bad_argument(error.what());
  }
}

codegraph::PackTarget find_symbol(codegraph::Codebase& code, const std::string& name) {
  constexpr size_t k_max_listed = 30;
  std::vector<std::pair<const codegraph::SourceFile*, const Section*>> found;
  for (const codegraph::SourceFile* file : code.files_defining(name.substr(name.find_last_of(".:#") + 1))) {
    for (const Section* symbol : symbols_named(file->symbols(), name)) {
      // Overloads in one file are one choice.
      if (found.empty() || found.back().first != file || found.back().second->title != symbol->title)
        found.emplace_back(file, symbol);
    }
  }
  const auto only_declares = [](const auto& each) {
    return each.second->kind == SectionKind::prototype || each.second->kind == SectionKind::impl;
  };
  if (!std::ranges::all_of(found, only_declares)) std::erase_if(found, only_declares);
  if (found.empty())
    throw bad_argument(str_cat("no file or symbol is named ", shorten(name, 200), "; `search` finds one by its words"));
  if (found.size() == 1) return {found[0].first->path(), {}, found[0].second->title};
  std::vector<std::string> choices;
  for (size_t i = 0; i < found.size() && i < k_max_listed; ++i)
    choices.push_back(str_cat(found[i].first->path(), '#', found[i].second->title));
  throw bad_argument(str_cat(found.size(), " symbols match; name one: ", join(choices, ", "),
                             found.size() > k_max_listed ? ", …" : ""));
}

codegraph::PackTarget parse_target(const std::string& root, codegraph::Codebase& code, const std::string& given) {
  if (trim(given).empty())
    throw bad_argument("the target is empty; give a path, path#Symbol, path:line or a symbol's name");
  if (const auto path = existing_file(root, given)) return {*path};
  // A path may hold `#` itself, as in `C#/a.cs`.
  for (size_t hash = given.find('#', 1); hash != std::string::npos; hash = given.find('#', hash + 1)) {
    if (const auto path = existing_file(root, given.substr(0, hash))) return {*path, {}, given.substr(hash + 1)};
  }
  // `file:12`, `file:12:5` and `file:12:in`, as tracebacks and compilers print it.
  for (size_t colon = given.find(':', 1); colon != std::string::npos; colon = given.find(':', colon + 1)) {
    const std::string line = given.substr(colon + 1, given.find(':', colon + 1) - colon - 1);
    const auto path = parse_number<uint32_t>(line) ? existing_file(root, given.substr(0, colon)) : std::nullopt;
    if (path) return {*path, {}, 'L' + line};
  }
  if (contains(given, '/')) throw bad_argument(str_cat(shorten(given, 200), " names no file; paths start at the root"));
  return find_symbol(code, given);
}

Document load_target(const extract::Loader& loader, const index::Snapshot& snapshot, const std::string& path,
                     std::vector<std::string>& notes) {
  const auto ref = snapshot.find(path);
  if (ref && snapshot.file(*ref).status == FileStatus::indexed) {
    if (auto document = snapshot.current_document(*ref, loader, true)) return *std::move(document);
  } else {
    notes.emplace_back("note: the file is not indexed, so it was parsed alone and nothing leads to it");
  }
  try {
    uint64_t content_hash = 0;
    return loader.load(path, loader.open(path), content_hash);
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

  codegraph::PackTarget target = parse_target(reply.root, code, request.target);
  target.document = load_target(loader, reader.snapshot, target.path, reply.dropped);
  if (!target.document.note.empty()) reply.dropped.push_back("note: " + target.document.note);
  if (reader.status.pending > 0)
    reply.dropped.push_back(
        str_cat("note: ", reader.status.pending, " files are still being indexed, and may hold more"));
  codegraph::build_pack(code, target, request.budget_chars, wanted, reply);
  return reply;
}

}  // namespace

CodePackReply run_code_pack(indexer::Indexer& index, const CodePackRequest& request) {
  k_size_bounds.check("budget_chars", request.budget_chars);
  const auto pack = [&](const std::shared_ptr<const indexer::IndexReader>& reader, codegraph::Codebase& code) {
    return pack_from(code, index.loader(), *reader, request);
  };
  auto made = with_fresh_view<CodePackReply, codegraph::Codebase>(index, request.stop, pack);
  for (const std::string& path : made.changed)
    made.reply.dropped.push_back(str_cat("note: ", path, " changed while the pack was made"));
  return std::move(made.reply);
}

}  // namespace silica::engine
