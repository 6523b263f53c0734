#include "codegraph/references/declarations.hpp"

namespace silica::codegraph {

namespace {

using code::DeclarationStyle;
using code::Syntax;

/// A look for the other parts of a declaration goes no further than this.
constexpr TokenId k_reach = 80;

bool is_lambda_arrow(const LexedFile& file, TokenId id) {
  if (file[id] == "=>") return !file.is_language("php");
  return file[id] == "->" && (file.is_language("java") || file.is_language("kotlin"));
}

/// Returns the first and the last name of a list such as `a, b, c`.
std::pair<TokenId, TokenId> name_list(const LexedFile& file, TokenId name) {
  TokenId first = name;
  TokenId last = name;
  while (name - first < k_reach && file[first - 1] == "," && file.is_name(first - 2) && !file.is_accessor(first - 3))
    first -= 2;
  while (last - name < k_reach && file[last + 1] == "," && file.is_name(last + 2)) last += 2;
  return {first, last};
}

Declaration sharing_value(TokenId name, std::pair<TokenId, TokenId> list, TokenId value, bool is_element) {
  Declaration declared{name, k_no_token, value, is_element};
  if (list.first != list.second) declared.position = (name - list.first) / 2;
  return declared;
}

/// `x => …` and `(x, y) -> …` have no types.
bool is_bare_lambda_parameter(const LexedFile& file, TokenId name) {
  // The arms of a `match` or a `switch` have such arrows too.
  if (file.is_language("rust") || file[file.parent(name) - 1] == "switch") return false;
  if (is_lambda_arrow(file, name + 1)) {
    if (file.is_language("kotlin")) return file[name_list(file, name).first - 1] == "{" && is_lower(file[name][0]);
    return file.is_any(name - 1, "( , = { => -> return async") && file[file.statement_start(name)] != "case";
  }
  const auto [first, last] = name_list(file, name);
  if (file.is_language("kotlin") && file[first - 1] == "{")
    return is_lambda_arrow(file, last + 1) && is_lower(file[name][0]);
  return file[first - 1] == "(" && file[last + 1] == ")" && is_lambda_arrow(file, last + 2) &&
         !file.is_operand(first - 2);
}

std::optional<Declaration> go_declaration(const LexedFile& file, TokenId name) {
  const auto list = name_list(file, name);
  const TokenId next = list.second + 1;
  if (file[next] == ":=") {
    const bool is_range = file[next + 1] == "range";
    Declaration declared = sharing_value(name, list, next + (is_range ? 2 : 1), is_range);
    if (is_range) declared.position = declared.position.value_or(0);
    return declared;
  }
  const TokenId open = file.parent(name);
  const bool is_parameter = file.is_any(name - 1, "( ,") && is_parameter_list(file, open);
  const bool in_group = file.is_any(open - 1, file[open] == "(" ? "var const" : "struct") &&
                        (file.starts_line(list.first) || file.is_any(list.first - 1, "{ ;"));
  if (!is_parameter && !in_group && !file.is_any(list.first - 1, "var const")) return std::nullopt;
  if (file[next] == "=") return sharing_value(name, list, next + 1, false);
  if (file.starts_line(next) || !(file.is_name(next) || file.is_any(next, "* [ ... <-"))) return std::nullopt;
  // `List[T]` alone is an embedded type, or a parameter without a name.
  if (file[next] == "[" && file.token(next).range.begin == file.token(next - 1).range.end) return std::nullopt;
  return Declaration{.name = name, .type = next, .is_parameter = is_parameter};
}

bool opens_header(const LexedFile& file, TokenId open) {
  return file[open] == "(" && file.is_any(open - 1, "for foreach if while switch try using catch");
}

std::optional<Declaration> typed_declarator(const LexedFile& file, TokenId name) {
  if (!file.is_any(name + 1, "= ; , ) : [ ( { in && => when") && !file.is_language("php")) return std::nullopt;
  const TokenId start = type_start(file, name - 1);
  if (start == k_no_token || file[file.first_on_line(file.line(start))] == "#") return std::nullopt;
  const TokenId open = file.parent(name);
  const bool is_parameter = is_parameter_list(file, open);
  // `a * b` and `a ? b : c` look like declarations, but stand where none can.
  const bool may_be_operator =
      file.is_any(name - 1, "* & && ?") || (file[name - 1] == ">" && file[open] == "(" && file.is_language("c"));
  const bool at_start =
      file.starts_statement(start) ||
      file.is_any(start - 1,
                  "const static struct enum union unsigned volatile readonly public private protected internal") ||
      is_parameter || (opens_header(file, open) && start == open + 1 && file.is_any(name + 1, "= : in"));
  if (may_be_operator && !at_start) return std::nullopt;
  if (file[name + 1] == "(" && (!file.is_language("cpp") || file.starts_line(name) ||
                                file.defined_at(name) != nullptr || file.symbol_around(name, is_callable) == nullptr))
    return std::nullopt;
  Declaration declared{
      .name = name, .type = file.is_any(start, "var auto") ? k_no_token : start, .is_parameter = is_parameter};
  declared.is_element = file.is_any(name + 1, ": in") && opens_header(file, open);
  if (declared.is_element || file[name + 1] == "=") declared.value = name + 2;
  return declared;
}

std::optional<Declaration> type_first_declaration(const LexedFile& file, TokenId name) {
  if (file.is_language("php")) {
    if (!file[name].starts_with('$')) return std::nullopt;
    if (file[name + 1] == "=" && file.starts_statement(name)) return annotation_after(file, name);
  }
  if (auto declared = typed_declarator(file, name)) return declared;
  // In `Node *a, *b;` the later names take the first one's type.
  const TokenId comma = name - (file[name - 1] == "*" ? 2 : 1);
  if (file[comma] != "," || !file.is_any(name + 1, "= ; ,") || file.is_any(file.parent(name), "( ["))
    return std::nullopt;
  const TokenId start = file.statement_start(name);
  for (TokenId id = start + 1; id < std::min(comma, start + 8); ++id) {
    if (const auto first =
            file.is_name(id) && file.parent(id) == file.parent(name) ? typed_declarator(file, id) : std::nullopt)
      return Declaration{name, first->type};
  }
  return std::nullopt;
}

/// Whether the name begins an item of its list, apart from modifiers.
bool begins_item(const LexedFile& file, TokenId name) {
  while (file.is_any(name - 1,
                     "* ... & mut ref val var vararg readonly public private protected internal override noinline "
                     "crossinline _ comptime") ||
         (file[name - 2] == "@" && file.is_name(name - 1)))
    name -= file[name - 2] == "@" ? 2 : 1;
  return file.is_any(name - 1, "( [ { ,") && file.parent(name) != k_no_token;
}

/// Whether the name lies between the bars of `|a, b|`, or between `lambda` and its colon.
bool is_closure_parameter(const LexedFile& file, TokenId name) {
  if (!file.is_any(name - 1, "| , lambda mut &") || !file.is_any(name + 1, "| , :")) return false;
  const bool has_bars = file.is_language("rust") || file.is_language("ruby") || file.is_language("zig");
  for (TokenId id = name - 1; id > file.parent(name) && name - id < k_reach / 4 && file.line(id) == file.line(name);
       --id) {
    if (file[id] == "lambda") return true;
    if (file[id] == "|") return has_bars && file.is_any(id - 1, "( , = { move do =>");
    if (file[id] == ":" && !has_bars) return false;
  }
  return false;
}

/// Takes a name inside a pattern such as `const {a, b: [c]}`, `let Some(x)` or `Ok(n) =>`.
std::optional<Declaration> pattern_declaration(const LexedFile& file, TokenId name) {
  const bool is_rust = file.is_language("rust");
  if (!(begins_item(file, name) || (file[name - 1] == ":" && file[file.parent(name)] == "{")) ||
      !file.is_any(name + 1, ", ) ] } =") || (is_rust && is_upper(file[name][0])))
    return std::nullopt;
  TokenId open = file.parent(name);
  for (int depth = 0; depth < 3 && open != k_no_token; ++depth, open = file.parent(open)) {
    const TokenId first =
        is_rust && file.is_operand(open - 1) && is_upper(file[open - 1][0]) ? file.path_start(open - 1) : open;
    const TokenId next = file.after(open);
    const bool is_bound =
        file.is_any(first - 1, "const let var val for") && (file[first - 1] != "for" || file[next] == "in");
    if (is_bound || (is_rust && file.is_any(next, "=> if") && file.is_any(first - 1, "{ } , |"))) {
      const bool unwraps = depth == 0 && file.is_any(first, "Some Ok") && file[next] == "=";
      return Declaration{name, k_no_token, unwraps ? next + 1 : k_no_token, unwraps};
    }
    if (file[open] != "(" && begins_item(file, open) && is_parameter_list(file, file.parent(open)))
      return Declaration{.name = name, .is_parameter = true};
    if (!begins_item(file, first) && file[first - 1] != ":") break;
  }
  return std::nullopt;
}

std::optional<Declaration> assignment_declaration(const LexedFile& file, TokenId name) {
  if (file[name - 1] == "as" && !file.is_any(file.statement_start(name), "import from") &&
      !file.is_any(file.statement_start(file.parent(name)), "import from")) {
    // `with` and `except` give the name much the same type as what stands before `as`.
    const TokenId last = file.partner(name - 2) != k_no_token ? file.partner(name - 2) - 1 : name - 2;
    return Declaration{name, k_no_token, file.is_name(last) ? file.path_start(last) : k_no_token};
  }
  if (file[name + 1] == ":=") return Declaration{name, k_no_token, name + 2};
  const auto list = name_list(file, name);
  if (!file.starts_statement(list.first) || file.parent(name) != k_no_token) return std::nullopt;
  if (file[list.second + 1] == "=") return sharing_value(name, list, list.second + 2, false);
  const bool is_annotated = file[name + 1] == ":" && !file.starts_line(name + 2) && file.is_language("python");
  return is_annotated ? std::optional(annotation_after(file, name)) : std::nullopt;
}

std::optional<Declaration> name_first_declaration(const LexedFile& file, TokenId name) {
  const auto list = name_list(file, name);
  const TokenId before = list.first - (file[list.first - 1] == "(" ? 2 : 1);
  if (file.is_any(list.second + 1, "in of") && (file[before] == "for" || file.is_any(before, "const let var")))
    return sharing_value(name, list, list.second + 2, true);
  if (file.is_any(name - 1, "let const var val local") ||
      (file.is_any(name - 1, "mut") && file.is_any(name - 2, "let static")) ||
      (file[name - 1] == "static" && file[name + 1] == ":")) {
    const bool is_pointer = file[name - 2] == "*";
    const bool is_pattern = file.is_any(name + 1, "( { :: .") && !file.starts_line(name + 1);
    if (is_pointer || is_pattern || file.is_any(name, "mut fn")) return std::nullopt;
    Declaration declared = annotation_after(file, name);
    declared.is_parameter = is_parameter_list(file, file.parent(name));
    return declared;
  }
  const bool is_parameter = begins_item(file, name) && file.is_any(name + 1, ", ) : = ? ?:") &&
                            is_parameter_list(file, file.parent(name)) &&
                            (file[name + 1] == ":" || !file.is_language("rust"));
  if (is_parameter || is_closure_parameter(file, name)) {
    Declaration declared = is_parameter || file.is_language("rust") ? annotation_after(file, name) : Declaration{name};
    declared.is_parameter = true;
    // A default does not say what callers pass.
    if (file.has(Syntax::k_dynamic)) declared.value = k_no_token;
    return declared;
  }
  if (file.has(Syntax::k_function_scope)) return assignment_declaration(file, name);
  if (file[name - 1] == "," && file.is_any(name + 1, "= , ; :") && !file.is_any(file.parent(name), "( [") &&
      file.is_any(file.statement_start(name), "const let var") && file.is_language("javascript"))
    return annotation_after(file, name);
  return pattern_declaration(file, name);
}

/// Whether a return type and an arrow follow, as in `(a): T => …`.
bool has_typed_arrow(const LexedFile& file, TokenId close) {
  if (file[close + 1] != ":" || !file.is_language("typescript")) return false;
  for (TokenId id = close + 2; id - close < k_reach / 2 && !file.is_any(id, "; , ) } = ( :");
       id = file[id] == "<" ? std::max(id, file.closing_angle(id)) + 1 : file.after(id)) {
    if (file[id] == "=>") return true;
  }
  return false;
}

}  // namespace

bool is_parameter_list(const LexedFile& file, TokenId open) {
  if (file[open] != "(") return false;
  const TokenId close = file.partner(open);
  const bool is_go = file.syntax().declarations == DeclarationStyle::go;
  TokenId before = open - 1;
  if (file[before] == ">") before = file.opening_angle(before) - 1;
  if (file[before] == "]") {
    if (file.is_language("cpp")) return file.is_any(close + 1, "{ -> mutable");
    before = file.partner(before) - 1;
  }
  if (file.is_any(before, "function func fn fun catch constructor") && !file.is_accessor(before - 1)) return true;
  if (is_go && file[before] == ")")
    return file.partner(before) > open - 8 * k_reach && file[file.partner(before) - 1] != ")" &&
           is_parameter_list(file, file.partner(before));
  if (const Section* symbol = file.is_name(before) ? file.defined_at(before) : nullptr)
    return !is_type(symbol->kind) || !file.is_language("python");
  if (file.is_operand(before) && file[before] != "async") return false;
  return (is_lambda_arrow(file, close + 1) && !file.is_language("rust")) || has_typed_arrow(file, close);
}

Declaration annotation_after(const LexedFile& file, TokenId name) {
  Declaration declared{name};
  TokenId next = name + (file.is_any(name + 1, "? !") ? 2 : 1);
  if (file.is_any(next, ": ?:")) declared.type = next + 1;
  if (file[next] == "=") declared.value = next + 1;
  return declared;
}

TokenId type_start(const LexedFile& file, TokenId last) {
  constexpr std::string_view k_no_types =
      "class interface enum struct union record namespace package using default out ref define typename operator "
      "public "
      "private protected internal static final abstract virtual explicit inline function";
  while (file.is_any(last, "* & && ? ... const") || (file[last] == "]" && file[last - 1] == "["))
    last -= file[last] == "]" ? 2 : 1;
  if (file[last] == ">") last = file.opening_angle(last) - 1;
  return file.is_operand(last) && !file.is_any(last, k_no_types) ? file.path_start(last) : k_no_token;
}

std::optional<Declaration> declaration_at(const LexedFile& file, TokenId name) {
  if (file.is_accessor(name - 1) || file.is_accessor(name + 1)) return std::nullopt;
  // Scala writes the type of a function as it writes a lambda.
  if (file.is_language("scala") && is_upper(file[name][0]) && file.is_any(name + 1, ", ) =>")) return std::nullopt;
  if (is_bare_lambda_parameter(file, name)) return Declaration{.name = name, .is_parameter = true};
  switch (file.syntax().declarations) {
    case DeclarationStyle::go: return go_declaration(file, name);
    case DeclarationStyle::type_first: return type_first_declaration(file, name);
    default: return name_first_declaration(file, name);
  }
}

}  // namespace silica::codegraph
