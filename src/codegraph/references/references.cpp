#include "codegraph/references/references.hpp"

#include <set>

#include "codegraph/references/string_mentions.hpp"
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

Uses in_order(std::vector<Use> rows, std::vector<Use> others) {
  keep_one_per_line(rows);
  keep_one_per_line(others);
  const auto ruled_out = std::ranges::count_if(others, [&](const Use& use) {
    return use.role != Role::definition && !std::ranges::binary_search(rows, place_of(use), {}, place_of);
  });
  std::ranges::stable_partition(rows, &Use::is_proven);
  return {std::move(rows), static_cast<size_t>(ruled_out)};
}

Use use_at(const LexedFile& file, TokenId name, Role role, Verdict verdict) {
  return {&file.source(),          file.line(name), file.token(name).range, role, verdict == Verdict::proven,
          file.symbol_around(name)};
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

void References::for_each_unit(SourceFiles sources, std::string_view name, const FileFilter& filter,
                               const std::stop_token& stop, const std::function<void(Unit&)>& visit) {
  constexpr size_t k_files_at_once = 128;
  if (filter) std::erase_if(sources, [&](const SourceFile* file) { return !filter(*file); });
  for (size_t first = 0; first < sources.size(); first += k_files_at_once) {
    throw_if_stopped(stop);
    const auto some = std::span(sources).subspan(first, std::min(k_files_at_once, sources.size() - first));
    for (Unit* unit : files_.with_name(some, name)) visit(*unit);
  }
}

void References::add_string_mentions(const LexedFile& file, Symbol symbol, std::vector<Use>& rows) {
  for (const StringMention& mention : string_mentions(file, symbol.section->name())) {
    const Section* around = file.symbol_around(mention.literal);
    const Entity entity = graph_.type_path(file.source(), around, symbol.section->name());
    const bool is_proven = contains(entity.symbols, symbol);
    const bool is_export = file[file.statement_start(file.parent(mention.literal))] == "__all__";
    if (is_proven || (entity.kind == Entity::Kind::unknown && !is_callable(symbol.section->kind)))
      rows.push_back(
          {&file.source(), mention.line, mention.name, is_export ? Role::import : Role::reference, is_proven, around});
  }
}

/// C# drops the suffix of `AuditAttribute` where it is applied, and Ruby calls `name=` as `a.name = b`.
void References::add_short_spellings(const UseRequest& request, std::vector<Use>& rows) {
  const Symbol symbol = request.symbol;
  const std::string_view name = symbol.section->name();
  const std::string_view language = symbol.file->language()->name;
  const std::string_view suffix = language == "csharp" ? "Attribute" : "=";
  if (!has_word("csharp ruby", language) || !name.ends_with(suffix) || name == suffix) return;
  const std::string_view written = name.substr(0, name.size() - suffix.size());
  for_each_unit(resolver_.code().files_with_name(written), written, request.filter, request.stop, [&](Unit& unit) {
    const LexedFile& file = unit.file;
    if (!file.is_language(language)) return;
    for (const TokenId id : file.occurrences(written)) {
      const bool is_applied = file[file.parent(id)] == "[" && file.is_any(file.path_start(id) - 1, "[ , :");
      const bool is_assigned = file.is_accessor(id - 1) && file.is_any(id + 1, "= += -= *= |= ||");
      if (language == "csharp" ? !is_applied : !is_assigned) continue;
      const bool is_proven = language == "csharp" && contains(graph_.top_level(file.source(), name).symbols, symbol);
      rows.push_back(use_at(file, id, Role::call, is_proven ? Verdict::proven : Verdict::unproven));
    }
  });
}

void References::add_uses(const UseRequest& request, std::vector<Use>& rows, std::vector<Use>& others) {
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
    for_each_unit(std::move(sources), name, request.filter, request.stop, [&](Unit& unit) {
      const LexedFile& file = unit.file;
      const bool names_owner = owner.section != nullptr && !file.occurrences(owner.section->name()).empty();
      const auto add = [&](TokenId id, Role role, Verdict verdict) {
        if (next > 0 && verdict != Verdict::proven) return;
        (verdict == Verdict::other ? others : rows).emplace_back(use_at(file, id, role, verdict)).names_owner =
            names_owner;
      };
      for (const TokenId id : file.occurrences(name)) {
        const Role role = role_at(file, id);
        add(id, role == Role::reference && is_callable_bare ? Role::call : role, judge.verdict_on(unit, id, role));
      }
      if (next == 0) add_string_mentions(file, symbol, rows);
    });
  }
}

std::vector<Implementation> References::implementations_of(Symbol symbol) {
  if (symbol.file->language() == nullptr) return {};
  if (can_extend(symbol.section->kind)) return find_subtypes(graph_, files_, graph_.canonical(symbol));
  return constructed_by(symbol).section == nullptr ? find_overrides(graph_, files_, symbol)
                                                   : std::vector<Implementation>();
}

void References::add_implementations(const UseRequest& request, std::vector<Use>& rows) {
  std::set<const Section*> listed;
  for (const Use& use : rows) {
    if (use.role == Role::implementation) listed.insert(use.section);
  }
  for (const auto& [symbol, is_proven, is_direct] : implementations_of(request.symbol)) {
    if ((request.filter && !request.filter(*symbol.file)) || (is_direct && listed.contains(symbol.section))) continue;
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
  add_short_spellings(request, rows);
  add_implementations(request, rows);
  prefer_uses_to_definitions(rows);
  return in_order(std::move(rows), std::move(others));
}

std::optional<Uses> References::uses_of(const Variable& variable, const FileFilter& filter,
                                        const std::stop_token& stop) {
  if (variable.holder.file->language() == nullptr) return std::nullopt;
  VariableJudge judge(graph_, files_, inference_, variable);
  if (!judge.is_declared()) return std::nullopt;
  SourceFiles sources = resolver_.code().files_with_name(variable.name);
  std::erase_if(sources, [&](const SourceFile* file) { return !share_resolver(*file, judge.declaring_file()); });
  std::vector<Use> rows;
  std::vector<Use> others;
  for_each_unit(std::move(sources), variable.name, filter, stop, [&](Unit& unit) {
    const LexedFile& file = unit.file;
    for (const TokenId id : file.occurrences(variable.name)) {
      const Role role = judge.declares(file, id) ? Role::definition : role_at(file, id);
      const Verdict verdict = judge.verdict_on(unit, id);
      (verdict == Verdict::other ? others : rows).push_back(use_at(file, id, role, verdict));
    }
  });
  return in_order(std::move(rows), std::move(others));
}

std::optional<Variable> References::variable_at(const SourceFile& source, uint32_t line) {
  constexpr TokenId k_longest_start = 12;
  const Section* holder = source.symbol_at(line);
  Unit* unit = holder == nullptr || is_type(holder->kind) ? files_.of(source) : nullptr;
  if (unit == nullptr) return std::nullopt;
  const LexedFile& file = unit->file;
  TokenId inner = file.first_on_line(line);
  while (file.is_any(file.parent(inner), "( [")) inner = file.parent(inner);
  const TokenId first = file.first_on_line(file.line(inner));
  for (TokenId id = first; id < first + k_longest_start && file.line(id) == file.line(first); ++id) {
    if (!file.is_name(id)) continue;
    const auto declarations =
        holder != nullptr ? find_field(file, *holder, file[id]) : unit->locals.top_level(file[id]);
    if (std::ranges::count(declarations, id, &Declaration::name) > 0)
      return Variable{{&source, holder}, std::string(file[id])};
  }
  return std::nullopt;
}

std::vector<Use> References::left_behind(const SourceFile* home, std::string_view name, const std::stop_token& stop) {
  const auto may_see_home = [&](const SourceFile& file) { return home == nullptr || share_resolver(file, *home); };
  std::vector<Use> rows;
  for_each_unit(resolver_.code().files_with_name(name), name, may_see_home, stop, [&](Unit& unit) {
    for (const TokenId id : unit.file.occurrences(name)) {
      const Role role = role_at(unit.file, id);
      if (role == Role::definition || is_label(unit.file, id)) continue;
      const Meaning meaning = inference_.meaning_of(unit, id);
      // An import from a file that is gone looks like one from outside, but a value's type from outside is certain.
      const bool is_foreign = meaning.receiver && meaning.receiver->kind == ValueType::Kind::external;
      if (meaning.entity.symbols.empty() && meaning.declarations.empty() && !is_foreign)
        rows.push_back(use_at(unit.file, id, role, Verdict::unproven));
    }
  });
  keep_one_per_line(rows);
  return rows;
}

std::vector<Symbol> References::members_named(Symbol type, std::string_view name) {
  if (type.section == nullptr) return {};
  return inference_.member_of(ValueType::instance_of(graph_.canonical(type)), name, false).entity.symbols;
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
