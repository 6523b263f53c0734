#include "codegraph/references/inference.hpp"
#include "codegraph/references/roles.hpp"

namespace silica::codegraph {

using code::Syntax;

ValueType upper_bound_of(ValueType type) {
  if (type.kind != ValueType::Kind::parameter) return type;
  return type.arguments.empty() || type.arguments.front().kind != ValueType::Kind::instance ? ValueType()
                                                                                            : type.arguments.front();
}

Meaning Inference::in_base(const Base& base, std::string_view name, bool wants_field) {
  const std::vector<Symbol>& members = graph_.own_members(base.type, name);
  const bool are_methods = !members.empty() && (is_callable(members.front().section->kind) ||
                                                members.front().section->kind == SectionKind::prototype);
  if (!members.empty() && !(wants_field && are_methods)) return {Entity::of(members)};
  Unit* unit = files_.of(*base.type.file);
  if (unit == nullptr || (unit->file.has(Syntax::k_separate_methods) && !wants_field)) return {};
  Meaning field{.unit = unit, .declarations = find_field(unit->file, *base.type.section, name)};
  // A Go struct has a field that is named after each type that it embeds.
  if (field.declarations.empty() && unit->file.is_language("go") &&
      std::ranges::count(graph_.bases_of(base.type), name, &Base::name) > 0) {
    const std::vector<TokenId>& all = unit->file.occurrences(name);
    const auto first = std::ranges::upper_bound(all, unit->file.name_token(*base.type.section));
    if (first != all.end()) field.declarations = {{*first, unit->file.path_start(*first)}};
  }
  return field;
}

Meaning Inference::member_of(const ValueType& receiver, std::string_view name, bool wants_field) {
  using Kind = ValueType::Kind;
  Meaning found;
  if (receiver.kind == Kind::module) {
    found.entity = graph_.in_module(receiver.module, name);
  } else if (receiver.kind == Kind::external || receiver.kind == Kind::external_name) {
    found.entity = {.kind = Entity::Kind::external, .name = std::string(name)};
  } else if (receiver.symbol.section != nullptr) {
    for (const Base& base : graph_.lineage(receiver.symbol)) {
      if (base.type.section != nullptr && !found.is_found()) found = in_base(base, name, wants_field);
    }
  }
  found.receiver = receiver;
  return found;
}

std::optional<ValueType> Inference::anonymous_this(const LexedFile& file, TokenId place) {
  const Section* type = file.symbol_around(place, is_type);
  const TokenId outermost = type != nullptr ? file.at_offset(type->signature.end) : k_no_token;
  for (TokenId open = file.parent(place); open > outermost; open = file.parent(open)) {
    if (const TokenId base = anonymous_class_base(file, open); base != k_no_token) return types_.at(file, base);
  }
  return std::nullopt;
}

/// Takes `this`, `self`, `super` and their like.
std::optional<ValueType> Inference::self_type(Unit& unit, TokenId id) {
  const LexedFile& file = unit.file;
  const bool is_super = file.is_any(id, "super") || (file[id] == "base" && file.is_language("csharp")) ||
                        (file[id] == "parent" && file[id + 1] == "::");
  const bool is_self = file.is_any(id, "this $this Self") ||
                       (file.is_any(id, "self cls static") && !file.is_language("javascript") &&
                        file.syntax().declarations != code::DeclarationStyle::go &&
                        (file.syntax().declarations == code::DeclarationStyle::name_first || file.is_language("php")));
  const bool is_module_path = file.is_language("rust") && file[id + 1] == "::" && file[id] != "Self";
  if ((!is_super && !is_self) || is_module_path) return std::nullopt;
  if (file.is_accessor(id - 1))
    return file[id] == "this" && file.is_language("java") ? std::optional(types_.at(file, id - 2)) : std::nullopt;
  if (auto anonymous = file.has(Syntax::k_implicit_this) ? anonymous_this(file, id) : std::nullopt) return anonymous;
  if (const Section* function = file.symbol_around(id, is_callable)) {
    if (auto extended = file.is_language("kotlin") ? types_.extended_by(file, *function) : std::nullopt)
      return extended;
    if (const TokenId open = file.parameters_of(*function); file[open + 1] == "this" && file[open + 2] == ":")
      return types_.at(file, open + 3);
  }
  const Symbol own = enclosing_type(graph_, file, id);
  if (own.section == nullptr) return ValueType();
  if (!is_super)
    return ValueType{file.is_any(id, "cls Self") ? ValueType::Kind::symbol : ValueType::Kind::instance, own};
  const std::vector<Base>& bases = graph_.bases_of(own);
  if (bases.empty()) return file.has(Syntax::k_dynamic) ? ValueType() : ValueType::external("Object");
  // With several bases, the member's name picks one.
  const TokenId member = (file[id + 1] == "(" ? file.after(id + 1) : id + 1) + 1;
  const auto has_member = [&](const Base& base) {
    return base.type.section != nullptr && member_of(ValueType::instance_of(base.type), file[member], false).is_found();
  };
  const auto chosen = bases.size() == 1 ? bases.begin() : std::ranges::find_if(bases, has_member);
  if (chosen == bases.end()) return ValueType();
  return chosen->type.section == nullptr
             ? ValueType::external(chosen->name)
             : ValueType{.kind = ValueType::Kind::instance, .symbol = chosen->type, .is_exact = true};
}

Meaning Inference::after_accessor(Unit& unit, TokenId name) {
  const LexedFile& file = unit.file;
  const bool is_path = file.is_any(name - 1, ":: \\");
  const TokenId last = name - 2;
  const bool has_receiver = file.is_operand(last) || file.is_literal(last) || file.is_any(last, ") ] } > ? ! !!");
  if (!has_receiver && is_path) return in_enclosing_symbols(unit, name);
  ValueType receiver = has_receiver ? upper_bound_of(ending_at(unit, last)) : ValueType();
  if (file[name - 1] == "->" && receiver.kind == ValueType::Kind::external && file.is_language("cpp"))
    receiver = upper_bound_of(types_.element_of(receiver));
  const bool wants_field = file.has(Syntax::k_separate_methods) && !is_path && file.arguments_of(name) == k_no_token;
  Meaning found = member_of(receiver, file[name], wants_field);
  if (found.entity.kind == Entity::Kind::variable || !found.is_found()) {
    // A package's name is bound by nothing, and is followed as a whole path.
    const TokenId first = file.path_start(name);
    const bool may_be_package = first < name && !file.is_accessor(first - 1) &&
                                (is_path || (!file.has(Syntax::k_arrow_members) && !file.is_language("rust"))) &&
                                receiver.kind != ValueType::Kind::instance &&
                                (is_path || unit.locals.find(first).empty());
    if (Entity entity =
            may_be_package ? graph_.qualified(file.source(), file.dotted_path(first, last), file[name]) : Entity();
        entity.kind != Entity::Kind::unknown)
      found.entity = std::move(entity);
  }
  return found;
}

Meaning Inference::in_enclosing_symbols(Unit& unit, TokenId name) {
  const LexedFile& file = unit.file;
  const bool wants_field = file.has(Syntax::k_separate_methods) && file.arguments_of(name) == k_no_token;
  const auto in_type = [&](const ValueType& type) {
    Meaning member = type.kind == ValueType::Kind::instance ? member_of(type, file[name], wants_field) : Meaning();
    // A constructor has its type's name, and the name means the type.
    const bool is_constructor = !member.entity.symbols.empty() &&
                                graph_.owner_of(member.entity.symbols.front()).section != nullptr &&
                                graph_.owner_of(member.entity.symbols.front()).section->name() == file[name];
    return is_constructor ? Meaning() : member;
  };
  const bool has_this = file.has(Syntax::k_implicit_this);
  if (const auto anonymous = has_this ? anonymous_this(file, name) : std::nullopt) {
    if (Meaning member = in_type(*anonymous); member.is_found()) return member;
  }
  const Section* innermost =
      file.symbol_around(name, [](SectionKind kind) { return can_extend(kind) || is_callable(kind); });
  for (const Section* around = innermost; around != nullptr; around = parent_of({&file.source(), around})) {
    const Symbol symbol{&file.source(), around};
    Meaning found;
    if (can_extend(around->kind)) {
      // A Python class's names are visible in its body and in its methods' headers, but not in their bodies.
      const bool is_in_body = file.is_language("python") &&
                              (around == innermost || (parent_of({&file.source(), innermost}) == around &&
                                                       file.token(name).range.begin < innermost->signature.end));
      if (has_this) found = in_type(ValueType::instance_of(graph_.canonical(symbol)));
      if (!found.is_found() && (is_in_body || around->kind == SectionKind::module))
        found.entity = Entity::of(children_named(symbol, file[name]));
      if (is_in_body)
        std::erase_if(found.entity.symbols, [&](Symbol each) { return each.section->end_line >= file.line(name); });
      if (is_in_body && found.entity.symbols.empty()) found = {};
    } else {
      std::vector<Symbol> nested = children_named(symbol, file[name]);
      std::erase_if(nested, [&](Symbol each) {
        return each.section->kind == SectionKind::method || (file.is_language("java") && !is_type(each.section->kind));
      });
      found.entity = Entity::of(std::move(nested));
      const auto extended = file.is_language("kotlin") ? types_.extended_by(file, *around) : std::nullopt;
      if (!found.is_found() && has_this)
        found = in_type(extended                         ? upper_bound_of(*extended)
                        : around->parent == k_no_section ? ValueType::instance_of(graph_.owner_of(symbol))
                                                         : ValueType());
    }
    if (found.is_found()) return found;
  }
  return {graph_.top_level(file.source(), file[name])};
}

Meaning Inference::in_scope(Unit& unit, TokenId name) {
  const LexedFile& file = unit.file;
  const bool is_no_variable = (file.is_language("java") && file.arguments_of(name) != k_no_token) ||
                              (file.is_any(name + 1, ":: !") && file.is_language("rust"));
  std::vector<Declaration> declarations = is_no_variable ? std::vector<Declaration>() : unit.locals.find(name);
  if (declarations.empty() || is_in_import(file, declarations.front().name)) return in_enclosing_symbols(unit, name);
  const TokenId declared = declarations.front().name;
  const Section* symbol = file.defined_at(declared);
  if (symbol != nullptr && symbol->parent != k_no_section) return {Entity::of({{&file.source(), symbol}})};
  if (symbol != nullptr || (file.parent(declared) == k_no_token && file.symbol_around(declared) == nullptr &&
                            !declarations.front().is_parameter)) {
    if (Meaning outer = in_enclosing_symbols(unit, name);
        outer.is_found() && outer.entity.kind != Entity::Kind::variable)
      return outer;
  }
  return symbol != nullptr ? Meaning{Entity::of({{&file.source(), symbol}})}
                           : Meaning{.unit = &unit, .declarations = std::move(declarations)};
}

Meaning Inference::meaning_of(Unit& unit, TokenId name) {
  return unit.file.is_accessor(name - 1) ? after_accessor(unit, name) : in_scope(unit, name);
}

}  // namespace silica::codegraph
