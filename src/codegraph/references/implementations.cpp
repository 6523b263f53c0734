#include "codegraph/references/implementations.hpp"

#include <set>

namespace silica::codegraph {

namespace {

bool is_go_interface(Symbol type) {
  return type.section->kind == SectionKind::interface && type.file->language()->name == "go";
}

std::vector<Symbol> interface_methods(SymbolGraph& graph, Symbol interface) {
  std::vector<Symbol> methods;
  for (const Base& base : graph.lineage(interface)) {
    if (base.type.section == nullptr) continue;
    for (const Section& symbol : base.type.file->symbols()) {
      if (parent_of({base.type.file, &symbol}) == base.type.section) methods.push_back({base.type.file, &symbol});
    }
  }
  return methods;
}

/// Returns how many parameters and results a Go method has.
std::pair<size_t, size_t> shape_of(LexedFiles& files, Symbol method) {
  const Unit* unit = files.of(*method.file);
  const TokenId open = unit != nullptr ? unit->file.parameters_of(*method.section) : k_no_token;
  if (open == k_no_token) return {};
  const LexedFile& file = unit->file;
  const TokenId next = file.after(open);
  const bool has_none = file.starts_line(next) || file.is_any(next, "{ } ;");
  return {file.items_in(open).size(), has_none ? 0 : file[next] == "(" ? file.items_in(next).size() : 1};
}

std::vector<Implementation> go_implementations(SymbolGraph& graph, LexedFiles& files, Symbol interface) {
  const std::vector<Symbol> methods = interface_methods(graph, interface);
  std::vector<Symbol> candidates{interface};
  std::set<Symbol> seen{interface};
  for (const SourceFile* file :
       methods.empty() ? SourceFiles() : graph.resolver().code().files_defining(methods.front().section->name())) {
    if (!share_resolver(*file, *interface.file)) continue;
    for (const Section& symbol : file->symbols()) {
      const Symbol owner =
          symbol.name() == methods.front().section->name() ? graph.owner_of({file, &symbol}) : Symbol();
      if (owner.section != nullptr && seen.insert(owner).second) candidates.push_back(owner);
    }
  }
  std::vector<Implementation> found;
  // A type also has the methods of those that it embeds.
  for (size_t i = 0; i < candidates.size(); ++i) {
    const Symbol type = candidates[i];
    const Satisfaction fit = i == 0 ? Satisfaction::no : has_method_set(graph, files, type, interface);
    if (fit != Satisfaction::no) found.push_back({type, fit == Satisfaction::yes});
    for (const SourceFile* file : graph.resolver().code().files_mentioning(type.section->name())) {
      for (const EdgeView& edge : file->edges()) {
        const Section* outer =
            edge.kind == EdgeKind::base && edge.target == type.section->name() ? declaring_type(*file, edge) : nullptr;
        if (outer != nullptr && graph.inherits({file, outer}, type) && seen.insert({file, outer}).second)
          candidates.push_back({file, outer});
      }
    }
  }
  return found;
}

/// Returns the names under which the file knows a type: its own, and those that its imports give it.
std::set<std::string_view> local_names(const SourceFile& file, std::string_view name) {
  std::set<std::string_view> names{name};
  for (const EdgeView& edge : file.edges()) {
    if (edge.kind == EdgeKind::import && !edge.alias.empty() && (edge.member == name || edge.target.ends_with(name)))
      names.insert(edge.alias);
  }
  return names;
}

void add_direct_subtypes(SymbolGraph& graph, Implementation base, std::set<Symbol>& seen,
                         std::vector<Implementation>& found) {
  const Symbol type = graph.canonical(base.symbol);
  for (const SourceFile* file : graph.resolver().code().files_mentioning(type.section->name())) {
    if (!share_resolver(*file, *type.file)) continue;
    const std::set<std::string_view> names = local_names(*file, type.section->name());
    for (const EdgeView& edge : file->edges()) {
      const Section* subtype =
          edge.kind == EdgeKind::base && names.contains(edge.target) ? declaring_type(*file, edge) : nullptr;
      if (subtype == nullptr) continue;
      const Entity named = graph.base_named(*file, *subtype, edge);
      const bool is_proven = named.as_type().section != nullptr && graph.canonical(named.as_type()) == type;
      const bool is_possible = edge.target == type.section->name() &&
                               (named.kind == Entity::Kind::unknown || named.kind == Entity::Kind::variable);
      if ((is_proven || is_possible) && seen.insert({file, subtype}).second)
        found.push_back({{file, subtype}, is_proven && base.is_proven, base.is_direct});
    }
  }
}

/// Returns whether a method lies in an anonymous class of the type, or in an object literal that may be of it.
std::optional<bool> anonymous_override(SymbolGraph& graph, LexedFiles& files, Symbol method, Symbol type) {
  const Unit* unit = files.of(*method.file);
  if (unit == nullptr) return std::nullopt;
  const LexedFile& file = unit->file;
  const TokenId open = file.parent(file.name_token(*method.section));
  // An object literal says what it is only where a declaration gives its type.
  TokenId base = anonymous_class_base(file, open);
  if (base == k_no_token && file[open - 1] == "=" && file.is_language("typescript")) {
    const TokenId start = type_start(file, open - 2);
    base = file[start - 1] == ":" ? start : k_no_token;
  }
  if (base != k_no_token)
    return graph.inherits(WrittenTypes(graph, files).at(file, base).symbol, type) ? std::optional(true) : std::nullopt;
  const bool is_literal = method.section->kind == SectionKind::method && file.is_language("typescript") &&
                          type.section->kind == SectionKind::interface;
  return is_literal && !file.occurrences(type.section->name()).empty() ? std::optional(false) : std::nullopt;
}

/// In Kotlin a method of the same name without `override` is only an overload.
bool may_override(LexedFiles& files, Symbol method) {
  const Unit* unit = method.file->language()->name == "kotlin" ? files.of(*method.file) : nullptr;
  return unit == nullptr || contains(method.section->signature.of(unit->file.text()), "override");
}

}  // namespace

Satisfaction has_method_set(SymbolGraph& graph, LexedFiles& files, Symbol type, Symbol interface) {
  if (!is_go_interface(interface)) return Satisfaction::no;
  const auto is_external = [](const Base& base) { return base.type.section == nullptr; };
  // `error` is the one external type whose methods are known.
  const bool may_have_more = std::ranges::any_of(
      graph.lineage(type), [&](const Base& base) { return is_external(base) && base.name != "error"; });
  Satisfaction fit = std::ranges::any_of(graph.lineage(interface), is_external) && !graph.inherits(type, interface)
                         ? Satisfaction::perhaps
                         : Satisfaction::yes;
  for (const Symbol wanted : interface_methods(graph, interface)) {
    const auto has_it = [&](const Base& base) {
      return !is_external(base) && !graph.own_members(base.type, wanted.section->name()).empty();
    };
    const auto holder = std::ranges::find_if(graph.lineage(type), has_it);
    if (holder == graph.lineage(type).end()) {
      if (!may_have_more) return Satisfaction::no;
      fit = Satisfaction::perhaps;
    } else if (shape_of(files, graph.own_members(holder->type, wanted.section->name()).front()) !=
               shape_of(files, wanted)) {
      return Satisfaction::no;
    }
  }
  return fit;
}

std::vector<Implementation> find_subtypes(SymbolGraph& graph, LexedFiles& files, Symbol type) {
  if (type.file->language()->name == "go")
    return is_go_interface(type) ? go_implementations(graph, files, type) : std::vector<Implementation>();
  std::set<Symbol> seen{type};
  std::vector<Implementation> found;
  add_direct_subtypes(graph, {type, true, true}, seen, found);
  for (size_t i = 0; i < found.size(); ++i) {
    if (found[i].symbol.section->kind != SectionKind::impl)
      add_direct_subtypes(graph, {found[i].symbol, found[i].is_proven}, seen, found);
  }
  return found;
}

std::vector<Implementation> find_overrides(SymbolGraph& graph, LexedFiles& files, Symbol method) {
  const Symbol owner = graph.owner_of(method);
  const std::string_view name = method.section->name();
  if (owner.section == nullptr || !can_extend(owner.section->kind)) return {};
  std::vector<Implementation> found;
  std::set<Symbol> seen{method};
  for (const Implementation& subtype : find_subtypes(graph, files, owner)) {
    const bool is_block = subtype.symbol.section->kind == SectionKind::impl;
    for (const Symbol each :
         is_block ? children_named(subtype.symbol, name) : graph.own_members(graph.canonical(subtype.symbol), name)) {
      if (seen.insert(each).second && may_override(files, each)) found.push_back({each, subtype.is_proven});
    }
  }
  const code::Syntax& syntax = code::syntax_of(*method.file->language());
  if (!syntax.is("java") && !syntax.is("kotlin") && !syntax.is("scala") && !syntax.is("typescript")) return found;
  for (const SourceFile* file : graph.resolver().code().files_defining(name)) {
    if (!share_resolver(*file, *method.file)) continue;
    for (const Section& symbol : file->symbols()) {
      const bool is_candidate = is_callable(symbol.kind) && symbol.name() == name && !seen.contains({file, &symbol});
      if (const auto is_proven =
              is_candidate && (graph.owner_of({file, &symbol}).section == nullptr || !syntax.is("typescript"))
                  ? anonymous_override(graph, files, {file, &symbol}, owner)
                  : std::nullopt)
        found.push_back({{file, &symbol}, *is_proven});
    }
  }
  return found;
}

std::vector<Symbol> find_overridden(SymbolGraph& graph, Symbol method) {
  const Symbol owner = graph.owner_of(method);
  std::vector<Symbol> found;
  for (const Base& base : owner.section != nullptr ? graph.lineage(owner) : std::vector<Base>()) {
    if (base.type.section == nullptr || base.type == owner) continue;
    if (const std::vector<Symbol>& members = graph.own_members(base.type, method.section->name()); !members.empty())
      found.push_back(members.front());
  }
  return found;
}

}  // namespace silica::codegraph
