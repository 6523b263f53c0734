#include "codegraph/references/roles.hpp"

#include <array>

#include "codegraph/references/written_types.hpp"

namespace silica::codegraph {

namespace {

bool names_base(const LexedFile& file, TokenId name) {
  if (file.is_accessor(name + 1) && file.is_name(name + 2)) return false;
  TokenId next = file[name + 1] == "<" ? file.closing_angle(name + 1) + 1 : name + 1;
  if (file[next] == "(") next = file.after(next);
  if (anonymous_class_base(file, next) == file.path_start(name)) return true;
  // Embedding a type in Go is a use of it, and what implements an interface is decided by its methods.
  if (file.is_language("go") || file[file.path_start(name) - 1] == "<") return false;
  const std::vector<EdgeView>& edges = file.source().edges();
  return std::ranges::any_of(
      std::ranges::equal_range(edges, file.line(name), {}, &EdgeView::line),
      [&](const EdgeView& edge) { return edge.kind == EdgeKind::base && edge.target == file[name]; });
}

bool is_called(const LexedFile& file, TokenId name) {
  const TokenId before = file.path_start(name) - 1;
  if (file.is_accessor(name + 1) && file.is_name(name + 2)) return file[name + 2] == "new" && file.is_language("ruby");
  if (file.arguments_of(name) != k_no_token || file[before] == "new") return true;
  if (file[name + 1] == "[" && file[file.after(name + 1)] == "(" && !file.has(code::Syntax::k_dynamic)) return true;
  if (file[before] == "@") return file.has(code::Syntax::k_dynamic);
  if (file[before] == "<")
    return file.is_language("javascript") && !file.is_operand(before - 1) && is_upper(file[name][0]);
  if (file[name + 1] == "!") return file.is_language("rust");
  if (file[name + 1] != "{" || file.starts_line(name + 1)) return false;
  if (file.is_language("kotlin") || file.is_language("swift")) return !file.is_any(before, ": , is ->");
  // A literal's brace follows its type directly in Go, and comes where a value does in the others.
  return file.has(code::Syntax::k_composite_literals) &&
         (file.is_language("go") ? file.token(name).range.end == file.token(name + 1).range.begin && file[before] != "]"
                                 : file.is_any(before, "= ( , { return => ;"));
}

/// `module.exports = f`, `module.exports = { f }` and `export default f` pass a name on without using it.
bool is_exported_by_name(const LexedFile& file, TokenId name) {
  if (!file.is_language("javascript")) return false;
  const bool is_item = file[file.parent(name)] == "{" && file.is_any(name - 1, "{ ,") && file.is_any(name + 1, ", }");
  if (!is_item && file[name + 1] != ";" && name + 1 < file.count() && !file.starts_statement(name + 1)) return false;
  const TokenId value = is_item ? file.parent(name) : name;
  return (file[value - 4] == "module" && file[value - 2] == "exports" && file[value - 1] == "=") ||
         (file[value - 2] == "export" && file[value - 1] == "default");
}

}  // namespace

std::string_view name_of(Role role) {
  constexpr std::array<std::string_view, 5> k_names{"definition", "implementation", "import", "call", "reference"};
  return k_names.at(static_cast<size_t>(role));
}

bool is_in_import(const LexedFile& file, TokenId id) {
  constexpr int k_deepest_list = 4;
  TokenId inner = id;
  for (int depth = 0; depth < k_deepest_list && inner != k_no_token; ++depth, inner = file.parent(inner)) {
    TokenId start = file.statement_start(inner);
    if (file[start] == "pub") start = file[start + 1] == "(" ? file.after(start + 1) : start + 1;
    if (file[start] == "import" || (file[start] == "from" && file.is_language("python")))
      return !file.is_any(start + 1, ". (") || file[start] == "from";
    if (file[start] == "use")
      return !file.is_language("javascript") && file.is_name(start + 1) &&
             (!file.is_language("php") || file.symbol_around(start) == nullptr);
    if (file[start] == "alias") return file.is_language("elixir");
    if (file[start] == "using") return file.is_language("csharp") && file.symbol_around(start) == nullptr;
    if (!file.is_language("javascript")) continue;
    if (file[start] == "export" && (file[start + 1] == "{" || (file[start + 1] == "type" && file[start + 2] == "{")))
      return true;
    const TokenId value = file.after(start + 1) + 1;
    if (file.is_any(start, "const let var") &&
        (file[value] == "require" || (file[value] == "await" && file[value + 1] == "import" && file[start + 1] == "{")))
      return file.parent(id) != value + 1 && file[file.after(value + 1)] != "(";
  }
  return false;
}

bool is_label(const LexedFile& file, TokenId name) {
  const TokenId open = file.parent(name);
  if (open == k_no_token || !(file.is_any(name - 1, "( { , ; readonly pub") || file.starts_statement(name)))
    return false;
  if (file[name + 1] == "=")
    return file[open] == "(" && (file.is_language("python") || file.is_language("kotlin") || file.is_language("java"));
  // The keys of a dictionary in Python, and of a map in Go, are values.
  if (file.has(code::Syntax::k_function_scope) || file.is_language("go") || file[file.statement_start(name)] == "case")
    return false;
  return file.is_any(name + 1, ": ?:") && file[open] != "[" &&
         (file.syntax().declarations == code::DeclarationStyle::name_first || file[open] == "(") &&
         !(file[name + 1] == "?:" && !file.is_language("typescript"));
}

Role role_at(const LexedFile& file, TokenId name) {
  if (const Section* symbol = file.defined_at(name); symbol != nullptr)
    return symbol->kind == SectionKind::impl ? Role::implementation : Role::definition;
  if (is_in_import(file, name) || is_exported_by_name(file, name)) return Role::import;
  if (names_base(file, name)) return Role::implementation;
  return is_called(file, name) ? Role::call : Role::reference;
}

}  // namespace silica::codegraph
