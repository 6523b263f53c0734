#include "codegraph/name_resolver.hpp"

#include <set>

#include "util/memoize.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

const Import& NameResolver::resolve(const SourceFile& file, const EdgeView& edge) {
  const ImportResolver& imports = resolver_for(file);
  const bool is_shared = edge.target != code::k_own_module && imports.is_absolute(edge.target);
  const SourceFile* importer = is_shared ? nullptr : &file;
  return memoize(imports_, {file.language(), importer, std::string(edge.target), std::string(edge.member)},
                 [&] { return imports.resolve(finder_, file, edge); });
}

const NameResolver::Binding& NameResolver::binding_of(const SourceFile& file, std::string_view name) {
  constexpr size_t k_max_chain = 12;
  static const Binding* const unknown = new Binding;
  if (file.language() == nullptr || depth_ == k_max_chain) return *unknown;
  // The entry is inserted empty before the search, so that an import cycle terminates.
  const auto [found, is_new] = bindings_.try_emplace({&file, std::string(name)});
  if (is_new) {
    ++depth_;
    found->second = find_binding(file, name);
    --depth_;
  }
  return found->second;
}

NameResolver::Binding NameResolver::member_of(Files modules, std::string_view name) {
  // A package has many files, and only those that declare the name matter.
  if (modules.size() > 1) {
    modules = memoize(declaring_, {modules.data(), std::string(name)}, [&] {
      SourceFiles files;
      std::ranges::copy_if(modules, std::back_inserter(files),
                           [&](const SourceFile* file) { return file->find_top(name) != nullptr; });
      return files;
    });
  }
  if (modules.empty()) return {};
  if (modules.size() > 1) return {modules, std::string(name)};
  const Binding& found = binding_of(*modules.front(), name);
  return found.files.empty() ? Binding() : Binding{found.files, found.name};
}

/// Merges two lists without duplicates, which would multiply along a chain of imports.
NameResolver::Files NameResolver::joined(Files known, Files more) {
  if (known.empty()) return more;
  if (more.empty() || more.data() == known.data()) return known;
  const std::set<const SourceFile*> seen(known.begin(), known.end());
  SourceFiles& files = lists_.emplace_back(known.begin(), known.end());
  std::ranges::copy_if(more, std::back_inserter(files), [&](const SourceFile* file) { return !seen.contains(file); });
  return files;
}

std::string_view NameResolver::bound_name(const SourceFile& file, const EdgeView& edge) {
  const ImportResolver& imports = resolver_for(file);
  if (!edge.alias.empty()) return edge.alias;
  const auto module = [&]() -> const SourceFiles& { return resolve(file, edge).files; };
  return imports.declared_name(module).value_or(imports.local_name(edge));
}

const NameResolver::ImportTable& NameResolver::imports_of(const SourceFile& file) {
  return memoize(import_tables_, &file, [&] {
    ImportTable table;
    for (const EdgeView& edge : file.edges()) {
      if (edge.kind != EdgeKind::import) continue;
      table.by_name.emplace(bound_name(file, edge), &edge);
      if (resolver_for(file).opens_module(file, edge)) table.opening.push_back(&edge);
    }
    return table;
  });
}

NameResolver::Binding NameResolver::imported(const SourceFile& file, std::string_view name,
                                             const std::function<bool(const Section*)>& is_in_scope) {
  Binding binding;
  // A name may be imported from several places, in different branches.
  for (auto [row, end] = imports_of(file).by_name.equal_range(name); row != end; ++row) {
    if (!is_in_scope(file.symbol_at(row->second->line, is_callable))) continue;
    const Import& import = resolve(file, *row->second);
    Binding found = import.member.empty() ? Binding{import.files} : member_of(import.files, import.member);
    if (found.files.empty()) found = {import.files, import.member};
    binding.is_external |= import.files.empty();
    binding.files = joined(binding.files, found.files);
    if (binding.name.empty()) binding.name = found.name;
  }
  return binding;
}

NameResolver::Binding NameResolver::binding_in(const SourceFile& file, const Section& function, std::string_view name) {
  return imported(file, name, [&](const Section* around) { return around == &function; });
}

NameResolver::Binding NameResolver::find_binding(const SourceFile& file, std::string_view name) {
  Binding binding = imported(file, name, [](const Section* function) { return function == nullptr; });
  if (file.find_top(name) != nullptr) {
    binding.files = joined(binding.files, lists_.emplace_back(1, &file));
    binding.name = name;
  }
  // Not every caller knows which function it asks for, so an import inside one counts if nothing else binds the name.
  if (binding.files.empty() && !binding.is_external)
    binding = imported(file, name, [](const Section* /*function*/) { return true; });
  if (!binding.files.empty() || binding.is_external) return binding;

  if (depth_ > 1 && !resolver_for(file).rules().imports_are_transitive) return {};
  // The modules of a barrel file often import from it, so the one that declares the name must be asked first.
  for (const EdgeView* edge : imports_of(file).opening) {
    const SourceFiles& modules = resolve(file, *edge).files;
    if (modules.size() == 1 && modules.front()->find_top(name) != nullptr) return member_of(modules, name);
  }
  for (const EdgeView* edge : imports_of(file).opening) {
    if (binding = member_of(resolve(file, *edge).files, name); !binding.files.empty()) break;
  }
  return binding;
}

NameResolver::Binding NameResolver::binding_of(const SourceFile& file, std::string_view qualifier,
                                               std::string_view name) {
  if (file.language() == nullptr) return {};
  if (const Binding& module = binding_of(file, qualifier); !module.files.empty()) {
    if (Binding found = member_of(module.files, name); !found.files.empty()) return found;
  }
  if (const size_t dot = qualifier.rfind('.'); dot != std::string_view::npos) {
    const Binding inner = binding_of(file, qualifier.substr(0, dot), qualifier.substr(dot + 1));
    if (Binding found = member_of(inner.files, name); !found.files.empty()) return found;
  }
  if (!resolver_for(file).rules().allows_qualified_paths) return {};
  return member_of(resolve(file, {EdgeKind::import, 0, qualifier}).files, name);
}

}  // namespace silica::codegraph
