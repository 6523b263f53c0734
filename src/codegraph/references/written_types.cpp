#include "codegraph/references/written_types.hpp"

#include "code/names.hpp"

namespace silica::codegraph {

namespace {

using Kind = ValueType::Kind;

constexpr int k_deepest_type = 12;

/// Returns the first token of each type parameter that the symbol declares.
std::vector<TokenId> type_parameters(const LexedFile& file, const Section& symbol) {
  const TokenId name = file.name_token(symbol);
  if (name == k_no_token) return {};
  if (symbol.kind != SectionKind::impl && (file[name + 1] == "<" || (file[name + 1] == "[" && file[name + 2] != "]")))
    return file.items_in(name + 1);
  if (file[name + 1] == "=" && file[name + 2] == "<") return file.items_in(name + 2);
  for (TokenId id = file.first_on_line(symbol.line); id < name; ++id) {
    if (file[id] == "<" &&
        (file.starts_statement(id) ||
         file.is_any(id - 1, "template impl fun public private protected static final abstract default synchronized")))
      return file.items_in(id);
  }
  return {};
}

TokenId parameter_name(const LexedFile& file, TokenId item) {
  return item + (file.is_any(item, "typename class reified in out const") ? 1 : 0);
}

TokenId type_parameter_named(const LexedFile& file, TokenId place, std::string_view name) {
  for (const Section* around = file.symbol_around(place); around != nullptr;
       around = parent_of({&file.source(), around})) {
    for (const TokenId item : type_parameters(file, *around)) {
      if (file[parameter_name(file, item)] == name) return parameter_name(file, item);
    }
  }
  return k_no_token;
}

}  // namespace

ValueType WrittenTypes::read_union(const LexedFile& file, TokenId& id) {
  const Deeper deeper(depth_);
  if (depth_ > k_deepest_type) return {};
  id += file[id] == "|" ? 1 : 0;
  ValueType type = read_one(file, id);
  while (file[id] == "|" && !file.is_language("rust")) {
    const ValueType other = read_one(file, ++id);
    if (type.kind == Kind::null) {
      type = other;
    } else if (other.kind != Kind::null &&
               !(type.kind == Kind::external && other.kind == Kind::external && other.arguments.empty())) {
      return {};
    }
  }
  // An intersection has the members of both sides.
  return file[id] == "&" && file.is_language("typescript") && (type.kind != Kind::instance || file.is_name(id + 1))
             ? ValueType()
             : type;
}

std::vector<ValueType> WrittenTypes::read_items(const LexedFile& file, TokenId open) {
  constexpr size_t k_most = 6;
  std::vector<ValueType> types;
  for (TokenId item : file.items_in(open)) {
    if (file[item] == "'" || types.size() == k_most) continue;
    // Go may name its results.
    const auto declared = file.is_language("go") && file.is_name(item) ? declaration_at(file, item) : std::nullopt;
    types.push_back(at(file, declared ? declared->type : item));
  }
  return types;
}

ValueType WrittenTypes::read_bracketed(const LexedFile& file, TokenId& id) {
  const TokenId open = std::exchange(id, file.after(id));
  if (file[open] == "[" && (file.is_language("go") || file.is_language("zig")))
    return ValueType::external(ValueType::k_array, {read_union(file, id)});
  if (file[open] == "{") return {};
  if (file.is_any(id, "=> ->") && !file.starts_line(id) && file[open] == "(")
    return ValueType::external("function", {read_union(file, ++id)});
  std::vector<ValueType> items = read_items(file, open);
  if (items.size() == 1 && file[open] == "(") return items.front();
  return ValueType::external(items.size() == 1 ? ValueType::k_array : ValueType::k_tuple, std::move(items));
}

ValueType WrittenTypes::read_one(const LexedFile& file, TokenId& id) {
  while (file.is_any(id,
                     "const final & && * mut dyn impl struct enum class union typename readonly ? extends volatile out "
                     "in ' inout some ::") &&
         !file.is_any(id + 1, ", > ) ; ="))
    id += file[id] == "'" ? 2 : 1;
  if (file.is_any(id, "... chan <-")) return ValueType::external(ValueType::k_array, {read_union(file, ++id)});
  if (file[id] == "map" && file[id + 1] == "[")
    return ValueType::external("map", {ValueType(), read_union(file, id = file.after(id + 1))});
  if (file[id] == "func" && file[id + 1] == "(") {
    id = file.after(id + 1);
    return ValueType::external("function", {file.starts_line(id) ? ValueType() : read_union(file, id)});
  }
  ValueType type;
  if (file.partner(id) > id) {
    type = read_bracketed(file, id);
  } else if (file.is_literal(id)) {
    // Python quotes a type that is defined further down.
    const std::string_view quoted = code::unquoted(file[id]);
    if (!file.is_language("python")) type = ValueType::external("literal");
    if (file.is_language("python") && std::ranges::all_of(quoted, [](char c) { return is_word_char(c) || c == '.'; }))
      type = named(file, id, quoted, {});
    ++id;
  } else if (file.is_name(id)) {
    const TokenId first = id;
    while (file.is_accessor(id + 1) && file[id + 1] != "->" && file.is_name(id + 2)) id += 2;
    const std::string dotted = file.dotted_path(first, id++);
    std::vector<ValueType> arguments;
    const TokenId close = file[id] == "<"                          ? file.closing_angle(id)
                          : file[id] == "[" && file[id + 1] != "]" ? file.partner(id)
                                                                   : k_no_token;
    if (close != k_no_token && !file.starts_line(id)) {
      // TypeScript's `T["key"]` is the type of a member.
      if (file[id] == "[" && file.is_language("typescript")) return {};
      arguments = read_items(file, std::exchange(id, close + 1));
    }
    type = named(file, first, dotted, std::move(arguments));
  }
  for (; !file.starts_line(id) && (file.is_any(id, "? ! ...") || (file[id] == "[" && file[id + 1] == "]"));
       id = file.after(id)) {
    if (file.is_any(id, "[ ...")) type = ValueType::external(ValueType::k_array, {type});
  }
  return type;
}

ValueType WrittenTypes::named_outside(const LexedFile& file, std::string_view name, std::vector<ValueType> arguments) {
  // A member of one of these is a member of what it wraps.
  constexpr std::string_view k_wrappers =
      "ClassVar Final Annotated Readonly NonNullable Required Partial Box Rc Arc Pin Ref RefMut MutexGuard Cow";
  if (has_word("None null undefined void", name)) return {Kind::null};
  if (has_word("Any any object Object unknown dynamic interface Callable ReturnType InstanceType Pick Omit keyof "
               "typeof decltype auto",
               name))
    return {};
  if (file.is_language("python") && has_word("Optional Union Type type", name)) {
    std::erase_if(arguments, [](const ValueType& each) { return each.kind == Kind::null; });
    if (arguments.size() != 1) return {};
    if (has_word("Type type", name))
      return arguments[0].kind == Kind::instance ? ValueType{Kind::symbol, arguments[0].symbol} : ValueType();
    return arguments[0];
  }
  if (!arguments.empty() && has_word(k_wrappers, name)) return arguments[0];
  return ValueType::external(has_word("Tuple tuple", name) && arguments.size() > 1 ? ValueType::k_tuple : name,
                             std::move(arguments));
}

ValueType WrittenTypes::named(const LexedFile& file, TokenId place, std::string_view dotted,
                              std::vector<ValueType> arguments) {
  const std::string_view name = dotted.substr(dotted.rfind('.') + 1);
  if (name == "Self" || name == "this")
    return {Kind::parameter,
            {},
            std::string(ValueType::k_self),
            {ValueType::instance_of(enclosing_type(graph_, file, place))}};
  if (const TokenId declared = type_parameter_named(file, place, dotted); declared != k_no_token) {
    ValueType parameter{Kind::parameter, {}, std::string(name)};
    const TokenId bound = declared + (file.is_any(declared + 1, "extends :") ? 2 : 1);
    if (file.is_name(bound) && bound < place) parameter.arguments = {at(file, bound)};
    return parameter;
  }
  const Entity entity = graph_.type_path(file.source(), file.symbol_around(place), dotted);
  if (const Symbol type = entity.as_type(); type.section != nullptr) {
    const Unit* unit = type.section->kind == SectionKind::type ? files_.of(*type.file) : nullptr;
    const TokenId next = unit != nullptr ? unit->file.name_token(*type.section) + 1 : k_no_token;
    // A Go type has methods of its own, unless `=` makes it an alias.
    if (unit != nullptr && (!unit->file.is_language("go") || unit->file[next] == "=")) {
      const ValueType aliased = underlying(type);
      if (aliased.kind != Kind::symbol) return seen_through(aliased, {Kind::instance, type, "", std::move(arguments)});
    }
    return {Kind::instance, graph_.canonical(type), "", std::move(arguments)};
  }
  if (entity.kind != Entity::Kind::external && entity.kind != Entity::Kind::unknown) return {};
  // A name that we failed to follow is not thereby from outside. One or two capitals are a type parameter.
  const auto defines_it = [&](const SourceFile* other) {
    return share_resolver(*other, file.source()) && std::ranges::any_of(other->symbols(), [&](const Section& each) {
             return is_type(each.kind) && each.name() == name;
           });
  };
  const bool is_doubtful = entity.kind == Entity::Kind::unknown && !dotted.starts_with("java.") &&
                           !dotted.starts_with("std.") &&
                           ((name.size() <= 2 && is_upper(name[0])) ||
                            std::ranges::any_of(graph_.resolver().code().files_defining(name), defines_it));
  return name.empty() || is_doubtful ? ValueType() : named_outside(file, name, std::move(arguments));
}

ValueType WrittenTypes::underlying(Symbol type) {
  const Unit* unit = type.section->kind == SectionKind::type ? files_.of(*type.file) : nullptr;
  if (unit == nullptr) return {};
  const LexedFile& file = unit->file;
  TokenId id = file.name_token(*type.section) + 1;
  if (const TokenId first = file.at_offset(type.section->signature.begin); file[first] == "typedef") id = first + 1;
  if (file[id] == "<") id = file.closing_angle(id) + 1;
  id += file[id] == "=" ? 1 : 0;
  // An alias with a body of its own is the type that has those members.
  const bool has_body =
      file[id] == "{" || (file.is_any(id, "struct union") &&
                          (file[id + 1] == "{" || file[id + 2] == "{" || file[id + 1] == type.section->name()));
  return has_body ? ValueType{Kind::symbol, type} : id > 0 ? at(file, id) : ValueType();
}

std::optional<ValueType> WrittenTypes::result_of(const LexedFile& file, const Section& function) {
  const TokenId open = file.parameters_of(function);
  if (open == k_no_token) return std::nullopt;
  TokenId next = file.after(open);
  while (file.is_any(next, "const noexcept throws async")) ++next;
  if (file[next] == "->" || (file[next] == ":" && !file.has(code::Syntax::k_function_scope) &&
                             !file.is_language("cpp") && !file.is_language("csharp")))
    return at(file, next + 1);
  if (file.is_language("go") || file.is_language("zig")) return file.starts_line(next) ? ValueType() : at(file, next);
  if (file.syntax().declarations != code::DeclarationStyle::type_first) return std::nullopt;
  const TokenId start = type_start(file, file.path_start(file.name_token(function)) - 1);
  return start == k_no_token ? std::nullopt : std::optional(at(file, start));
}

std::optional<ValueType> WrittenTypes::extended_by(const LexedFile& file, const Section& function) {
  if (!file.has(code::Syntax::k_extensions) || !is_callable(function.kind)) return std::nullopt;
  if (const TokenId open = file.parameters_of(function); open != k_no_token && file[open + 1] == "this")
    return at(file, open + 2);
  const TokenId name = file.name_token(function);
  if (!file.is_accessor(name - 1)) return std::nullopt;
  const TokenId start = type_start(file, name - 2);
  return file.is_name(name - 2) && start != k_no_token ? named(file, start, file.dotted_path(start, name - 2), {})
                                                       : at(file, start);
}

ValueType WrittenTypes::element_of(const ValueType& container) {
  if (container.kind == Kind::instance && container.symbol.section->kind == SectionKind::type) {
    const ValueType below = underlying(container.symbol);
    return below.kind == Kind::external ? element_of(below) : ValueType();
  }
  if (container.kind != Kind::external || container.arguments.empty() || container.is_tuple()) return {};
  return has_word("Result Generator AsyncGenerator unique_ptr array", container.name) ? container.arguments.front()
                                                                                      : container.arguments.back();
}

ValueType WrittenTypes::seen_through(ValueType type, const ValueType& receiver) {
  for (ValueType& argument : type.arguments) argument = seen_through(std::move(argument), receiver);
  if (type.kind != Kind::parameter || receiver.symbol.section == nullptr) return type;
  if (type.name == ValueType::k_self) return {Kind::instance, receiver.symbol, "", receiver.arguments};
  const Unit* unit = receiver.arguments.empty() ? nullptr : files_.of(*receiver.symbol.file);
  const std::vector<TokenId> declared =
      unit != nullptr ? type_parameters(unit->file, *receiver.symbol.section) : std::vector<TokenId>();
  for (size_t i = 0; i < std::min(declared.size(), receiver.arguments.size()); ++i) {
    if (unit->file[parameter_name(unit->file, declared[i])] == type.name) return receiver.arguments[i];
  }
  return type;
}

TokenId anonymous_class_base(const LexedFile& file, TokenId open) {
  if (file[open] != "{") return k_no_token;
  TokenId last = file[open - 1] == ")" ? file.partner(open - 1) - 1 : open - 1;
  if (file[last] == ">") last = file.opening_angle(last) - 1;
  const TokenId first = file.is_name(last) ? file.path_start(last) : k_no_token;
  const bool is_new = file[first - 1] == "new" && (file.is_language("java") || file.is_language("scala"));
  const bool is_unnamed = file.is_any(first - 1, ": extends implements") && file.is_any(first - 2, "object class");
  return is_new || is_unnamed ? first : k_no_token;
}

namespace {

/// Whether a method is written as `name: () => …`.
bool is_arrow_property(const LexedFile& file, const Section& method) {
  if (!file.is_language("javascript")) return false;
  const TokenId name = file.name_token(method);
  return file[name + 1] == ":" && file[name + (file[name + 2] == "async" ? 3 : 2)] != "function";
}

}  // namespace

Symbol enclosing_type(SymbolGraph& graph, const LexedFile& file, TokenId place) {
  for (const Section* around = file.symbol_around(place); around != nullptr;
       around = parent_of({&file.source(), around})) {
    const Symbol symbol{&file.source(), around};
    if (is_type(around->kind) || (around->kind == SectionKind::module && file.is_language("ruby")))
      return graph.canonical(symbol);
    if (const Symbol owner = graph.owner_of(symbol); owner.section != nullptr) return owner;
    // A method of an object literal has that object for `this`, but an arrow function keeps the `this` around it.
    if (around->kind == SectionKind::method && !is_arrow_property(file, *around)) {
      const Section* holder = parent_of(symbol);
      return holder != nullptr && !is_callable(holder->kind) ? Symbol{&file.source(), holder} : Symbol();
    }
  }
  return {};
}

}  // namespace silica::codegraph
