#include "engine/find_uses.hpp"

#include <map>

#include "codegraph/references/references.hpp"
#include "document/symbol_lookup.hpp"
#include "engine/cursor.hpp"
#include "engine/find_sources.hpp"
#include "engine/fresh_view.hpp"
#include "engine/target.hpp"
#include "util/utf8.hpp"

namespace silica::engine {

namespace {

using codegraph::Use;

std::vector<FileCount> counts_by_file(const std::vector<Use>& rows) {
  std::map<std::string_view, size_t> counts;
  for (const Use& use : rows) ++counts[use.file->path()];
  std::vector<FileCount> files;
  files.reserve(counts.size());
  for (const auto& [path, count] : counts) files.push_back({std::string(path), count});
  return files;
}

FindReply reply_with(std::vector<Use> rows, codegraph::LexedFiles& files, const FindRequest& request, FindReply reply) {
  std::erase_if(rows, [&](const Use& use) { return !request.role.empty() && name_of(use.role) != request.role; });
  const std::vector<FileCount> counts = counts_by_file(rows);
  reply.total = rows.size();
  reply.files = counts.size();
  // Proven rows come first, so a cursor counts rows in place of naming a path.
  const PageRange page =
      page_of_list(reply.root, request.count ? counts.size() : rows.size(), {request.limit, request.cursor});
  reply.next_cursor = page.page.next_cursor;
  if (request.count) reply.counts.emplace();
  for (size_t i = page.begin; i < page.end; ++i) {
    if (request.count) {
      reply.counts->push_back(counts[i]);
    } else if (const codegraph::Unit* unit = files.of(*rows[i].file)) {
      Match& match =
          reply.matches.emplace_back(search::match_row(unit->file.text(), rows[i].name, rows[i].line, request.context));
      match.path = rows[i].file->path();
      match.section = rows[i].section != nullptr ? rows[i].section->title : "";
      match.role = name_of(rows[i].role);
      if (request.symbol) match.proven = rows[i].is_proven;
    }
  }
  return reply;
}

codegraph::Symbol target_symbol(codegraph::Codebase& code, const Target& target) {
  const codegraph::SourceFile* file = code.find(target.path);
  if (file == nullptr || file->language() == nullptr)
    throw bad_argument(str_cat(target.path, " has no symbols in the index; without symbol, find lists a name's lines"));
  if (target.name.empty() && target.first_line == 0)
    throw bad_argument(str_cat(target.path, " is a file; name a symbol in it, or ask code-pack for its importers"));
  const SectionList named = symbols_named(file->symbols(), target.name);
  const Section* section = target.name.empty() ? file->symbol_at(target.first_line)
                           : named.empty()     ? nullptr
                                               : named.front();
  if (section == nullptr) {
    throw Error(ErrorCode::not_found,
                str_cat(target.path,
                        target.name.empty() ? str_cat(" has no symbol on line ", target.first_line)
                                            : " has no symbol " + shorten(target.name, 200),
                        "; without symbol, find lists a name's lines"));
  }
  return {file, section};
}

/// Takes `Type.field` or `path#variable` apart. Returns nothing if what comes before the name is no type or file.
std::optional<codegraph::Variable> variable_named(codegraph::Codebase& code, TargetFinder& targets,
                                                  const std::string& given) {
  const size_t separator = given.find_last_of(".#:");
  const size_t holder_end = given.find_last_not_of(".#:", separator);
  if (separator == std::string::npos || holder_end == std::string::npos) return std::nullopt;
  try {
    const Target holder = targets.find(given.substr(0, holder_end + 1), true);
    const codegraph::SourceFile* file = code.find(holder.path);
    if (file == nullptr) return std::nullopt;
    return codegraph::Variable{holder.name.empty() ? codegraph::Symbol{file} : target_symbol(code, holder),
                               given.substr(separator + 1)};
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_found) throw;
    return std::nullopt;
  }
}

/// Returns the name that was meant, and its uses.
std::pair<std::string, codegraph::Uses> uses_of_target(codegraph::References& references, TargetFinder& targets,
                                                       const codegraph::FileFilter& filter,
                                                       const FindRequest& request) {
  codegraph::Codebase& code = references.resolver().code();
  try {
    const Target target = targets.find(request.pattern, true);
    const codegraph::Symbol symbol = target_symbol(code, target);
    return {std::string(symbol.section->name()),
            references.uses_of({symbol, target.name.empty(), filter, request.stop})};
  } catch (const Error& error) {
    const auto variable =
        error.code() == ErrorCode::not_found ? variable_named(code, targets, request.pattern) : std::nullopt;
    if (!variable && error.code() == ErrorCode::not_found && !contains(request.pattern, '/'))
      throw Error(error.code(),
                  str_cat("the root defines no ", shorten(repair_utf8(request.pattern), 200),
                          "; name a field with its type, or leave symbol out to list a name's lines, by role too"));
    if (!variable) throw;
    // A type has the members of its bases too.
    const std::vector<codegraph::Symbol> inherited = references.members_named(variable->holder, variable->name);
    if (!inherited.empty())
      return {variable->name, references.uses_of({inherited.front(), false, filter, request.stop})};
    if (auto uses = references.uses_of(*variable, filter, request.stop)) return {variable->name, *std::move(uses)};
    throw;
  }
}

std::string hint_for_no_uses(const codegraph::Uses& uses, std::string_view name) {
  if (std::ranges::any_of(uses.rows, [](const Use& use) { return use.role != codegraph::Role::definition; })) return {};
  const bool is_implicit = name.starts_with("__") || name.starts_with("operator") ||
                           !(is_word_char(name[0]) || contains(std::string_view("$#"), name[0]) || !is_ascii(name[0]));
  return is_implicit ? "no uses by name were found, but the language calls such a symbol without naming it"
                     : "no uses were found in the indexed source; one by reflection, in a string or from outside would "
                       "not show";
}

FindReply with_changes(FreshReply<FindReply> made) {
  made.reply.index.pending += made.changed.size();
  made.reply.unread = made.reply.index.pending;
  return std::move(made.reply);
}

}  // namespace

FindReply find_symbol_uses(indexer::Indexer& index, const Scope& asked, const FindRequest& request) {
  const std::string& root = index.loader().workspace().root;
  const auto find = [&](const std::shared_ptr<const indexer::IndexReader>& reader, codegraph::Codebase& code) {
    const Scope scope = asked.in(reader->snapshot, root);
    TargetFinder targets(root, request.working_folder, [&] { return reader->folders; }, [&] { return &code; });
    if (request.role == name_of(codegraph::Role::implementation)) targets.prefer_types();
    codegraph::FileFilter filter;
    if (!scope.is_everything())
      filter = [&](const codegraph::SourceFile& file) {
        return file.ref() && scope.contains(reader->snapshot, *file.ref());
      };
    codegraph::References references(code);
    auto [name, uses] = uses_of_target(references, targets, filter, request);
    FindReply reply{.root = root,
                    .ruled_out = uses.ruled_out,
                    .hint = hint_for_no_uses(uses, name),
                    .scope = scope.count(*reader),
                    .index = reader->status};
    return reply_with(std::move(uses.rows), references.files(), request, std::move(reply));
  };
  return with_changes(with_fresh_view<FindReply, codegraph::Codebase>(index, request.stop, find));
}

FindReply find_by_role(indexer::Indexer& index, const Scope& asked, const search::Pattern& pattern,
                       const FindRequest& request) {
  const auto find = [&](const std::shared_ptr<const indexer::IndexReader>& reader, codegraph::Codebase& code) {
    const Scope scope = asked.in(reader->snapshot, index.loader().workspace().root);
    std::vector<Use> rows;
    for (const FindSource& candidate : list_sources(index.loader(), *reader, scope, pattern).files) {
      throw_if_stopped(request.stop);
      const codegraph::SourceFile* source = code.find(candidate.path);
      auto text = source != nullptr && source->language() != nullptr ? code.text_of(*source) : std::nullopt;
      if (!text || !pattern.find(*text, 0)) continue;
      const codegraph::LexedFile file(*source, *std::move(text));
      for (auto match = pattern.find(file.text(), 0); match;
           match = pattern.find(file.text(), std::max(match->end, match->begin + 1))) {
        for (code::TokenId id = std::max(file.at_offset(match->begin) - 1, 0);
             id < file.count() && file.token(id).range.begin < match->end; ++id) {
          const bool is_new_line = rows.empty() || rows.back().file != source || rows.back().line != file.line(id);
          if (is_new_line && file.is_name(id) && file.token(id).range.overlaps(*match) &&
              name_of(role_at(file, id)) == request.role)
            rows.push_back(
                {source, file.line(id), file.token(id).range, role_at(file, id), false, file.symbol_around(id)});
        }
      }
    }
    codegraph::LexedFiles files(code);
    return reply_with(
        std::move(rows), files, request,
        {.root = index.loader().workspace().root, .scope = scope.count(*reader), .index = reader->status});
  };
  return with_changes(with_fresh_view<FindReply, codegraph::Codebase>(index, request.stop, find));
}

}  // namespace silica::engine
