#include "codegraph/references/local_scopes.hpp"

#include "util/memoize.hpp"

namespace silica::codegraph {

namespace {

using code::Syntax;

/// Returns the last token of the body that follows a header or an arrow.
TokenId end_of_body(const LexedFile& file, TokenId id) {
  bool after_arrow = false;
  for (const TokenId first = id; id < file.count(); id = file.after(id)) {
    if (file[id] == "{" && !file.is_any(id - 1, "interface struct : | &") &&
        (!after_arrow || file.is_any(id - 1, "=> ->")))
      return file.partner(id) == k_no_token ? file.count() : file.partner(id);
    after_arrow |= file[id] == "=>" || file[id] == "=" || (file[id] == "->" && file.is_language("java"));
    const bool closes = file.partner(id) != k_no_token && file.partner(id) < id;
    const bool ends_line = id > first && file.starts_statement(id) && !file.is_any(id, "where throws : ? {") &&
                           file.syntax().declarations != code::DeclarationStyle::type_first;
    if (closes || ends_line || file[id] == ";" || (after_arrow && file[id] == ",")) break;
  }
  return id;
}

/// A Go statement such as `if x := f(); ok {…} else {…}` keeps its variables to itself.
TokenId end_of_header_statement(const LexedFile& file, TokenId id) {
  while (id < file.count() && !(file[id] == "{" && file.starts_line(id + 1) && file[file.after(id)] != "else" &&
                                file[file.after(id)] != "{")) {
    if (file[id] == "}") return id;
    id = file.after(id);
  }
  return file.after(id);
}

TokenId end_of_statement(const LexedFile& file, TokenId id) {
  for (id = file.after(id); id < file.count() && !file.starts_statement(id) && !file.is_any(id, ") ] } ; {");)
    id = file.after(id);
  return id;
}

bool is_type_body(const LexedFile& file, TokenId open) {
  if (file[open] != "{") return false;
  if (file.is_any(open - 1, "struct union")) return true;
  const Section* symbol = file.symbol_around(open);
  if (symbol == nullptr || !is_type(symbol->kind)) return false;
  const TokenId first = file.at_offset(symbol->signature.begin);
  return file.parent(open) == file.parent(first) ||
         (file.parent(file.parent(open)) == file.parent(first) && file[open - 1] == "object");
}

bool declares_variant(const LexedFile& file, TokenId name) {
  const Section* type = file.symbol_around(name);
  return type != nullptr && type->kind == SectionKind::enum_ && is_type_body(file, file.parent(name)) &&
         file.is_any(name - 1, "{ , ] case") && is_upper(file[name][0]) && !file.is_name(name + 1);
}

/// Python's `global` and `nonlocal` keep an assignment from declaring.
bool is_declared_outer(const LexedFile& file, TokenId name, const Section& function) {
  constexpr ptrdiff_t k_most_looked_at = 8;
  const std::vector<TokenId>& all = file.occurrences(file[name]);
  const auto first = std::ranges::lower_bound(all, file.first_on_line(function.line));
  return std::any_of(first, first + std::min(all.end() - first, k_most_looked_at), [&](TokenId id) {
    return id < name && file.is_any(file.statement_start(id), "global nonlocal") &&
           file.symbol_around(id, is_callable) == &function;
  });
}

bool is_self_member(const LexedFile& file, TokenId name) {
  return file.is_accessor(name - 1) && file.is_any(name - 2, "self this $this cls");
}

}  // namespace

bool declares_field(const LexedFile& file, TokenId name) {
  if (file.has(Syntax::k_function_scope)) {
    const Section* symbol =
        file.symbol_around(name, [](SectionKind kind) { return is_type(kind) || is_callable(kind); });
    return symbol != nullptr && is_type(symbol->kind) && declaration_at(file, name).has_value();
  }
  if (!is_type_body(file, file.parent(name))) return false;
  if (declares_variant(file, name)) return true;
  if (file.syntax().declarations != code::DeclarationStyle::name_first) return declaration_at(file, name).has_value();
  const bool has_modifier =
      file.is_any(name - 1, "val var let pub public private protected readonly static declare override ) , ]");
  return (has_modifier || file.starts_statement(name)) &&
         (file.is_any(name + 1, ": ?: = ; by") || (file[name + 1] == "!" && file[name + 2] == ":"));
}

std::vector<Declaration> find_field(const LexedFile& file, const Section& type, std::string_view name) {
  const std::vector<TokenId>& all = file.occurrences(name);
  const TokenId last = file.last_token(type);
  std::vector<Declaration> assigned;
  for (auto each = std::ranges::lower_bound(all, file.first_on_line(type.line)); each != all.end() && *each <= last;
       ++each) {
    const TokenId id = *each;
    const Section* around = file.symbol_around(id, is_type);
    if (around != &type && (type.kind != SectionKind::type || around == nullptr)) continue;
    // A constructor's parameter can declare a field too.
    const bool is_promoted =
        file[file.parent(id)] == "(" &&
        (file.is_any(id - 1, "val var public private protected readonly") || file.symbol_around(id) == &type);
    if (declares_variant(file, id)) return {{id}};
    if (is_promoted || declares_field(file, id)) {
      const auto declared = declaration_at(file, id);
      if (!declared && is_promoted) continue;
      assigned.push_back(declared.value_or(annotation_after(file, id)));
    } else if (file.has(Syntax::k_dynamic) && is_self_member(file, id) && file.is_any(id + 1, "= :") &&
               file.starts_statement(id - 2)) {
      assigned.push_back(annotation_after(file, id));
    } else {
      continue;
    }
    if (assigned.back().type != k_no_token || !file.has(Syntax::k_dynamic)) return {assigned.back()};
  }
  return assigned;
}

std::optional<LocalScopes::Scoped> LocalScopes::with_scope(const Declaration& declared) const {
  const TokenId name = declared.name;
  TokenId open = file_.parent(name);
  if (file_.has(Syntax::k_function_scope)) {
    const Section* owner =
        file_.symbol_around(name, [](SectionKind kind) { return is_type(kind) || is_callable(kind); });
    // A comprehension or a lambda has its own variables.
    if (open != k_no_token && !is_parameter_list(file_, open) && file_[name + 1] != ":=")
      return Scoped{declared, open, file_.partner(open), nullptr};
    if (owner == nullptr) return Scoped{declared, 0, file_.count(), nullptr};
    if (is_type(owner->kind) || is_declared_outer(file_, name, *owner)) return std::nullopt;
    return Scoped{declared, declared.is_parameter ? file_.after(open) : file_.at_offset(owner->signature.end),
                  file_.last_token(*owner), owner};
  }
  if (is_type_body(file_, open) && !declared.is_parameter) return std::nullopt;
  // A name inside a pattern has the scope of the whole pattern.
  while (open != k_no_token && declared.type == k_no_token && !is_parameter_list(file_, open) &&
         file_[open - 1] != "for" &&
         (file_[open] == "{"
              ? file_.is_any(name - 1, "{ , : ...") && !file_.is_any(name + 1, "-> := ") &&
                    file_.is_any(file_.after(open), "= : , ) of =>")
              : file_.is_any(file_.after(open), "= , ) ] in of => if") && !file_.is_any(open - 1, "var const")))
    open = file_.parent(open);
  const Section* owner = file_.symbol_around(name, is_callable);
  if (file_[open] == "(" && !file_.is_any(open - 1, "var const") &&
      (declared.is_parameter ? is_parameter_list(file_, open) : true))
    return Scoped{declared, declared.is_parameter && file_.is_language("go") ? file_.after(open) : name + 1,
                  end_of_body(file_, file_.after(open)), owner};
  if (file_[open] == "(" && !declared.is_parameter) open = file_.parent(open);
  if (declared.is_parameter && file_.is_any(name + 1, "=> ->") && file_[name - 1] != "{")
    return Scoped{declared, name + 1, end_of_body(file_, name + 1), owner};
  Scoped scoped{declared, name + 1, file_.partner(open) == k_no_token ? file_.count() : file_.partner(open), owner};
  if (file_.is_language("go") && file_.is_any(file_.first_on_line(file_.line(name)), "if for switch }"))
    scoped.last = end_of_header_statement(file_, name);
  // In `let x = f(x)` the value still means the outer name.
  if (declared.value != k_no_token && (file_.is_language("go") || file_.is_language("rust")))
    scoped.first = end_of_statement(file_, declared.value);
  if (open == k_no_token && !declared.is_parameter) scoped.first = 0;
  return scoped;
}

const std::vector<LocalScopes::Scoped>& LocalScopes::declarations_of(std::string_view name) {
  return memoize(by_name_, std::string(name), [&] {
    std::vector<Scoped> found;
    for (const TokenId id : file_.occurrences(name)) {
      const auto declared = declaration_at(file_, id);
      if (const auto scoped = declared ? with_scope(*declared) : std::nullopt) found.push_back(*scoped);
    }
    return found;
  });
}

/// An assignment in a branch is indented further than some line between it and the use.
bool LocalScopes::always_precedes(TokenId assignment, TokenId use) const {
  constexpr TokenId k_furthest = 2000;
  const auto column = [&](TokenId id) {
    const size_t begin = file_.token(id).range.begin;
    return begin - (std::string_view(file_.text()).substr(0, begin).rfind('\n') + 1);
  };
  const size_t own = column(file_.first_on_line(file_.line(assignment)));
  for (TokenId id = assignment + 1; id <= use; ++id) {
    if (id - assignment > k_furthest || (file_.starts_line(id) && file_.parent(id) == k_no_token && column(id) < own))
      return false;
  }
  return true;
}

/// A later assignment reaches a use in a loop that holds both, or in a function that may be called afterwards.
bool LocalScopes::may_reach_back(const Scoped& later, TokenId earlier, TokenId use) const {
  constexpr TokenId k_furthest = 2000;
  if (file_.symbol_around(use, is_callable) != later.owner) return true;
  for (TokenId id = std::max(earlier, use - k_furthest); id < use; ++id) {
    if (file_.starts_line(id) && file_.parent(id) == k_no_token && file_.is_any(id, "for while") &&
        always_precedes(file_.first_on_line(file_.line(id) + 1), later.declaration.name))
      return true;
  }
  return false;
}

std::vector<Declaration> LocalScopes::find(TokenId use) {
  constexpr size_t k_most = 8;
  const std::vector<Scoped>& all = declarations_of(file_[use]);
  const Scoped* inner = nullptr;
  for (const Scoped& each : all) {
    if (each.declaration.name == use) return {each.declaration};
    if (each.first <= use && use <= each.last &&
        (inner == nullptr || each.last < inner->last || (each.last == inner->last && each.first >= inner->first)))
      inner = &each;
  }
  if (inner == nullptr) return {};
  if (!file_.has(Syntax::k_function_scope)) return {inner->declaration};

  std::vector<Declaration> found;
  for (auto each = all.rbegin(); each != all.rend() && found.size() < k_most; ++each) {
    const Declaration& declared = each->declaration;
    if (each->last != inner->last || each->owner != inner->owner) continue;
    if (declared.type != k_no_token) return {declared};
    if (declared.name > use ||
        (declared.value != k_no_token && !declared.is_element && use < end_of_statement(file_, declared.value)))
      continue;
    if (found.empty() || !always_precedes(found.back().name, use)) found.push_back(declared);
  }
  if (found.empty()) found.push_back(inner->declaration);
  const auto later = std::ranges::find_if(all, [&](const Scoped& each) {
    return each.declaration.name > use && each.last == inner->last && each.owner == inner->owner;
  });
  if (later != all.end() && may_reach_back(*later, found.front().name, use)) found.push_back(later->declaration);
  return found;
}

std::vector<Declaration> LocalScopes::top_level(std::string_view name) {
  std::vector<Declaration> found;
  for (const Scoped& each : declarations_of(name)) {
    if (each.first == 0) found.push_back(each.declaration);
  }
  return found;
}

}  // namespace silica::codegraph
