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

/// Go writes a field's name before a colon in a struct's literal, where only a map's key could be a symbol.
bool is_go_literal_key(const LexedFile& file, TokenId name) {
  return file.is_language("go") && file[name + 1] == ":" && file.is_any(name - 1, "{ ,") &&
         file[file.parent(name)] == "{" && file[file.statement_start(name)] != "case";
}

bool stands_for_type(const LexedFile& file, TokenId name) {
  if (file.has(Syntax::k_function_scope) || file.is_accessor(name - 1)) return false;
  return file.is_any(name - 1, "new struct enum union") ||
         (file.syntax().declarations == code::DeclarationStyle::type_first && file.is_name(name + 1));
}

/// JavaScript takes a member out of an object or a module by its name, as in `const { fill } = silo`.
bool is_destructured(const LexedFile& file, TokenId name) {
  const TokenId open = file.parent(name);
  return file.is_language("javascript") && file[open] == "{" && file.is_any(name - 1, "{ ,") &&
         (file.is_any(file.after(open), "= of") || is_parameter_list(file, file.parent(open)));
}

/// A variable often stands for the symbol whose name it has, as in `local fill = require("silo").fill`.
bool may_be_alias(const LexedFile& file, const Declaration& declared) {
  constexpr TokenId k_longest_value = 12;
  for (TokenId id = declared.value;
       id != k_no_token && id < declared.value + k_longest_value && file.line(id) == file.line(declared.value); ++id) {
    if (file[id] == file[declared.name] && file.arguments_of(id) == k_no_token && !file.is_accessor(id + 1))
      return true;
  }
  return is_destructured(file, declared.name);
}

/// Whether a Kotlin lambda is around the token. The function that takes it can give it another `this`.
bool is_in_lambda(const LexedFile& file, TokenId id, bool only_with_receiver) {
  for (TokenId open = file.parent(id); open != k_no_token && file.is_language("kotlin"); open = file.parent(open)) {
    const TokenId callee = file[open - 1] == ")" ? file.partner(open - 1) - 1 : open - 1;
    const Section* around = file.symbol_around(open);
    const bool is_body = around != nullptr && file.token(open).range.begin <= around->signature.end + 1;
    if (file[open] != "{" || is_body || !(file.is_operand(callee) || file[callee] == "with") ||
        file.is_any(callee, "when try finally init get set"))
      continue;
    if (!only_with_receiver || file.is_any(callee, "apply run with")) return true;
  }
  return false;
}

/// A Rust type from outside may pass calls on to what it wraps, which the collections do not.
bool may_wrap(const ValueType& wrapper, Symbol type) {
  if (wrapper.kind != ValueType::Kind::external ||
      has_word("[] () Vec VecDeque HashMap BTreeMap HashSet BTreeSet Option Result", wrapper.name))
    return false;
  return std::ranges::any_of(wrapper.arguments,
                             [&](const ValueType& each) { return each.symbol == type || may_wrap(each, type); });
}

Verdict unproven_if(bool may_be_target) {
  return may_be_target ? Verdict::unproven : Verdict::other;
}

}  // namespace

Judge::Judge(SymbolGraph& graph, LexedFiles& files, Inference& inference, Symbol target, bool is_one_overload)
    : graph_(graph),
      files_(files),
      inference_(inference),
      target_(target),
      owner_(graph.owner_of(target)),
      is_one_overload_(is_one_overload),
      namespaces_(graph.resolver().code(), files, target) {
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
    case Entity::Kind::external: return unproven_if(!is_member() && may_be_our_module(file, local_name));
    case Entity::Kind::module: return Verdict::other;
    case Entity::Kind::symbol: {
      // A prototype that we could not tie to a definition may still declare this one.
      const auto only_declares = [&](Symbol each) {
        return each.section->kind == SectionKind::prototype && graph_.owner_of(each).section == nullptr;
      };
      return unproven_if(!is_member() && resolver_for(file.source()).rules().has_headers &&
                         std::ranges::all_of(entity.symbols, only_declares));
    }
    default: return unproven_if(!is_member() || !resolver_for(file.source()).rules().methods_need_receiver);
  }
}

Verdict Judge::of_import(Unit& unit, TokenId name) {
  const LexedFile& file = unit.file;
  const bool is_renamed = file.is_any(name + 1, "as : =>") && file.is_name(name + 2);
  if (file.is_language("python") && (file.is_accessor(name - 1) || file.is_any(name + 1, ". import")))
    return Verdict::other;
  const bool is_step = file.is_accessor(name + 1) && file[name + 2] != "{";
  if (is_step || (file.is_accessor(name + 1) && !is_member())) {
    const Entity step = inference_.meaning_of(unit, name).entity;
    if (is_target(step)) return Verdict::proven;
    return unproven_if(step.kind == Entity::Kind::unknown && is_type(target_.section->kind));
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
  const Section* function = file.symbol_around(name, is_callable);
  const Entity inner = function != nullptr ? graph_.imported_in({&file.source(), function}, local) : Entity();
  return of_entity(inner.kind != Entity::Kind::unknown ? inner : graph_.top_level(file.source(), local), file, local);
}

/// A TypeScript class needs no `implements` to be passed as an interface whose methods it has.
bool Judge::fits_by_structure(Symbol interface) {
  if (!has_word("typescript tsx", interface.file->language()->name) ||
      (interface.section->kind != SectionKind::interface && interface.section->kind != SectionKind::type))
    return false;
  return std::ranges::all_of(interface.file->symbols(), [&](const Section& member) {
    return parent_of({interface.file, &member}) != interface.section ||
           inference_.member_of(ValueType::instance_of(owner_), member.name(), false).is_found();
  });
}

/// Rust's `Other::new()` is not ours, even if we cannot tell where `Other` comes from.
bool Judge::names_foreign_type(const LexedFile& file, TokenId name) {
  const std::string_view type = file[name - 2];
  if (!file.is_language("rust") || file[name - 1] != "::" || !file.is_name(name - 2) || !is_upper(type[0]))
    return false;
  if (!is_member()) return !contains(target_.section->title, '.');
  return file.path_start(name) < name - 2 && owner_.section->kind != SectionKind::trait &&
         std::ranges::count(graph_.lineage(owner_), type, &Base::name) == 0 &&
         graph_.resolver().code().files_defining(type).empty();
}

/// A call through a base type or an interface may reach the target at run time, and one through a subtype that
/// overrides it belongs to the same family.
bool Judge::may_dispatch_here(const ValueType& receiver) {
  if (!is_member() || !is_function(target_.section->kind) || receiver.is_exact) return false;
  if (receiver.kind == ValueType::Kind::external) {
    if (target_.file->language()->name == "rust" && may_wrap(receiver, owner_)) return true;
    if (const Unit* own = target_.file->language()->name == "scala" ? files_.of(*owner_.file) : nullptr;
        own != nullptr && own->file[own->file.name_token(*owner_.section) - 2] == "implicit")
      return true;
    const auto is_that_base = [&](const Base& base) { return base.name == receiver.name; };
    return owner_.section->kind == SectionKind::trait || owner_.section->kind == SectionKind::impl ||
           std::ranges::any_of(graph_.lineage(owner_), is_that_base);
  }
  if (receiver.kind != ValueType::Kind::instance &&
      !(receiver.kind == ValueType::Kind::symbol && target_.file->language()->name == "rust"))
    return false;
  if (fits_by_structure(receiver.symbol)) return true;
  const auto satisfies = [&](Symbol type, Symbol interface) {
    return has_method_set(graph_, files_, type, interface) != Satisfaction::no;
  };
  return graph_.inherits(owner_, receiver.symbol) || graph_.inherits(receiver.symbol, owner_) ||
         satisfies(owner_, receiver.symbol) || satisfies(receiver.symbol, owner_);
}

Verdict Judge::of_extension_call(const ValueType& receiver, const LexedFile& file, TokenId name) {
  using Kind = ValueType::Kind;
  if (receiver.kind == Kind::unknown) return Verdict::unproven;
  if (receiver.kind == Kind::external)
    return extended_->kind == Kind::external && receiver.name == extended_->name ? Verdict::proven : Verdict::unproven;
  const bool is_extended = receiver.kind == Kind::instance && extended_->kind == Kind::instance &&
                           graph_.inherits(receiver.symbol, extended_->symbol);
  const Entity& in_scope = graph_.top_level(file.source(), file[name]);
  return is_extended || (in_scope.symbols.size() == 1 && is_target(in_scope)) ? Verdict::proven : Verdict::unproven;
}

Verdict Judge::of_missing_member(const ValueType& receiver, const LexedFile& file, TokenId name) {
  if (extended_) return of_extension_call(receiver, file, name);
  if (names_foreign_type(file, name)) return Verdict::other;
  if (!is_member() && parent_of(target_) == nullptr && !contains(target_.section->title, '.')) {
    // Only a module has a top-level name as its member, and only a dynamic language keeps a module in a variable.
    if (receiver.kind == ValueType::Kind::instance || receiver.kind == ValueType::Kind::external) return Verdict::other;
    if (is_type_name(receiver) && !file.has(Syntax::k_dynamic)) return Verdict::other;
    if (file.is_language("java") && !is_type(target_.section->kind)) return Verdict::other;
    const bool has_dotted_paths =
        !file.has(Syntax::k_arrow_members) && !file.is_language("rust") && !file.is_language("go");
    return unproven_if(has_dotted_paths || file.is_any(name - 1, ":: \\") || file.has(Syntax::k_dynamic));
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
  if (meaning.entity.kind == Entity::Kind::variable) return unproven_if(!is_member());
  if (receiver.kind == ValueType::Kind::external_name) {
    const std::string_view head = file[file.path_start(name)];
    const bool may_be_owner = !is_member() || receiver.name == owner_.section->name() ||
                              file.path_start(name) < name - 2 || !is_upper(head.empty() ? 'a' : head[0]);
    return unproven_if(may_be_owner && may_be_our_module(file, head));
  }
  if (file.has(Syntax::k_separate_methods) && is_function(target_.section->kind) && !meaning.declarations.empty())
    return Verdict::other;
  if (may_dispatch_here(receiver)) return Verdict::unproven;
  return meaning.entity.kind == Entity::Kind::symbol ? of_entity(meaning.entity, file, file[name]) : Verdict::other;
}

Verdict Judge::of_unbound_name(const LexedFile& file, TokenId name) {
  const Section* holder = parent_of(target_);
  if (holder != nullptr && is_callable(holder->kind) && &file.source() != target_.file) return Verdict::other;
  const bool needs_receiver = is_member() || target_.section->kind == SectionKind::method;
  if (needs_receiver && !file.has(Syntax::k_implicit_this) &&
      !resolver_for(file.source()).rules().methods_are_top_level && !file.has(Syntax::k_bare_calls))
    return Verdict::other;
  if (file.is_language("java") && is_function(target_.section->kind) && file.arguments_of(name) == k_no_token)
    return Verdict::other;
  // Go has no way to reach another package's name but through its import.
  if (file.is_language("go") &&
      std::ranges::none_of(file.source().edges(), [](const EdgeView& edge) { return edge.alias == "."; }))
    return Verdict::other;
  return Verdict::unproven;
}

Verdict Judge::of_bare_name(const Meaning& meaning, const LexedFile& file, TokenId name) {
  if (!meaning.receiver && !meaning.declarations.empty()) {
    const bool is_called = file.has(Syntax::k_extensions) && file.arguments_of(name) != k_no_token;
    const bool is_alias =
        !is_member() && file.has(Syntax::k_dynamic) && may_be_alias(meaning.unit->file, meaning.declarations.front());
    return unproven_if(is_function(target_.section->kind) && (is_called || is_alias));
  }
  Verdict verdict = Verdict::other;
  if (meaning.receiver) {
    verdict = of_member(meaning, file, name);
  } else {
    verdict = meaning.is_found() ? of_entity(meaning.entity, file, file[name]) : of_unbound_name(file, name);
  }
  if (is_member() && is_in_lambda(file, name, verdict == Verdict::proven)) return Verdict::unproven;
  // In C#, `Color.Red` may mean the type even where a property is named `Color`.
  const bool may_be_type = file.is_language("csharp") && file[name + 1] == "." && is_type(target_.section->kind) &&
                           is_target(graph_.type_path(file.source(), file.symbol_around(name), file[name]));
  return verdict == Verdict::other ? unproven_if(may_be_type) : verdict;
}

Verdict Judge::of_overload(const LexedFile& file, TokenId name, const Entity& entity) {
  const TokenId open = file.arguments_of(name);
  if (!file.has(Syntax::k_overloads) || !is_function(target_.section->kind)) return Verdict::proven;
  // The list may have been cut, so nothing follows from the overloads that it lacks.
  if (entity.symbols.size() >= k_most_overloads) return is_one_overload_ ? Verdict::unproven : Verdict::proven;
  bool any_fits = entity.symbols.empty() || file.is_language("cpp");
  size_t rivals = 0;
  for (const Symbol overload : entity.symbols) {
    const Unit* unit = files_.of(*overload.file);
    if (unit != nullptr &&
        namespaces_.side_of(unit->file, unit->file.name_token(*overload.section)) == CppNamespaces::Side::rival)
      continue;
    const bool fits = open == k_no_token || unit == nullptr || file[file.after(open)] == "{" ||
                      takes(unit->file, *overload.section, file.items_in(open).size());
    any_fits |= fits;
    if (is_one_overload_ && overload == target_ && !fits && overload.file->language()->name != "cpp")
      return Verdict::other;
    rivals += fits && overload != target_ && overload.section->kind == target_.section->kind ? 1 : 0;
  }
  // Arguments that fit none of a type's own overloads may be meant for one that it inherits.
  const bool may_be_inherited = !any_fits && is_member() && !graph_.bases_of(owner_).empty();
  return may_be_inherited || (is_one_overload_ && rivals > 0) ? Verdict::unproven : Verdict::proven;
}

/// A `static` function of C is seen only by its own file, and by one that includes it.
bool Judge::is_private_to_its_file(const LexedFile& file, TokenId name) {
  if (!file.is_language("c") || &file.source() == target_.file || is_member()) return false;
  const Unit* own = files_.of(*target_.file);
  return own != nullptr && is_static_function(own->file, *target_.section) &&
         !is_target(graph_.top_level(file.source(), file[name]));
}

Verdict Judge::without_namespaces(Unit& unit, TokenId name, Role role) {
  const LexedFile& file = unit.file;
  if (role == Role::definition) {
    const Symbol defined{&file.source(), file.defined_at(name)};
    const bool is_rival = is_one_overload_ && file.has(Syntax::k_overloads) && defined != target_ &&
                          defined.section->kind == target_.section->kind && is_function(defined.section->kind);
    return !is_rival && graph_.is_same(defined, target_) ? Verdict::proven : Verdict::other;
  }
  if (role == Role::import) return of_import(unit, name);
  const SectionKind kind = target_.section->kind;
  if (is_destructured(file, name)) return Verdict::unproven;
  // Rust keeps the names of macros apart from all others.
  if (file.is_language("rust") && (kind == SectionKind::macro) != (file[name + 1] == "!")) return Verdict::other;
  if (is_label(file, name) || declares_field(file, name) || is_private_to_its_file(file, name)) return Verdict::other;
  if (is_go_literal_key(file, name) && kind != SectionKind::constant && kind != SectionKind::variable)
    return Verdict::other;

  // A variable or a property can have its type's name, and then hides it only where a value is wanted.
  const bool wants_type = can_extend(kind) && stands_for_type(file, name);
  const Meaning meaning = wants_type ? Meaning{graph_.type_path(file.source(), file.symbol_around(name), file[name])}
                                     : inference_.meaning_of(unit, name);
  const Verdict verdict = meaning.receiver && file.is_accessor(name - 1) ? of_member(meaning, file, name)
                                                                         : of_bare_name(meaning, file, name);
  return verdict == Verdict::proven ? of_overload(file, name, meaning.entity) : verdict;
}

Verdict Judge::verdict_on(Unit& unit, TokenId name, Role role) {
  using Side = CppNamespaces::Side;
  const Verdict verdict = without_namespaces(unit, name, role);
  const Side side = namespaces_.side_of(unit.file, name);
  if (side == Side::no_rival) return verdict;
  if (side == Side::member) return Verdict::other;
  // A qualifier says more than the includes do, which may lead to a rival first.
  const bool is_qualified = unit.file[name - 1] == "::" && role != Role::definition;
  if (side == Side::own) return is_qualified && verdict == Verdict::other ? Verdict::unproven : verdict;
  if (side == Side::rival && (is_qualified || role == Role::definition)) return Verdict::other;
  // The types of its arguments can lead a bare call into any namespace.
  return unproven_if(verdict != Verdict::other);
}

}  // namespace silica::codegraph
