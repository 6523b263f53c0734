#include "codegraph/references/inference.hpp"
#include "codegraph/references/roles.hpp"

namespace silica::codegraph {

using code::Syntax;

namespace {

/// Returns the method of that name which an anonymous class around the token declares.
const Section* anonymous_member(const LexedFile& file, TokenId name) {
  for (const TokenId id : file.occurrences(file[name])) {
    const TokenId open = file.parent(id);
    if (open < name && name < file.partner(open) && anonymous_class_base(file, open) != k_no_token &&
        file.defined_at(id) != nullptr)
      return file.defined_at(id);
  }
  return nullptr;
}

/// Where a field and a method can share a name, only parentheses make it the method's.
bool is_field_use(const LexedFile& file, TokenId name) {
  return file.has(Syntax::k_separate_methods) && file.arguments_of(name) == k_no_token;
}

}  // namespace

bool is_type_name(const ValueType& type) {
  return type.kind == ValueType::Kind::symbol && type.symbol.section != nullptr && is_type(type.symbol.section->kind);
}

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
  if (file.is_accessor(id - 1)) {
    if (file[id] != "this" || !file.is_language("java")) return std::nullopt;
    return ValueType::instance_of(graph_.type_path(file.source(), file.symbol_around(id), file[id - 2]).as_type());
  }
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
  if (!has_receiver && is_path)
    return file.is_language("cpp") ? Meaning{graph_.top_level(file.source(), file[name])}
                                   : in_enclosing_symbols(unit, name);
  ValueType receiver = has_receiver ? upper_bound_of(ending_at(unit, last)) : ValueType();
  if (file[name - 1] == "->" && receiver.kind == ValueType::Kind::external && file.is_language("cpp"))
    receiver = upper_bound_of(types_.element_of(receiver));
  if (file[name - 1] == "->" && receiver.kind == ValueType::Kind::instance &&
      member_of(receiver, "operator->", false).is_found())
    receiver = {};
  if (is_path && file.is_language("rust") && file.is_any(file.path_start(name), "std core alloc") &&
      receiver.kind == ValueType::Kind::unknown)
    receiver = {ValueType::Kind::external_name, {}, std::string(file[last])};
  // After `::`, only a variant of an enumeration is no method or type.
  const bool may_be_variant =
      is_type_name(receiver) && receiver.symbol.section->kind == SectionKind::enum_ && is_upper(file[name][0]);
  Meaning found = member_of(receiver, file[name], may_be_variant || (!is_path && is_field_use(file, name)));
  if (found.entity.kind == Entity::Kind::variable || !found.is_found()) {
    // A package's name is bound by nothing, and is followed as a whole path.
    const TokenId first = file.path_start(name);
    const bool may_be_package = first < name && !file.is_accessor(first - 1) &&
                                (is_path || (!file.has(Syntax::k_arrow_members) && !file.is_language("rust"))) &&
                                receiver.kind != ValueType::Kind::instance && !is_type_name(receiver) &&
                                (is_path || unit.locals.find(first).empty());
    if (Entity entity =
            may_be_package ? graph_.qualified(file.source(), file.dotted_path(first, last), file[name]) : Entity();
        entity.kind != Entity::Kind::unknown)
      found.entity = std::move(entity);
  }
  return found;
}

/// Looks a bare name up as a member of `this`.
Meaning Inference::in_own_type(const LexedFile& file, TokenId name, const ValueType& type) {
  if (!file.has(Syntax::k_implicit_this) || type.kind != ValueType::Kind::instance) return {};
  Meaning member = member_of(type, file[name], is_field_use(file, name));
  // A constructor has its type's name, and the name means the type.
  const Symbol owner = member.entity.symbols.empty() ? Symbol() : graph_.owner_of(member.entity.symbols.front());
  return owner.section != nullptr && owner.section->name() == file[name] ? Meaning() : member;
}

Meaning Inference::in_enclosing_type(const LexedFile& file, TokenId name, Symbol type, const Section& innermost) {
  if (file.is_language("python")) {
    // A class's names are visible in its body and in its methods' headers, but not in their bodies.
    const bool is_in_header =
        parent_of({type.file, &innermost}) == type.section && file.token(name).range.begin < innermost.signature.end;
    if (&innermost != type.section && !is_in_header) return {};
    std::vector<Symbol> earlier = children_named(type, file[name]);
    std::erase_if(earlier, [&](Symbol each) { return each.section->end_line >= file.line(name); });
    return {Entity::of(std::move(earlier))};
  }
  Meaning found = in_own_type(file, name, ValueType::instance_of(graph_.canonical(type)));
  if (!found.is_found() && type.section->kind == SectionKind::module)
    found.entity = Entity::of(children_named(type, file[name]));
  return found;
}

Meaning Inference::in_enclosing_function(const LexedFile& file, TokenId name, Symbol function) {
  std::vector<Symbol> nested = children_named(function, file[name]);
  std::erase_if(nested, [&](Symbol each) {
    return each.section->kind == SectionKind::method || (file.is_language("java") && !is_type(each.section->kind));
  });
  Entity local = nested.empty() ? graph_.imported_in(function, file[name]) : Entity::of(std::move(nested));
  if (local.kind != Entity::Kind::unknown || !file.has(Syntax::k_implicit_this)) return {std::move(local)};
  if (const auto extended = file.is_language("kotlin") ? types_.extended_by(file, *function.section) : std::nullopt)
    return in_own_type(file, name, upper_bound_of(*extended));
  // C++ defines a method outside its class.
  if (function.section->parent != k_no_section) return {};
  return in_own_type(file, name, ValueType::instance_of(graph_.owner_of(function)));
}

Meaning Inference::in_enclosing_symbols(Unit& unit, TokenId name) {
  const LexedFile& file = unit.file;
  if (const auto anonymous = file.has(Syntax::k_implicit_this) ? anonymous_this(file, name) : std::nullopt) {
    if (const Section* own = is_field_use(file, name) ? nullptr : anonymous_member(file, name))
      return {Entity::of({{&file.source(), own}})};
    if (Meaning member = in_own_type(file, name, *anonymous); member.is_found()) return member;
  }
  const Section* innermost =
      file.symbol_around(name, [](SectionKind kind) { return can_extend(kind) || is_callable(kind); });
  for (const Section* around = innermost; around != nullptr; around = parent_of({&file.source(), around})) {
    const Symbol symbol{&file.source(), around};
    Meaning found = can_extend(around->kind) ? in_enclosing_type(file, name, symbol, *innermost)
                                             : in_enclosing_function(file, name, symbol);
    if (found.is_found()) return found;
  }
  return {graph_.top_level(file.source(), file[name])};
}

Meaning Inference::in_scope(Unit& unit, TokenId name) {
  const LexedFile& file = unit.file;
  const bool is_no_variable =
      ((file.is_language("java") || file.is_language("ruby")) && file.arguments_of(name) != k_no_token) ||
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

/// C# sets the members of a new object as in `new Silo { Level = 1 }`.
std::optional<ValueType> Inference::initialised_type(const LexedFile& file, TokenId name) {
  const TokenId open = file.parent(name);
  if (file[name + 1] != "=" || !file.is_any(name - 1, "{ ,") || file[open] != "{" || !file.is_language("csharp"))
    return std::nullopt;
  TokenId last = file[open - 1] == ")" ? file.partner(open - 1) - 1 : open - 1;
  if (file.is_any(last, "new with =")) return ValueType();
  if (file[last] == ">") last = file.opening_angle(last) - 1;
  const TokenId first = file.path_start(last);
  return file[first - 1] == "new" ? std::optional(types_.at(file, first)) : std::nullopt;
}

Meaning Inference::meaning_of(Unit& unit, TokenId name) {
  if (const auto made = initialised_type(unit.file, name)) return member_of(*made, unit.file[name], true);
  return unit.file.is_accessor(name - 1) ? after_accessor(unit, name) : in_scope(unit, name);
}

}  // namespace silica::codegraph
