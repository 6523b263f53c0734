#include "codegraph/name_resolver.hpp"

#include <set>

#include "util/memoize.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

const Import& NameResolver::resolve(const SourceFile& file, const EdgeView& edge) {
  const SourceFile* importer = is_global_import(file, edge) ? nullptr : &file;
  return memoize(imports_, {file.language(), importer, std::string(edge.target), std::string(edge.member)},
                 [&] { return resolve_import(code_, file, edge); });
}

const NameResolver::Binding& NameResolver::binding_of(const SourceFile& file, std::string_view name) {
  constexpr size_t k_max_chain = 12;
  static const Binding* const unknown = new Binding;
  if (file.language() == nullptr || depth_ == k_max_chain) return *unknown;
  // The empty entry that stands meanwhile ends a circle of imports.
  const auto [found, is_new] = bindings_.try_emplace({&file, std::string(name)});
  if (is_new) {
    ++depth_;
    found->second = find_binding(file, name);
    --depth_;
  }
  return found->second;
}

NameResolver::Binding NameResolver::member_of(Files modules, std::string_view name) {
  // Of the many files of a package, each declares only its own names.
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

/// Repeats would multiply along a chain of imports.
NameResolver::Files NameResolver::joined(Files known, Files more) {
  if (known.empty()) return more;
  if (more.empty() || more.data() == known.data()) return known;
  const std::set<const SourceFile*> seen(known.begin(), known.end());
  SourceFiles& files = lists_.emplace_back(known.begin(), known.end());
  std::ranges::copy_if(more, std::back_inserter(files), [&](const SourceFile* file) { return !seen.contains(file); });
  return files;
}

/// A Go package is known by the name that it declares, which need not be its folder's.
std::string_view NameResolver::bound_name(const SourceFile& file, const EdgeView& edge) {
  if (file.language()->imports == code::ImportStyle::go && edge.alias.empty()) {
    for (const SourceFile* member : resolve(file, edge).files) {
      if (member->package() != "main") return member->package();
    }
  }
  return local_name(file, edge);
}

const NameResolver::ImportTable& NameResolver::imports_of(const SourceFile& file) {
  return memoize(import_tables_, &file, [&] {
    ImportTable table;
    for (const EdgeView& edge : file.edges()) {
      if (edge.kind != EdgeKind::import) continue;
      table.by_name.emplace(bound_name(file, edge), &edge);
      if (opens_module(file, edge)) table.opening.push_back(&edge);
    }
    return table;
  });
}

NameResolver::Binding NameResolver::find_binding(const SourceFile& file, std::string_view name) {
  Binding binding;
  // A name may be imported from several places, in different functions or branches.
  const ImportTable& table = imports_of(file);
  for (auto [row, end] = table.by_name.equal_range(name); row != end; ++row) {
    const Import& import = resolve(file, *row->second);
    Binding found = import.member.empty() ? Binding{import.files} : member_of(import.files, import.member);
    if (found.files.empty()) found = {import.files, import.member};
    binding.is_external |= import.files.empty();
    binding.files = joined(binding.files, found.files);
    if (binding.name.empty()) binding.name = found.name;
  }
  if (file.find_top(name) != nullptr) {
    binding.files = joined(binding.files, lists_.emplace_back(1, &file));
    binding.name = name;
  }
  if (!binding.files.empty() || binding.is_external) return binding;

  // Only headers and scripts pass on all that they include.
  const code::ImportStyle style = file.language()->imports;
  if (depth_ > 1 &&
      (style == code::ImportStyle::namespaces || style == code::ImportStyle::go || style == code::ImportStyle::swift))
    return {};
  for (const EdgeView* edge : table.opening) {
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
  // Some languages let a full path stand without an import.
  const code::ImportStyle style = file.language()->imports;
  if (style != code::ImportStyle::rust && style != code::ImportStyle::elixir && style != code::ImportStyle::namespaces)
    return {};
  return member_of(resolve(file, {EdgeKind::import, 0, qualifier}).files, name);
}

}  // namespace silica::codegraph
