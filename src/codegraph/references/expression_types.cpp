#include "codegraph/references/inference.hpp"

namespace silica::codegraph {
namespace {

constexpr int k_deepest_expression = 48;

/// Returns the last token of the chain of names, calls and indexes that begins here.
TokenId chain_end(const LexedFile& file, TokenId id) {
  const bool has_literals = file.has(code::Syntax::k_composite_literals) || file.is_language("kotlin");
  const bool is_in_header = file.is_any(file.statement_start(id), "if for switch while match");
  for (id = file.after(id); id < file.count();) {
    const bool is_on_line = !file.starts_line(id);
    const TokenId angle = file[id] == "<" ? file.closing_angle(id) : k_no_token;
    if (file.is_accessor(id) && file.is_name(id + 1)) {
      id += 2;
    } else if (angle != k_no_token && file.is_any(angle + 1, "( :: {")) {
      id = angle + 1;
    } else if (is_on_line &&
               (file.is_any(id, "( [ ! !!") || file.is_accessor(id) || (file[id] == "?" && file.is_language("rust")) ||
                (file[id] == "{" &&
                 ((has_literals && !is_in_header) || anonymous_class_base(file, id) != k_no_token)))) {
      id = file.after(id);
    } else {
      break;
    }
  }
  return id - 1;
}

ValueType merged(const std::vector<ValueType>& types) {
  const ValueType* common = nullptr;
  for (const ValueType& type : types) {
    if (type.kind == ValueType::Kind::null) continue;
    if (common != nullptr && (type.kind != common->kind || type.symbol != common->symbol)) return {};
    if (common == nullptr || type.arguments.size() > common->arguments.size()) common = &type;
  }
  return common != nullptr ? *common : ValueType();
}

ValueType item_of(const ValueType& tuple, size_t position) {
  return tuple.is_tuple() && position < tuple.arguments.size() ? tuple.arguments[position] : ValueType();
}

/// Reading one of these calls it.
bool is_getter(const LexedFile& file, const Section& method) {
  const TokenId name = file.name_token(method);
  for (TokenId id = file.first_on_line(method.line); id < name; ++id) {
    if (file.is_any(id, "property cached_property") || (file[id] == "get" && id + 1 == name)) return true;
  }
  return false;
}

}  // namespace

ValueType Inference::ending_at(Unit& unit, TokenId last) {
  const Deeper deeper(depth_);
  const LexedFile& file = unit.file;
  if (depth_ > k_deepest_expression) return {};
  if (file.is_literal(last)) return ValueType::external("literal");
  if (file.is_name(last)) return of_name(unit, last);
  if (file[last] == ")") return of_parentheses(unit, last);
  if (file.is_any(last, "? ! !!"))
    return file.is_language("rust") ? types_.element_of(ending_at(unit, last - 1)) : ending_at(unit, last - 1);
  if (file[last] == ">") {
    const TokenId before = file.opening_angle(last) - 1;
    return before < 0 ? ValueType() : ending_at(unit, before - (file[before] == "::" ? 1 : 0));
  }
  const TokenId open = file.partner(last);
  if (open == k_no_token || open > last) return {};
  const bool follows_value =
      !file.starts_line(open) && (file.is_operand(open - 1) || file.is_any(open - 1, ") ] > ! ?."));
  if (!follows_value)
    return file[open] == "[" || file.is_language("python") ? ValueType::external(ValueType::k_array) : ValueType();
  if (file[open] == "[") {
    const ValueType container = ending_at(unit, open - (file[open - 1] == "?." ? 2 : 1));
    // Brackets after a type or a function hold type arguments, and a pointer in C is indexed as an array.
    const bool is_itself = container.kind == ValueType::Kind::symbol || file[open + 1] == ":" ||
                           (container.kind == ValueType::Kind::instance && file.is_language("c"));
    if (container.is_tuple()) return item_of(container, parse_number<size_t>(file[open + 1]).value_or(SIZE_MAX));
    return is_itself ? container : types_.element_of(container);
  }
  if (const TokenId base = anonymous_class_base(file, open); base != k_no_token) return types_.at(file, base);
  if (file.is_language("kotlin"))
    return file.is_name(open - 1) ? of_call(unit, open - 1, k_no_token) : ending_at(unit, open - 1);
  const ValueType made = file.has(code::Syntax::k_composite_literals) ? ending_at(unit, open - 1) : ValueType();
  if (made.kind == ValueType::Kind::external_name) return ValueType::external(made.name);
  return made.kind == ValueType::Kind::symbol ? ValueType::instance_of(made.symbol) : ValueType();
}

ValueType Inference::starting_at(Unit& unit, TokenId first) {
  const LexedFile& file = unit.file;
  const bool awaits = file[first] == "await";
  const bool dereferences = file[first] == "*" && file.is_language("cpp");
  while (file.is_any(first, "& * mut await try") || (file[first] == "new" && file.is_name(first + 1))) ++first;
  if (file.is_language("go") && file.is_any(first, "[ map")) return types_.at(file, first);
  const bool is_cast = file[first] == "(" && file.syntax().declarations == code::DeclarationStyle::type_first &&
                       (file.is_operand(file.after(first)) || file.is_any(file.after(first), "( new")) &&
                       file.is_name(first + 1);
  if (is_cast || (file[first] == "<" && file.is_language("typescript"))) return types_.at(file, first + 1);
  if (!file.is_operand(first) && !file.is_literal(first) && file.partner(first) < first) return {};
  const TokenId last = chain_end(file, first);
  TokenId next = last + 1;
  if (file[next] == "as" && !file.is_language("python") && file[next + 1] != "const") {
    while (file[next + 2] == "as") next += 2;
    return types_.at(file, next + (file[next + 1] == "?" ? 2 : 1));
  }
  const bool ends = next >= file.count() || file.is_any(next, "; , ) ] } { as") ||
                    (file[next] == ":" && file.is_language("python")) || file.starts_statement(next) ||
                    (file.starts_line(next) && file.is_language("go"));
  const bool has_fallback = file.is_any(next, "|| ?? ?: or");
  if (!ends && !has_fallback && !(file[next] == "else" && file.is_language("rust"))) return {};
  ValueType type = ending_at(unit, last);
  if (dereferences && type.kind == ValueType::Kind::external)
    return has_word("unique_ptr shared_ptr optional", type.name) ? types_.element_of(type) : ValueType();
  if (dereferences && member_of(type, "operator*", false).is_found()) return {};
  return awaits && type.kind == ValueType::Kind::external &&
                 has_word("Promise Task ValueTask Awaitable Coroutine", type.name)
             ? types_.element_of(type)
             : type;
}

/// Finds a test such as `isinstance(x, T)` or `x instanceof T` whose branch holds this use of the variable.
ValueType Inference::narrowed(Unit& unit, TokenId name) {
  constexpr ptrdiff_t k_most_looked_at = 40;
  const LexedFile& file = unit.file;
  const std::vector<TokenId>& all = file.occurrences(file[name]);
  const auto own = std::ranges::lower_bound(all, name);
  const Section* function = file.symbol_around(name, is_callable);
  for (ptrdiff_t back = 1; back <= std::min(own - all.begin(), k_most_looked_at); ++back) {
    const TokenId id = *(own - back);
    if (file.symbol_around(id, is_callable) != function) break;
    const bool by_call = file[id - 2] == "isinstance" && file[id + 1] == ",";
    if (file.is_accessor(id - 1) ||
        !(by_call || (file[id + 1] == "instanceof" || (file[id + 1] == "is" && file.is_language("kotlin")))))
      continue;
    const TokenId test = by_call ? id - 2 : id;
    const bool is_negated = file[test - 1] == "not" || (file[test - 1] == "(" && file[test - 2] == "!");
    const TokenId head = file.first_on_line(file.line(id));
    const auto indent = [&](TokenId token) {
      return file.token(token).range.begin - std::string_view(file.text()).rfind('\n', file.token(token).range.begin);
    };
    bool is_inside = !is_negated;
    for (TokenId between = id; between <= name && is_inside; ++between)
      is_inside = (between == head || !file.starts_line(between) || indent(between) > indent(head)) &&
                  !(file.is_any(between, "|| or else") && file.line(between) == file.line(id));
    if (is_inside || (file[head] == "assert" && !is_negated)) return types_.at(file, id + 2);
  }
  return {};
}

ValueType Inference::of_name(Unit& unit, TokenId name) {
  const LexedFile& file = unit.file;
  if (auto self = self_type(unit, name)) return *std::move(self);
  if (!file.is_accessor(name - 1) && file.is_any(name, "None null nil undefined nullptr NULL"))
    return {ValueType::Kind::null};
  if (file[name] == "await" && file.is_accessor(name - 1)) return ending_at(unit, name - 2);
  const Meaning meaning = meaning_of(unit, name);
  if (!meaning.declarations.empty() && !meaning.receiver &&
      (file.has(code::Syntax::k_dynamic) || file.is_language("kotlin"))) {
    if (ValueType type = narrowed(unit, name); type.kind == ValueType::Kind::instance) return type;
  }
  if (meaning.receiver && meaning.receiver->kind == ValueType::Kind::external) return {};
  // A language's own types, such as `Math` or `String`, are bound by nothing.
  if (!meaning.is_found() && !meaning.receiver && is_upper(file[name][0])) {
    ValueType written = types_.at(file, name);
    if (written.kind == ValueType::Kind::parameter) return written;
    if (written.kind == ValueType::Kind::external && std::ranges::any_of(file[name], is_lower))
      return {ValueType::Kind::external_name, {}, written.name};
  }
  return of_meaning(meaning);
}

ValueType Inference::of_meaning(const Meaning& meaning) {
  const Entity& entity = meaning.entity;
  ValueType type;
  if (!meaning.declarations.empty()) {
    type = of_declarations(*meaning.unit, meaning.declarations);
  } else if (entity.kind == Entity::Kind::symbol) {
    type = of_symbol(entity.as_type().section != nullptr ? entity.as_type() : entity.symbols.front());
  } else if (entity.kind == Entity::Kind::module) {
    type = {.kind = ValueType::Kind::module, .module = entity.files};
  } else if (entity.kind == Entity::Kind::external) {
    type = {ValueType::Kind::external_name, {}, entity.name};
  } else if (Unit* unit = entity.kind == Entity::Kind::variable ? files_.of(*entity.files.front()) : nullptr) {
    type = of_declarations(*unit, unit->locals.top_level(entity.name));
  }
  // A variant of an enumeration has no written type.
  if (meaning.receiver && is_type_name(*meaning.receiver) &&
      meaning.receiver->symbol.section->kind == SectionKind::enum_ && !meaning.declarations.empty() &&
      type.kind == ValueType::Kind::unknown)
    return ValueType::instance_of(meaning.receiver->symbol);
  return meaning.receiver ? types_.seen_through(std::move(type), *meaning.receiver) : type;
}

ValueType Inference::of_symbol(Symbol symbol) {
  const SectionKind kind = symbol.section->kind;
  if (can_extend(kind) && kind != SectionKind::type) return {ValueType::Kind::symbol, graph_.canonical(symbol)};
  Unit* unit = files_.of(*symbol.file);
  if (unit == nullptr) return {};
  if (kind == SectionKind::type) {
    const ValueType aliased = unit->file.is_language("go") ? ValueType() : types_.underlying(symbol);
    return {ValueType::Kind::symbol, aliased.kind == ValueType::Kind::instance ? aliased.symbol : symbol};
  }
  if (kind != SectionKind::constant && kind != SectionKind::variable)
    return is_getter(unit->file, *symbol.section) ? result_of(symbol) : ValueType{ValueType::Kind::symbol, symbol};
  const TokenId name = unit->file.name_token(*symbol.section);
  const ValueType type =
      of_declaration(*unit, declaration_at(unit->file, name).value_or(annotation_after(unit->file, name)));
  // An object literal has its methods as the constant's own symbols.
  const bool has_members = symbol.section + 1 < symbol.file->symbols().data() + symbol.file->symbols().size() &&
                           parent_of({symbol.file, symbol.section + 1}) == symbol.section;
  return type.kind == ValueType::Kind::unknown && (has_members || unit->file[name + 2] == "{")
             ? ValueType{ValueType::Kind::symbol, symbol}
             : type;
}

ValueType Inference::of_parentheses(Unit& unit, TokenId close) {
  const LexedFile& file = unit.file;
  const TokenId open = file.partner(close);
  if (open == k_no_token) return {};
  if (file[open - 1] == "." && file.is_language("go")) return types_.at(file, open + 1);
  TokenId callee = open - (file[open - 1] == "?." ? 2 : 1);
  if (file[callee] == ">") {
    const TokenId angle = file.opening_angle(callee);
    if (angle != k_no_token && file.is_any(angle - 1, "static_cast dynamic_cast reinterpret_cast"))
      return types_.at(file, angle + 1);
    if (angle != k_no_token && file.is_any(angle - 1, "make_unique make_shared"))
      return ValueType::external("unique_ptr", {types_.at(file, angle + 1)});
    callee = angle == k_no_token ? k_no_token : angle - (file[angle - 1] == "::" ? 2 : 1);
  }
  const bool is_call = !file.starts_line(open) && (file.is_operand(callee) || file.is_any(callee, ") ]"));
  return is_call ? of_call(unit, callee, open) : starting_at(unit, open + 1);
}

ValueType Inference::of_call(Unit& unit, TokenId callee, TokenId open) {
  using Kind = ValueType::Kind;
  const LexedFile& file = unit.file;
  const std::string_view name = file.is_name(callee) ? file[callee] : "";
  if (name == "super") return of_name(unit, callee);
  if (open != k_no_token && (name == "cast" || (has_word("new make", name) && file.is_language("go"))))
    return types_.at(file, open + 1);
  if (const TokenId first = file.path_start(callee);
      !name.empty() && file[first - 1] == "new" && file[first] != "this") {
    ValueType made = types_.at(file, first);
    made.is_exact = true;
    if (made.kind != Kind::unknown) return made;
  }
  const Meaning meaning = name.empty() ? Meaning() : meaning_of(unit, callee);
  const ValueType receiver = meaning.receiver.value_or(ValueType());
  if (receiver.kind == Kind::external) return of_external_member(receiver, name, file);
  if (receiver.kind == Kind::external_name && has_word("Box Rc Arc", receiver.name) && has_word("new pin clone", name))
    return starting_at(unit, open + 1);
  if (!meaning.is_found() && receiver.symbol.section != nullptr && has_word("clone new default apply also", name))
    return {Kind::instance, receiver.symbol, "", receiver.arguments};
  if (!meaning.is_found() && !meaning.receiver && has_word("dict list set tuple str frozenset bytes", name))
    return ValueType::external(name);

  const ValueType function = name.empty() || !meaning.is_found() ? ending_at(unit, callee) : of_meaning(meaning);
  if (function.kind == Kind::external && function.name == "function") return function.arguments.front();
  if (function.kind == Kind::external_name) {
    // A function from outside can hand one of our values back, but a constructor cannot, and in Go hardly any does.
    const bool makes_own = (!function.name.empty() && is_upper(function.name[0])) &&
                           !has_word("Some Ok", function.name) && !contains(function.name, "Mock") &&
                           !contains(function.name, "Proxy") && !contains(function.name, "Lazy");
    return makes_own ? ValueType::external(function.name) : ValueType();
  }
  if (function.kind == Kind::instance && file.is_language("go")) {
    const ValueType defined = types_.underlying(function.symbol);
    return defined.name == "function" ? defined.arguments.front() : ValueType();
  }
  if (function.kind != Kind::symbol) return {};
  if (can_extend(function.symbol.section->kind))
    return {.kind = Kind::instance, .symbol = function.symbol, .is_exact = file[callee] != "cls"};
  // Overloads count only if they agree.
  std::vector<ValueType> results;
  for (const Symbol overload :
       contains(meaning.entity.symbols, function.symbol) ? meaning.entity.symbols : std::vector{function.symbol}) {
    if (ValueType result = result_of(overload); result.kind != Kind::unknown || !file.has(code::Syntax::k_dynamic))
      results.push_back(std::move(result));
  }
  return types_.seen_through(merged(results), receiver);
}

ValueType Inference::of_external_member(const ValueType& receiver, std::string_view name, const LexedFile& file) {
  constexpr std::string_view k_give_element =
      "get unwrap expect orElse orElseThrow getOrThrow getValue at front back top peek poll pop shift remove first "
      "last next find setdefault getFirst getLast removeFirst removeLast First Last Single Dequeue Pop Peek value "
      "borrow borrow_mut";
  constexpr std::string_view k_give_same =
      "iter iter_mut into_iter iterator values Values as_ref as_mut as_deref clone cloned copy slice filter sort "
      "reverse take ok lock read write stream Where ToList ToArray toList begin find_if";
  const bool is_rust = file.is_language("rust");
  if (receiver.arguments.empty())
    return file.is_language("java") && receiver.name.starts_with("String") ? receiver : ValueType();
  // Rust wraps a lock's content, and an element that may be missing, in one more type.
  if (is_rust && has_word("lock read write", name)) return ValueType::external("Guard", {types_.element_of(receiver)});
  if (is_rust && has_word("get get_mut first last pop next peek front back remove", name))
    return ValueType::external("Option", {types_.element_of(receiver)});
  if (has_word(k_give_element, name)) return types_.element_of(receiver);
  if (name == "values") return ValueType::external(ValueType::k_array, {receiver.arguments.back()});
  if (name == "items")
    return ValueType::external(ValueType::k_array, {ValueType::external(ValueType::k_tuple, receiver.arguments)});
  if (name == "entrySet")
    return ValueType::external(ValueType::k_array, {ValueType::external("Entry", receiver.arguments)});
  return has_word(k_give_same, name) ? receiver : ValueType();
}

ValueType Inference::result_of(Symbol function) {
  constexpr size_t k_most_returns = 8;
  // The entry is unknown during the search, so that recursion ends.
  const auto [entry, is_new] = results_.try_emplace(function.section);
  Unit* unit = is_new ? files_.of(*function.file) : nullptr;
  if (unit == nullptr) return entry->second;
  const LexedFile& file = unit->file;
  if (auto written = types_.result_of(file, *function.section)) return entry->second = *std::move(written);
  const TokenId body = file.at_offset(function.section->signature.end);
  const bool is_expression = file[body] == "=" || (file[body - 1] == "=>" && file[body] != "{");
  std::vector<ValueType> results;
  if (is_expression) results.push_back(starting_at(*unit, body + (file[body] == "=" ? 1 : 0)));
  for (TokenId id = body, last = file.last_token(*function.section);
       !is_expression && id < last && results.size() < k_most_returns; ++id) {
    if (file[id] == "yield") return {};
    if (file[id] == "return" && !file.starts_line(id + 1) && file[id + 1] != ";" &&
        file.symbol_around(id, is_callable) == function.section)
      results.push_back(starting_at(*unit, id + 1));
  }
  entry->second = merged(results);
  entry->second.is_exact = false;
  return entry->second;
}

ValueType Inference::of_declarations(Unit& unit, const std::vector<Declaration>& declarations) {
  std::vector<ValueType> types;
  types.reserve(declarations.size());
  for (const Declaration& declared : declarations) types.push_back(of_declaration(unit, declared));
  ValueType type = merged(types);
  // Some other assignment may put a subtype there.
  type.is_exact = false;
  return type;
}

/// The first parameter of a function that is handed to `forEach`, `map` or the like takes the receiver's elements. That
/// of one which is handed to our own function has the type that this declares for it.
ValueType Inference::of_callback_parameter(Unit& unit, TokenId name) {
  const LexedFile& file = unit.file;
  const bool has_list = !file.is_any(name + 1, "=> ->") && file[name - 1] != "|";
  TokenId start = has_list ? file.parent(name) : file[name - 1] == "|" ? name - 1 : name;
  if (has_list && (file[start] != "(" || start + 1 != name)) return {};
  start -= file.is_any(start - 1, "function async") ? 1 : 0;
  const TokenId open = file.parent(start);
  const TokenId callee = file[open - 1] == ">" ? file.opening_angle(open - 1) - 1 : open - 1;
  if (open == k_no_token || !file.is_operand(callee)) return {};
  const Meaning meaning = meaning_of(unit, callee);
  if (meaning.receiver && meaning.receiver->kind == ValueType::Kind::external)
    return has_word(
               "forEach for_each map filter find some every any all flatMap and_then then Select Where Any All ForEach "
               "ifPresent",
               file[callee])
               ? types_.element_of(*meaning.receiver)
               : ValueType();
  const std::vector<TokenId> arguments = file.items_in(open);
  const auto position = static_cast<size_t>(std::ranges::find(arguments, start) - arguments.begin());
  const Symbol type = meaning.entity.as_type();
  const std::vector<Symbol>& functions =
      type.section != nullptr ? graph_.own_members(type, "constructor") : meaning.entity.symbols;
  const Unit* owner = functions.empty() ? nullptr : files_.of(*functions.back().file);
  if (owner == nullptr || position == arguments.size()) return {};
  const LexedFile& other = owner->file;
  const TokenId list = other.parameters_of(*functions.back().section);
  const std::vector<TokenId> parameters = list == k_no_token ? std::vector<TokenId>() : other.items_in(list);
  const TokenId written =
      position < parameters.size() ? annotation_after(other, parameters[position]).type : k_no_token;
  for (const TokenId item : other[written] == "(" ? other.items_in(written) : std::vector<TokenId>()) {
    if (other[item] != "this") return types_.at(other, other.is_any(item + 1, ": ?:") ? item + 2 : item);
  }
  return {};
}

/// Python's `with` gives what the manager's `__enter__` returns, which is mostly the manager.
ValueType Inference::entered(const ValueType& manager) {
  if (manager.kind == ValueType::Kind::external && !manager.arguments.empty())
    return manager.name.ends_with("Iterator") || manager.name.ends_with("Generator") ||
                   manager.name.ends_with("ContextManager")
               ? manager.arguments.front()
               : ValueType();
  Meaning enter = member_of(manager, "__enter__", false);
  if (!enter.is_found()) enter = member_of(manager, "__aenter__", false);
  if (enter.entity.symbols.empty()) return manager;
  const Symbol method = enter.entity.symbols.front();
  if (const Unit* unit = files_.of(*method.file)) {
    const TokenId last = unit->file.last_token(*method.section);
    if (unit->file[last - 1] == "return" && unit->file[last] == "self") return manager;
  }
  return types_.seen_through(result_of(method), manager);
}

ValueType Inference::of_declaration(Unit& unit, const Declaration& declared) {
  const LexedFile& file = unit.file;
  if (declared.type != k_no_token) return types_.at(file, declared.type);
  const auto [entry, is_new] = declared_.try_emplace({&file.source(), declared.name});
  if (!is_new) return entry->second;
  if (declared.value == k_no_token)
    return entry->second = declared.is_parameter ? of_callback_parameter(unit, declared.name) : ValueType();
  ValueType type = starting_at(unit, declared.value);
  const bool is_go = file.is_language("go");
  if (declared.is_element) type = is_go && declared.position == 0 ? ValueType() : types_.element_of(type);
  if (file[declared.name - 1] == "as" && type.kind == ValueType::Kind::symbol)
    type = ValueType::instance_of(type.symbol);
  if (file[declared.name - 1] == "as" && file.is_any(file.statement_start(declared.name), "with async"))
    type = entered(type);
  // Go's `v, ok := m[k]` gives the value itself first.
  if (declared.position && !(is_go && !type.is_tuple() && (declared.is_element || declared.position == 0)))
    type = item_of(type, *declared.position);
  return entry->second = std::move(type);
}

}  // namespace silica::codegraph
