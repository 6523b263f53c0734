#include "codegraph/references/symbol_graph.hpp"

#include <set>

#include "code/syntax.hpp"
#include "util/memoize.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

namespace {

using code::Syntax;

bool has_trait(const SourceFile& file, Syntax::Trait trait) {
  return file.language() != nullptr && code::syntax_of(*file.language()).has(trait);
}

void add_top_symbols(const SourceFile& file, std::string_view name, std::vector<Symbol>& found) {
  if (file.find_top(name) == nullptr) return;
  for (const Section& symbol : file.symbols()) {
    if (symbol.title.ends_with(name) && symbol.name() == name && symbol.kind != SectionKind::impl &&
        file.is_top(symbol))
      found.push_back({&file, &symbol});
  }
}

/// Each call is compared with each overload, so a generated file with thousands would take minutes.
std::vector<Symbol> with_bounded_overloads(std::vector<Symbol> symbols) {
  std::map<std::pair<const SourceFile*, std::string_view>, size_t> counts;
  std::erase_if(symbols, [&](Symbol each) { return ++counts[{each.file, each.section->title}] > k_most_overloads; });
  return symbols;
}

/// C# sees the names of the namespaces around its own.
bool is_in_outer_namespace(const SourceFile& file, const SourceFile& other) {
  return file.language()->name == "csharp" &&
         (other.package().empty() || file.package().starts_with(str_cat(other.package(), '.')));
}

}  // namespace

const Section* parent_of(Symbol symbol) {
  return symbol.section->parent == k_no_section ? nullptr : &symbol.file->symbols()[symbol.section->parent];
}

const Section* declaring_type(const SourceFile& file, const EdgeView& base) {
  const Section* type = file.symbol_at(base.line, can_extend);
  // Kotlin's `object : Base {` inside a method says nothing of the class around it.
  const Section* function = file.symbol_at(base.line, is_callable);
  return type != nullptr && function != nullptr && function > type && base.line > type->line ? nullptr : type;
}

std::vector<Symbol> children_named(Symbol parent, std::string_view name) {
  const std::vector<Section>& symbols = parent.file->symbols();
  const auto number = static_cast<uint32_t>(parent.section - symbols.data());
  std::vector<Symbol> found;
  for (size_t i = number + 1; i < symbols.size() && symbols[i].line <= parent.section->end_line; ++i) {
    if (symbols[i].parent == number && symbols[i].kind != SectionKind::impl && symbols[i].title.ends_with(name) &&
        symbols[i].name() == name)
      found.push_back({parent.file, &symbols[i]});
  }
  return found;
}

Symbol Entity::as_type() const {
  // TypeScript may give a class and an interface one name, and C a struct and its typedef.
  const auto rank = [](Symbol each) {
    return !can_extend(each.section->kind)             ? 3
           : each.section->kind == SectionKind::module ? 2
           : each.section->kind == SectionKind::type   ? 1
                                                       : 0;
  };
  const auto best = std::ranges::min_element(symbols, {}, rank);
  return best == symbols.end() || !can_extend(best->section->kind) ? Symbol() : *best;
}

/// Thousands of files may import one name, so the list is made once and kept short.
const std::vector<Symbol>& SymbolGraph::top_symbols(NameResolver::Files files, std::string_view name) {
  return memoize(top_symbols_, {files.data(), std::string(name)}, [&] {
    std::vector<Symbol> found;
    for (const SourceFile* file : files) add_top_symbols(*file, name, found);
    const std::set<Symbol> all(found.begin(), found.end());
    // One part of a partial class stands for all.
    std::erase_if(found, [&](Symbol each) {
      return can_extend(each.section->kind) && canonical(each) != each && all.contains(canonical(each));
    });
    return with_bounded_overloads(std::move(found));
  });
}

Entity SymbolGraph::from_binding(const NameResolver::Binding& binding, std::string_view name) {
  if (binding.files.empty())
    return {.kind = binding.is_external ? Entity::Kind::external : Entity::Kind::unknown, .name = std::string(name)};
  if (binding.name.empty()) return {.kind = Entity::Kind::module, .files = binding.files};
  std::vector<Symbol> found = top_symbols(binding.files, binding.name);
  // An import's path may go on into a type or an inline module.
  if (found.size() == 1 && binding.name != name) {
    if (const std::vector<Symbol>& inner = own_members(found.front(), name); !inner.empty()) return Entity::of(inner);
  }
  if (found.empty() && resolver_for(*binding.files.front()).rules().allows_qualified_paths) {
    for (const Section& symbol : binding.files.front()->symbols()) {
      if (symbol.name() == binding.name && symbol.kind != SectionKind::impl)
        found.push_back({binding.files.front(), &symbol});
    }
  }
  return found.empty() ? Entity{Entity::Kind::variable, {}, binding.files, binding.name} : Entity::of(std::move(found));
}

Entity SymbolGraph::without_import(const SourceFile& file, std::string_view name) {
  // Python's `import a.b` binds `a` too.
  const auto starts_with_name = [&](const EdgeView& edge) {
    return edge.kind == EdgeKind::import && edge.member.empty() && edge.alias.empty() &&
           edge.target.starts_with(str_cat(name, '.'));
  };
  if (file.language()->name == "python" && std::ranges::any_of(file.edges(), starts_with_name)) {
    const SourceFiles& package = resolver_.resolve(file, {EdgeKind::import, 0, name}).files;
    return package.empty() ? Entity() : Entity{.kind = Entity::Kind::module, .files = package};
  }
  std::vector<Symbol> near;
  std::vector<Symbol> anywhere;
  const bool is_global = has_trait(file, Syntax::k_global_names);
  if (!is_global && !share_scope(file, file)) return {};
  for (const SourceFile* other : resolver_.code().files_defining(name)) {
    if (!share_resolver(file, *other)) continue;
    if (share_scope(file, *other) || is_in_outer_namespace(file, *other)) add_top_symbols(*other, name, near);
    if (is_global && (other->language() == file.language() || resolver_for(file).rules().has_headers))
      add_top_symbols(*other, name, anywhere);
  }
  if (!near.empty()) return Entity::of(std::move(near));
  // Without an import, only a name that has one definition is certain. Ruby reopens a class under one title.
  const auto is_definition = [](Symbol each) { return each.section->kind != SectionKind::prototype; };
  const auto first = std::ranges::find_if(anywhere, is_definition);
  const auto is_rival = [&](Symbol each) {
    return is_definition(each) && each.file != first->file &&
           !(can_extend(each.section->kind) && each.section->title == first->section->title &&
             file.language()->name == "ruby");
  };
  return std::ranges::any_of(anywhere, is_rival) ? Entity() : Entity::of(std::move(anywhere));
}

/// A file that defines a function also has the prototype that its header declares.
void SymbolGraph::add_included(const SourceFile& file, std::string_view name, std::vector<Symbol>& found) {
  for (const EdgeView& edge : file.edges()) {
    if (edge.kind != EdgeKind::import) continue;
    for (const SourceFile* header : resolver_.resolve(file, edge).files) {
      for (const Symbol symbol : from_binding(resolver_.binding_of(*header, name), name).symbols) {
        if (symbol.section->kind == SectionKind::prototype && !contains(found, symbol)) found.push_back(symbol);
      }
    }
  }
}

const Entity& SymbolGraph::top_level(const SourceFile& file, std::string_view name) {
  return memoize(top_level_, {&file, std::string(name)}, [&] {
    Entity found = from_binding(resolver_.binding_of(file, name), name);
    if (file.language() == nullptr) return found;
    if (resolver_for(file).rules().has_headers && file.find_top(name) != nullptr)
      add_included(file, name, found.symbols);
    return found.kind != Entity::Kind::unknown ? found : without_import(file, name);
  });
}

Entity SymbolGraph::imported_in(Symbol function, std::string_view name) {
  return from_binding(resolver_.binding_in(*function.file, *function.section, name), name);
}

Entity SymbolGraph::in_module(NameResolver::Files module, std::string_view name) {
  if (module.size() != 1) return Entity::of(top_symbols(module, name));
  Entity inner = from_binding(resolver_.binding_of(*module.front(), name), name);
  if (inner.kind != Entity::Kind::unknown) return inner;
  // A Python package has its submodules as members.
  if (module.front()->language() != nullptr && module.front()->path().ends_with("__init__.py")) {
    if (const Import& below = resolver_.resolve(*module.front(), {EdgeKind::import, 0, ".", name});
        below.member.empty() && !below.files.empty())
      return {.kind = Entity::Kind::module, .files = below.files};
  }
  return {Entity::Kind::variable, {}, module, std::string(name)};
}

Entity SymbolGraph::qualified(const SourceFile& file, std::string_view qualifier, std::string_view name) {
  if (const Entity& whole = top_level(file, str_cat(qualifier, '.', name)); whole.kind == Entity::Kind::module)
    return whole;
  if (resolver_for(file).rules().has_headers)
    return qualifier == "std" || qualifier.starts_with("std.")
               ? Entity{.kind = Entity::Kind::external, .name = std::string(name)}
               : top_level(file, name);
  return from_binding(resolver_.binding_of(file, qualifier, name), name);
}

Entity SymbolGraph::nested_type(const SourceFile& file, const Section* around, std::string_view name) {
  for (; around != nullptr; around = parent_of({&file, around})) {
    if (is_type(around->kind) && !has_trait(file, Syntax::k_implicit_this)) continue;
    Entity found = Entity::of(children_named({&file, around}, name));
    if (found.as_type().section != nullptr) return found;
    if (is_callable(around->kind)) {
      if (found = imported_in({&file, around}, name); found.kind != Entity::Kind::unknown) return found;
    }
    if (!is_type(around->kind)) continue;
    for (const Base& base : bases_of({&file, around})) {
      if (base.type.section != nullptr) found = Entity::of(children_named(base.type, name));
      if (found.as_type().section != nullptr) return found;
    }
  }
  return {};
}

Entity SymbolGraph::type_path(const SourceFile& file, const Section* around, std::string_view dotted) {
  const size_t dot = dotted.rfind('.');
  if (dot == std::string_view::npos) {
    const Entity nested = nested_type(file, around, dotted);
    return nested.kind != Entity::Kind::unknown ? nested : top_level(file, dotted);
  }
  const std::string_view name = dotted.substr(dot + 1);
  const Entity outer = type_path(file, around, dotted.substr(0, dot));
  if (outer.kind == Entity::Kind::external) return {.kind = outer.kind, .name = std::string(name)};
  Entity found = outer.kind == Entity::Kind::module ? in_module(outer.files, name) : Entity();
  if (const Symbol type = outer.as_type(); type.section != nullptr) found = Entity::of(own_members(type, name));
  return found.kind != Entity::Kind::unknown ? found : qualified(file, dotted.substr(0, dot), name);
}

Symbol SymbolGraph::canonical(Symbol type) {
  const std::string_view name = type.section->name();
  if (type.section->kind == SectionKind::impl) {
    const Symbol named = type_path(*type.file, parent_of(type), name).as_type();
    return named.section != nullptr ? named : type;
  }
  if (!has_trait(*type.file, Syntax::k_open_types) || !has_word("csharp ruby swift", type.file->language()->name))
    return type;
  for (const SourceFile* file : resolver_.code().files_defining(name)) {
    if (file->language() != type.file->language() || file->package() != type.file->package()) continue;
    const auto same = std::ranges::find_if(file->symbols(), [&](const Section& each) {
      return each.kind == type.section->kind && each.title == type.section->title;
    });
    if (same != file->symbols().end()) return {file, &*same};
  }
  return type;
}

Symbol SymbolGraph::owner_of(Symbol member) {
  // The entry is empty during the search, so that a cycle ends.
  const auto [entry, is_new] = owners_.try_emplace(member.section);
  if (!is_new) return entry->second;
  const Section* parent = parent_of(member);
  const std::string_view title = member.section->title;
  const size_t begin = parent != nullptr && title.starts_with(parent->title + '.') ? parent->title.size() + 1 : 0;
  const size_t end = title.size() - std::min(title.size(), member.section->name().size() + 1);
  if (begin < end) {
    const Entity named = type_path(*member.file, parent, title.substr(begin, end - begin));
    entry->second = named.as_type().section != nullptr ? canonical(named.as_type())
                    : named.symbols.empty()            ? Symbol()
                                                       : named.symbols.front();
  } else if (parent != nullptr && (is_type(parent->kind) ||
                                   (parent->kind == SectionKind::module && member.file->language()->name == "ruby"))) {
    entry->second = canonical({member.file, parent});
  }
  return entry->second;
}

const std::vector<Symbol>& SymbolGraph::own_members(Symbol type, std::string_view name) {
  const auto [entry, is_new] = members_.try_emplace({type.section, std::string(name)});
  if (!is_new) return entry->second;
  std::vector<Symbol> found = children_named(type, name);
  const std::string ending = str_cat(type.section->name(), '.', name);
  const auto add_from = [&](const SourceFile& file) {
    for (const Section& symbol : file.symbols()) {
      if (symbol.title.ends_with(ending) && !contains(found, Symbol{&file, &symbol}) &&
          owner_of({&file, &symbol}) == type)
        found.push_back({&file, &symbol});
    }
  };
  add_from(*type.file);
  if (has_trait(*type.file, Syntax::k_open_types)) {
    for (const SourceFile* file : resolver_.code().files_defining(name)) {
      if (file != type.file && share_resolver(*file, *type.file)) add_from(*file);
    }
  }
  return entry->second = with_bounded_overloads(std::move(found));
}

std::vector<Symbol> SymbolGraph::parts_of(Symbol type) {
  std::vector<Symbol> parts{type};
  if (!has_trait(*type.file, Syntax::k_open_types) || has_word("go c cpp", type.file->language()->name)) return parts;
  for (const SourceFile* file : resolver_.code().files_defining(type.section->name())) {
    if (!share_resolver(*file, *type.file)) continue;
    for (const Section& symbol : file->symbols()) {
      if (&symbol != type.section && can_extend(symbol.kind) && symbol.name() == type.section->name() &&
          canonical({file, &symbol}) == type)
        parts.push_back({file, &symbol});
    }
  }
  return parts;
}

Entity SymbolGraph::base_named(const SourceFile& file, const Section& type, const EdgeView& base) {
  const std::string dotted = base.member.empty() ? std::string(base.target) : str_cat(base.member, '.', base.target);
  Entity named = type_path(file, parent_of({&file, &type}), dotted);
  // `class Model(Model)` extends the one that it imports.
  std::erase(named.symbols, Symbol{&file, &type});
  return named;
}

const std::vector<Base>& SymbolGraph::bases_of(Symbol type) {
  const auto [entry, is_new] = bases_.try_emplace(type.section);
  if (!is_new) return entry->second;
  std::vector<Base> bases;
  for (const auto& [file, part] : parts_of(type)) {
    const std::vector<EdgeView>& edges = file->edges();
    for (auto edge = std::ranges::lower_bound(edges, part->line, {}, &EdgeView::line);
         edge != edges.end() && edge->line <= part->end_line; ++edge) {
      if (edge->kind != EdgeKind::base || declaring_type(*file, *edge) != part) continue;
      const Entity named = base_named(*file, *part, *edge);
      bases.push_back({named.as_type().section != nullptr ? canonical(named.as_type()) : Symbol(), edge->target});
    }
  }
  return entry->second = std::move(bases);
}

const std::vector<Base>& SymbolGraph::lineage(Symbol type) {
  constexpr size_t k_most = 200;
  const auto [entry, is_new] = lineages_.try_emplace(type.section);
  if (!is_new) return entry->second;
  std::vector<Base> order{{type, type.section->name()}};
  for (const Base& base : bases_of(type)) {
    for (const Base& above : base.type.section != nullptr ? lineage(base.type) : std::vector{base}) {
      // A base that two branches share comes after both, as in Python's order of resolution.
      std::erase_if(order, [&](const Base& each) { return each.type == above.type && each.name == above.name; });
      if (order.size() < k_most) order.push_back(above);
    }
  }
  return entry->second = std::move(order);
}

bool SymbolGraph::inherits(Symbol type, Symbol base) {
  return type.section != nullptr && base.section != nullptr && std::ranges::count(lineage(type), base, &Base::type) > 0;
}

bool SymbolGraph::is_same(Symbol a, Symbol b) {
  if (a == b) return true;
  if (a.section->name() != b.section->name() || !share_resolver(*a.file, *b.file)) return false;
  // Each anonymous class, and each `impl` of a trait, has its own method under one title.
  if (a.file == b.file && a.section->title == b.section->title && a.section->parent == b.section->parent)
    return parent_of(a) == nullptr || !is_callable(parent_of(a)->kind);
  if (can_extend(a.section->kind) && can_extend(b.section->kind)) return canonical(a) == canonical(b);
  const Symbol owner = owner_of(a);
  if (owner.section != nullptr) return owner == owner_of(b);
  const auto declares = [&](Symbol prototype, Symbol definition) {
    return prototype.section->kind == SectionKind::prototype &&
           contains(top_level(*definition.file, a.section->name()).symbols, prototype);
  };
  return declares(a, b) || declares(b, a);
}

}  // namespace silica::codegraph
