#include "codegraph/references/judge.hpp"

#include "util/path.hpp"

namespace silica::codegraph {

namespace {

using code::Syntax;

bool is_function(SectionKind kind) {
  return is_callable(kind) || kind == SectionKind::prototype;
}

/// Whether the function can take this many arguments.
bool takes(const LexedFile& file, const Section& function, size_t arguments) {
  const TokenId open = file.parameters_of(function);
  if (open == k_no_token) return true;
  size_t most = file.items_in(open).size();
  size_t least = most;
  for (TokenId id = open + 1; id < file.partner(open); id = file.after(id)) {
    if (file.is_any(id, "= ... vararg params this void") && least > 0) --least;
    if (file.is_any(id, "... vararg params")) most = SIZE_MAX;
  }
  return least <= arguments && arguments <= most;
}

bool is_static_function(const LexedFile& file, const Section& symbol) {
  return file[file.at_offset(symbol.signature.begin)] == "static" &&
         has_word("c cc cpp cxx", extension_of(file.source().path()));
}

}  // namespace

Judge::Judge(SymbolGraph& graph, LexedFiles& files, Inference& inference, Symbol target, bool is_one_overload)
    : graph_(graph),
      files_(files),
      inference_(inference),
      target_(target),
      owner_(graph.owner_of(target)),
      is_one_overload_(is_one_overload) {
  if (const Unit* unit = files.of(*target.file)) extended_ = inference.types().extended_by(unit->file, *target.section);
}

bool Judge::is_target(const Entity& entity) {
  return std::ranges::any_of(entity.symbols, [&](Symbol each) { return graph_.is_same(each, target_); });
}

/// An import that leads to no file may still be ours, through a search path or an alias that we do not know.
bool Judge::may_be_our_module(const LexedFile& file, std::string_view local_name) const {
  const ImportResolver& imports = resolver_for(file.source());
  return std::ranges::any_of(file.source().edges(), [&](const EdgeView& edge) {
    if (edge.kind != EdgeKind::import || imports.local_name(edge) != local_name) return false;
    if (edge.target.find_first_of(".~#$") == 0 || edge.target.starts_with("@/") || edge.target.starts_with("crate") ||
        edge.target.starts_with("super"))
      return true;
    if (imports.external_name(edge).empty() || !target_.file->package().empty()) return false;
    const std::string names = replace_all(replace_all(edge.target, ".", "/"), "@", "");
    const std::vector<std::string_view> own = split(without_extension(target_.file->path()), '/');
    return std::ranges::any_of(split(names, '/'), [&](std::string_view name) { return contains(own, name); }) ||
           own.size() <= 2;
  });
}

Verdict Judge::of_entity(const Entity& entity, const LexedFile& file, std::string_view local_name) {
  if (is_target(entity)) return Verdict::proven;
  switch (entity.kind) {
    case Entity::Kind::external:
      return owner_.section == nullptr && may_be_our_module(file, local_name) ? Verdict::unproven : Verdict::other;
    case Entity::Kind::module: return Verdict::other;
    case Entity::Kind::symbol: {
      // A prototype that we could not tie to a definition may still declare this one.
      const auto only_declares = [&](Symbol each) {
        return each.section->kind == SectionKind::prototype && graph_.owner_of(each).section == nullptr;
      };
      return owner_.section == nullptr && resolver_for(file.source()).rules().has_headers &&
                     std::ranges::all_of(entity.symbols, only_declares)
                 ? Verdict::unproven
                 : Verdict::other;
    }
    default:
      return owner_.section == nullptr || !resolver_for(file.source()).rules().methods_need_receiver ? Verdict::unproven
                                                                                                     : Verdict::other;
  }
}

Verdict Judge::of_import(Unit& unit, TokenId name) {
  const LexedFile& file = unit.file;
  const bool is_renamed = file.is_any(name + 1, "as : =>") && file.is_name(name + 2);
  if (file.is_language("python") && (file.is_accessor(name - 1) || file.is_any(name + 1, ". import")))
    return Verdict::other;
  const bool is_step = file.is_accessor(name + 1) && file[name + 2] != "{";
  if (is_step || (file.is_accessor(name + 1) && owner_.section == nullptr)) {
    const Entity step = inference_.meaning_of(unit, name).entity;
    return is_target(step)                                                        ? Verdict::proven
           : step.kind == Entity::Kind::unknown && is_type(target_.section->kind) ? Verdict::unproven
                                                                                  : Verdict::other;
  }
  // A re-export binds no local name, and one name can be imported twice, so the statement's own edge decides.
  const std::string_view local = file[is_renamed ? name + 2 : name];
  const std::vector<EdgeView>& edges = file.source().edges();
  const auto end =
      std::ranges::upper_bound(edges, file.line(std::max(name, file.after(file.parent(name)))), {}, &EdgeView::line);
  const auto edge = std::find_if(std::make_reverse_iterator(end), edges.rend(), [&](const EdgeView& each) {
    return each.kind == EdgeKind::import && !each.member.empty() &&
           resolver_for(file.source()).local_name(each) == local;
  });
  const Import* import = edge == edges.rend() ? nullptr : &graph_.resolver().resolve(file.source(), *edge);
  if (import != nullptr && !import->files.empty() && !import->member.empty())
    return of_entity(graph_.in_module(import->files, import->member), file, local);
  return of_entity(graph_.top_level(file.source(), local), file, local);
}

/// A call through a base type or an interface may reach the target at run time, and one through a subtype that
/// overrides it belongs to the same family.
bool Judge::may_dispatch_here(const ValueType& receiver) {
  if (owner_.section == nullptr || !is_function(target_.section->kind) || receiver.is_exact) return false;
  if (receiver.kind == ValueType::Kind::external) {
    const auto is_that_base = [&](const Base& base) { return base.name == receiver.name; };
    return owner_.section->kind == SectionKind::trait || owner_.section->kind == SectionKind::impl ||
           std::ranges::any_of(graph_.lineage(owner_), is_that_base);
  }
  if (receiver.kind != ValueType::Kind::instance &&
      !(receiver.kind == ValueType::Kind::symbol && target_.file->language()->name == "rust"))
    return false;
  const auto satisfies = [&](Symbol type, Symbol interface) {
    return has_method_set(graph_, files_, type, interface) != Satisfaction::no;
  };
  return graph_.inherits(owner_, receiver.symbol) || graph_.inherits(receiver.symbol, owner_) ||
         satisfies(owner_, receiver.symbol) || satisfies(receiver.symbol, owner_);
}

Verdict Judge::of_missing_member(const ValueType& receiver, const LexedFile& file, TokenId name) {
  if (extended_) {
    const bool fits = receiver.kind == extended_->kind &&
                      (receiver.kind == ValueType::Kind::instance
                           ? graph_.inherits(receiver.symbol, extended_->symbol)
                           : receiver.kind == ValueType::Kind::external && receiver.name == extended_->name);
    return fits || (receiver.kind != ValueType::Kind::unknown &&
                    is_target(graph_.top_level(file.source(), file[name])) &&
                    graph_.top_level(file.source(), file[name]).symbols.size() == 1 &&
                    receiver.kind != ValueType::Kind::external)
               ? Verdict::proven
               : Verdict::unproven;
  }
  const bool is_value = receiver.kind == ValueType::Kind::instance || receiver.kind == ValueType::Kind::external;
  if (owner_.section == nullptr && parent_of(target_) == nullptr && !contains(target_.section->title, '.')) {
    // Only a module has a top-level name as its member, and only a dynamic language keeps a module in a variable.
    const bool is_path = file.is_any(name - 1, ":: \\") ||
                         (!file.has(Syntax::k_arrow_members) && !file.is_language("rust") && !file.is_language("go"));
    return !is_value && (is_path || file.has(Syntax::k_dynamic)) &&
                   !(file.is_language("java") && !is_type(target_.section->kind))
               ? Verdict::unproven
               : Verdict::other;
  }
  if (file.has(Syntax::k_separate_methods) && is_function(target_.section->kind) && file[name - 1] != "::" &&
      file.arguments_of(name) == k_no_token)
    return Verdict::other;
  // A member that none of our bases declares may be one of an external base.
  const bool has_external_base = receiver.symbol.section != nullptr &&
                                 std::ranges::any_of(graph_.lineage(receiver.symbol),
                                                     [](const Base& base) { return base.type.section == nullptr; });
  const auto is_our_name = [&](const Base& base) {
    return base.type.section == nullptr && !graph_.resolver().code().files_defining(base.name).empty();
  };
  if (has_external_base && !file.is_language("rust") && !may_dispatch_here(receiver) && !file.has(Syntax::k_dynamic) &&
      std::ranges::none_of(graph_.lineage(receiver.symbol), is_our_name))
    return Verdict::other;
  return Verdict::unproven;
}

Verdict Judge::of_member(const Meaning& meaning, const LexedFile& file, TokenId name) {
  const ValueType& receiver = *meaning.receiver;
  if (is_target(meaning.entity)) return Verdict::proven;
  if (!meaning.is_found() || (extended_ && receiver.kind == ValueType::Kind::external))
    return of_missing_member(receiver, file, name);
  if (meaning.entity.kind == Entity::Kind::variable)
    return owner_.section == nullptr ? Verdict::unproven : Verdict::other;
  if (receiver.kind == ValueType::Kind::external_name) {
    const std::string_view head = file[file.path_start(name)];
    const bool may_be_owner = owner_.section == nullptr || receiver.name == owner_.section->name() ||
                              file.path_start(name) < name - 2 || !is_upper(head.empty() ? 'a' : head[0]);
    return may_be_owner && may_be_our_module(file, head) ? Verdict::unproven : Verdict::other;
  }
  if (file.has(Syntax::k_separate_methods) && is_function(target_.section->kind) && !meaning.declarations.empty())
    return Verdict::other;
  if (may_dispatch_here(receiver)) return Verdict::unproven;
  return meaning.entity.kind == Entity::Kind::symbol ? of_entity(meaning.entity, file, file[name]) : Verdict::other;
}

Verdict Judge::of_unbound_name(const LexedFile& file, TokenId name) {
  const Section* holder = parent_of(target_);
  if (holder != nullptr && is_callable(holder->kind) && &file.source() != target_.file) return Verdict::other;
  const bool is_member = owner_.section != nullptr || target_.section->kind == SectionKind::method;
  if (is_member && !file.has(Syntax::k_implicit_this) && !resolver_for(file.source()).rules().methods_are_top_level &&
      !file.has(Syntax::k_bare_calls))
    return Verdict::other;
  if (file.is_language("java") && is_function(target_.section->kind) && file.arguments_of(name) == k_no_token)
    return Verdict::other;
  // Go has no way to reach another package's name but through its import.
  if (file.is_language("go") &&
      std::ranges::none_of(file.source().edges(), [](const EdgeView& edge) { return edge.alias == "."; }))
    return Verdict::other;
  return Verdict::unproven;
}

Verdict Judge::of_overload(const LexedFile& file, TokenId name, const Entity& entity) {
  const TokenId open = file.arguments_of(name);
  if (!is_one_overload_ || !file.has(Syntax::k_overloads) || !is_function(target_.section->kind))
    return Verdict::proven;
  size_t rivals = 0;
  for (const Symbol overload : entity.symbols) {
    const Unit* unit = files_.of(*overload.file);
    const bool fits = open == k_no_token || unit == nullptr || file[file.after(open)] == "{" ||
                      takes(unit->file, *overload.section, file.items_in(open).size());
    if (overload == target_ && !fits && overload.file->language()->name != "cpp") return Verdict::other;
    rivals += fits && overload != target_ && overload.section->kind == target_.section->kind ? 1 : 0;
  }
  return rivals > 0 ? Verdict::unproven : Verdict::proven;
}

Verdict Judge::verdict_on(Unit& unit, TokenId name, Role role) {
  const LexedFile& file = unit.file;
  if (role == Role::definition) {
    const Symbol defined{&file.source(), file.defined_at(name)};
    const bool is_rival = is_one_overload_ && file.has(Syntax::k_overloads) && defined != target_ &&
                          defined.section->kind == target_.section->kind && is_function(defined.section->kind);
    return !is_rival && graph_.is_same(defined, target_) ? Verdict::proven : Verdict::other;
  }
  if (role == Role::import) return of_import(unit, name);
  if (is_label(file, name) || declares_field(file, name)) return Verdict::other;
  if (const Unit* own = file.is_language("c") && &file.source() != target_.file && owner_.section == nullptr
                            ? files_.of(*target_.file)
                            : nullptr;
      own != nullptr && is_static_function(own->file, *target_.section) &&
      !is_target(graph_.top_level(file.source(), file[name])))
    return Verdict::other;
  if (file.is_language("go") && file[name + 1] == ":" && file.is_any(name - 1, "{ ,") &&
      file[file.parent(name)] == "{" && file[file.statement_start(name)] != "case" &&
      target_.section->kind != SectionKind::constant && target_.section->kind != SectionKind::variable)
    return Verdict::other;

  // A variable or a property can have its type's name, and then hides it only where a value is wanted.
  const bool wants_type =
      can_extend(target_.section->kind) && !file.has(Syntax::k_function_scope) && !file.is_accessor(name - 1) &&
      (file.is_any(name - 1, "new struct enum union") ||
       (file.syntax().declarations == code::DeclarationStyle::type_first && file.is_name(name + 1)));
  const Meaning meaning = wants_type ? Meaning{graph_.type_path(file.source(), file.symbol_around(name), file[name])}
                                     : inference_.meaning_of(unit, name);
  Verdict verdict = Verdict::other;
  if (meaning.receiver) {
    verdict = of_member(meaning, file, name);
  } else if (meaning.declarations.empty()) {
    verdict = meaning.is_found() ? of_entity(meaning.entity, file, file[name]) : of_unbound_name(file, name);
  }
  return verdict == Verdict::proven ? of_overload(file, name, meaning.entity) : verdict;
}

}  // namespace silica::codegraph
