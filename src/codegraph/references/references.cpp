#include "codegraph/references/references.hpp"

#include <set>

#include "util/error.hpp"
#include "util/memoize.hpp"

namespace silica::codegraph {

namespace {

auto place_of(const Use& use) {
  return std::tie(use.file->path(), use.line);
}

/// Keeps the strongest row of each line.
void keep_one_per_line(std::vector<Use>& rows) {
  std::ranges::sort(rows, {}, [](const Use& use) {
    return std::tuple_cat(place_of(use), std::tuple(!use.is_proven, use.role, use.name.begin));
  });
  const auto repeats = std::ranges::unique(rows, {}, place_of);
  rows.erase(repeats.begin(), repeats.end());
}

/// A one-line function that calls itself has a call there, which its definition must not hide.
void prefer_uses_to_definitions(std::vector<Use>& rows) {
  std::set<std::pair<const SourceFile*, uint32_t>> called;
  for (const Use& use : rows) {
    if (use.role == Role::call && use.is_proven) called.emplace(use.file, use.line);
  }
  std::erase_if(rows,
                [&](const Use& use) { return use.role == Role::definition && called.contains({use.file, use.line}); });
}

/// Python quotes a type in an annotation before it is defined, and in `__all__`.
std::vector<TokenId> quoted_mentions(const LexedFile& file, std::string_view name) {
  std::vector<TokenId> ids;
  for (TokenId id = 0; file.is_language("python") && id < file.count(); ++id) {
    if (file.is_literal(id) && file[id].size() == name.size() + 2 && file[id].substr(1, name.size()) == name &&
        (file[id - 1] == "->" || (file[id - 1] == ":" && file[file.parent(id)] != "{") ||
         file[file.statement_start(file.parent(id))] == "__all__" ||
         (file[id - 1] == "[" && is_upper(name[0]) && file.is_name(id - 2))))
      ids.push_back(id);
  }
  return ids;
}

}  // namespace

Symbol References::constructed_by(Symbol symbol) {
  const Symbol owner = graph_.owner_of(symbol);
  if (owner.section == nullptr) return {};
  const std::string_view name = symbol.section->name();
  return has_word(symbol.file->language()->constructors, name == owner.section->name() ? "<type>" : name) ? owner
                                                                                                          : Symbol();
}

std::vector<std::string_view> References::aliases_in(const SourceFile& file, std::string_view name, Symbol symbol) {
  const Renames& renames = memoize(renames_, &file, [&] {
    Renames all;
    for (const EdgeView& edge : file.edges()) {
      if (edge.kind != EdgeKind::import || edge.alias.empty()) continue;
      const std::string_view last_name = edge.target.substr(edge.target.find_last_of("./:\\") + 1);
      all.emplace(edge.member.empty() ? last_name : edge.member, edge.alias);
    }
    return all;
  });
  std::vector<std::string_view> aliases;
  for (auto [each, end] = renames.equal_range(name); each != end; ++each) {
    if (std::ranges::any_of(graph_.top_level(file, each->second).symbols,
                            [&](Symbol found) { return graph_.is_same(found, symbol); }))
      aliases.push_back(each->second);
  }
  return aliases;
}

void References::add_uses(const UseRequest& request, std::vector<Use>& rows, std::vector<Use>& others) {
  constexpr size_t k_files_at_once = 128;
  const Symbol symbol = request.symbol;
  Judge judge(graph_, files_, inference_, symbol, request.is_one_overload);
  const bool is_callable_bare =
      is_callable(symbol.section->kind) && code::syntax_of(*symbol.file->language()).has(code::Syntax::k_bare_calls);
  // The list of names grows when a file imports or exports the symbol under another.
  std::vector<std::string_view> names{symbol.section->name()};
  std::set<std::string_view> known(names.begin(), names.end());
  const Symbol owner = graph_.owner_of(symbol);
  for (size_t next = 0; next < names.size(); ++next) {
    const std::string_view name = names[next];
    SourceFiles sources = name == "default" && next > 0 ? resolver_.code().files_mentioning(name)
                                                        : resolver_.code().files_with_name(name);
    if (!contains(sources, symbol.file)) sources.push_back(symbol.file);
    std::erase_if(sources, [&](const SourceFile* file) { return !share_resolver(*file, *symbol.file); });
    for (const SourceFile* file : owner.section == nullptr ? sources : SourceFiles()) {
      for (const std::string_view alias : aliases_in(*file, name, symbol)) {
        if (known.insert(alias).second) names.push_back(alias);
      }
    }
    if (name == "default" && next > 0) continue;
    if (request.filter) std::erase_if(sources, [&](const SourceFile* file) { return !request.filter(*file); });
    for (size_t first = 0; first < sources.size(); first += k_files_at_once) {
      throw_if_stopped(request.stop);
      for (Unit* unit : files_.with_name(
               std::span(sources).subspan(first, std::min(k_files_at_once, sources.size() - first)), name)) {
        const LexedFile& file = unit->file;
        const bool names_owner = owner.section != nullptr && !file.occurrences(owner.section->name()).empty();
        const auto add = [&](TokenId id, Role role, Verdict verdict) {
          if (next > 0 && verdict != Verdict::proven) return;
          (verdict == Verdict::other ? others : rows)
              .push_back({&file.source(), file.line(id), file.token(id).range, role, verdict == Verdict::proven,
                          file.symbol_around(id), names_owner});
        };
        for (const TokenId id : file.occurrences(name)) {
          const Role role = role_at(file, id);
          add(id, role == Role::reference && is_callable_bare ? Role::call : role, judge.verdict_on(*unit, id, role));
        }
        for (const TokenId id : next == 0 ? quoted_mentions(file, name) : std::vector<TokenId>()) {
          if (contains(graph_.top_level(file.source(), name).symbols, symbol))
            add(id, Role::reference, Verdict::proven);
        }
      }
    }
  }
}

std::vector<Implementation> References::implementations_of(Symbol symbol) {
  if (symbol.file->language() == nullptr) return {};
  if (can_extend(symbol.section->kind)) return find_subtypes(graph_, files_, graph_.canonical(symbol));
  return constructed_by(symbol).section == nullptr ? find_overrides(graph_, files_, symbol)
                                                   : std::vector<Implementation>();
}

void References::add_implementations(const UseRequest& request, std::vector<Use>& rows) {
  for (const auto& [symbol, is_proven, is_direct] : implementations_of(request.symbol)) {
    const auto is_listed = [&, found = symbol](const Use& use) {
      return use.role == Role::implementation && use.file == found.file && use.section == found.section;
    };
    if ((request.filter && !request.filter(*symbol.file)) || (is_direct && std::ranges::any_of(rows, is_listed)))
      continue;
    const Unit* unit = files_.of(*symbol.file);
    if (unit == nullptr) continue;
    const TokenId name = unit->file.name_token(*symbol.section);
    const code::Token& token =
        unit->file.token(name != k_no_token ? name : unit->file.at_offset(symbol.section->signature.begin));
    rows.push_back({symbol.file, token.line, token.range, Role::implementation, is_proven, symbol.section});
  }
}

Uses References::uses_of(const UseRequest& given) {
  if (given.symbol.file->language() == nullptr) return {};
  UseRequest request = given;
  if (can_extend(request.symbol.section->kind)) request.symbol = graph_.canonical(request.symbol);
  std::vector<Use> rows;
  std::vector<Use> others;
  if (const Symbol type = constructed_by(request.symbol); type.section != nullptr) {
    add_uses({type, false, request.filter, request.stop}, rows, others);
    std::erase_if(rows, [](const Use& use) { return use.role != Role::call; });
    others.clear();
  }
  const size_t constructions = rows.size();
  add_uses(request, rows, others);
  // A constructor that has its type's name is defined under it, and every other use of that name is the type's.
  if (const Symbol type = constructed_by(request.symbol);
      type.section != nullptr && type.section->name() == request.symbol.section->name())
    rows.erase(std::remove_if(rows.begin() + static_cast<ptrdiff_t>(constructions), rows.end(),
                              [](const Use& use) { return use.role != Role::definition; }),
               rows.end());
  add_implementations(request, rows);
  prefer_uses_to_definitions(rows);
  keep_one_per_line(rows);
  keep_one_per_line(others);
  const auto ruled_out = std::ranges::count_if(others, [&](const Use& use) {
    return use.role != Role::definition && !std::ranges::binary_search(rows, place_of(use), {}, place_of);
  });
  std::ranges::stable_partition(rows, &Use::is_proven);
  return {std::move(rows), static_cast<size_t>(ruled_out)};
}

std::vector<Symbol> References::named_in(const SourceFile& source, uint32_t first_line, uint32_t last_line) {
  constexpr TokenId k_most_tokens = 20'000;
  Unit* unit = files_.of(source);
  if (unit == nullptr) return {};
  const LexedFile& file = unit->file;
  std::vector<Symbol> named;
  std::set<Symbol> seen;
  const TokenId first = file.first_on_line(first_line);
  for (TokenId id = first, end = std::min(file.first_on_line(last_line + 1), first + k_most_tokens); id < end; ++id) {
    if (!file.is_operand(id) || file.defined_at(id) != nullptr || is_label(file, id)) continue;
    const Entity entity = inference_.meaning_of(*unit, id).entity;
    if (entity.symbols.empty()) continue;
    const auto defined =
        std::ranges::find_if(entity.symbols, [](Symbol each) { return each.section->kind != SectionKind::prototype; });
    const Symbol symbol = defined != entity.symbols.end() ? *defined : entity.symbols.front();
    const bool is_inside =
        symbol.file == &source && symbol.section->end_line >= first_line && symbol.section->line <= last_line;
    if (!is_inside && seen.insert(symbol).second) named.push_back(symbol);
  }
  return named;
}

}  // namespace silica::codegraph
