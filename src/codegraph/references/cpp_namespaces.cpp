#include "codegraph/references/cpp_namespaces.hpp"

namespace silica::codegraph {

namespace {

/// Returns the names of the namespaces around a token, innermost first, and at last the global one's empty name.
std::vector<std::string_view> namespaces_around(const LexedFile& file, TokenId id) {
  std::vector<std::string_view> names;
  for (TokenId open = file.parent(id); open != k_no_token; open = file.parent(open)) {
    if (file[open] != "{" || !file.is_name(open - 1)) continue;
    const TokenId first = file.path_start(open - 1);
    if (file[first - 1] != "namespace" || file[first - 2] == "inline") continue;
    for (TokenId name = open - 1; name >= first; name -= 2) names.push_back(file[name]);
  }
  names.emplace_back();
  return names;
}

bool is_qualified(const LexedFile& file, TokenId name) {
  return file[name - 1] == "::" && file.is_operand(name - 2);
}

std::string_view namespace_of(const LexedFile& file, const Section& symbol) {
  const TokenId name = file.name_token(symbol);
  return is_qualified(file, name) ? file[name - 2] : namespaces_around(file, name).front();
}

}  // namespace

CppNamespaces::CppNamespaces(Codebase& code, LexedFiles& files, Symbol target) {
  const auto is_at_top = [](const SourceFile& file, const Section& symbol) {
    return file.language() != nullptr && file.language()->name == "cpp" && symbol.parent == k_no_section;
  };
  const Unit* own = is_at_top(*target.file, *target.section) ? files.of(*target.file) : nullptr;
  if (own == nullptr) return;
  own_ = namespace_of(own->file, *target.section);
  const std::string_view name = target.section->name();
  for (const SourceFile* file : code.files_defining(name)) {
    for (const Section& symbol : file->symbols()) {
      if (const Unit* unit = symbol.title == name && is_at_top(*file, symbol) ? files.of(*file) : nullptr)
        rivals_.emplace(namespace_of(unit->file, symbol));
    }
  }
  // `a::f` is defined like a method, and only a declaration inside `namespace a` shows that it is none.
  is_in_namespace_ = rivals_.contains(own_);
  rivals_.erase(own_);
}

CppNamespaces::Side CppNamespaces::side_of(const LexedFile& file, TokenId name) const {
  if (!is_in_namespace_) return Side::no_rival;
  if (file.is_any(name - 1, ". ->")) return Side::member;
  if (rivals_.empty()) return Side::no_rival;
  std::vector<std::string_view> looked_in = namespaces_around(file, name);
  if (file[name - 1] == "::") looked_in = {is_qualified(file, name) ? file[name - 2] : ""};
  // A `using` can bring in either, and hides the global one.
  if (file[name - 1] != "::" && file.defined_at(name) == nullptr && !file.occurrences("using").empty())
    looked_in.pop_back();
  for (const std::string_view space : looked_in) {
    if (space == own_) return Side::own;
    if (rivals_.contains(space)) return Side::rival;
  }
  return Side::unknown;
}

}  // namespace silica::codegraph
