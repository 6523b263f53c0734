#include "pack/scopes.hpp"

#include <set>

#include "base/strings.hpp"
#include "pack/kept.hpp"

namespace silica {

const Import& Scopes::resolve(const SourceFile& file, const EdgeView& edge) {
  const SourceFile* importer = is_global_import(file, edge) ? nullptr : &file;
  return kept_or_made(imports_, {file.language(), importer, std::string(edge.target), std::string(edge.member)},
                      [&] { return resolve_import(code_, file, edge); });
}

const Scopes::Origin& Scopes::origin_of(const SourceFile& file, std::string_view name) {
  constexpr size_t k_longest_chain = 12;
  static const Origin* const unknown = new Origin;
  if (file.language() == nullptr || depth_ == k_longest_chain) return *unknown;
  // The empty entry that stands meanwhile ends a circle of imports.
  const auto [found, is_new] = origins_.try_emplace({&file, std::string(name)});
  if (is_new) {
    ++depth_;
    found->second = find_origin(file, name);
    --depth_;
  }
  return found->second;
}

Scopes::Origin Scopes::member_of(Files modules, std::string_view name) {
  // Of the many files of a package, each declares only its own names.
  if (modules.size() > 1) {
    modules = kept_or_made(declaring_, {modules.data(), std::string(name)}, [&] {
      SourceFiles files;
      std::ranges::copy_if(modules, std::back_inserter(files),
                           [&](const SourceFile* file) { return file->find_top(name) != nullptr; });
      return files;
    });
  }
  if (modules.empty()) return {};
  if (modules.size() > 1) return {modules, std::string(name)};
  const Origin& found = origin_of(*modules.front(), name);
  return found.files.empty() ? Origin() : Origin{found.files, found.name};
}

/// Repeats would multiply along a chain of imports.
Scopes::Files Scopes::joined(Files known, Files more) {
  if (known.empty()) return more;
  if (more.empty() || more.data() == known.data()) return known;
  const std::set<const SourceFile*> seen(known.begin(), known.end());
  SourceFiles& files = lists_.emplace_back(known.begin(), known.end());
  std::ranges::copy_if(more, std::back_inserter(files), [&](const SourceFile* file) { return !seen.contains(file); });
  return files;
}

/// A Go package is known by the name that it declares, which need not be its folder's.
std::string_view Scopes::bound_name(const SourceFile& file, const EdgeView& edge) {
  if (file.language()->imports == ImportStyle::go && edge.alias.empty()) {
    for (const SourceFile* member : resolve(file, edge).files) {
      if (member->package() != "main") return member->package();
    }
  }
  return local_name(file, edge);
}

const Scopes::Bindings& Scopes::bindings_of(const SourceFile& file) {
  return kept_or_made(bindings_, &file, [&] {
    Bindings bindings;
    for (const EdgeView& edge : file.edges()) {
      if (edge.kind != EdgeKind::import) continue;
      bindings.by_name.emplace(bound_name(file, edge), &edge);
      if (opens_module(file, edge)) bindings.opening.push_back(&edge);
    }
    return bindings;
  });
}

Scopes::Origin Scopes::find_origin(const SourceFile& file, std::string_view name) {
  Origin origin;
  // A name may be imported from several places, in different functions or branches.
  const Bindings& bindings = bindings_of(file);
  for (auto [binding, end] = bindings.by_name.equal_range(name); binding != end; ++binding) {
    const Import& import = resolve(file, *binding->second);
    Origin found = import.member.empty() ? Origin{import.files} : member_of(import.files, import.member);
    if (found.files.empty()) found = {import.files, import.member};
    origin.is_external |= import.files.empty();
    origin.files = joined(origin.files, found.files);
    if (origin.name.empty()) origin.name = found.name;
  }
  if (file.find_top(name) != nullptr) {
    origin.files = joined(origin.files, lists_.emplace_back(1, &file));
    origin.name = name;
  }
  if (!origin.files.empty() || origin.is_external) return origin;

  // Only headers and scripts pass on all that they include.
  const ImportStyle style = file.language()->imports;
  if (depth_ > 1 && (style == ImportStyle::namespaces || style == ImportStyle::go || style == ImportStyle::swift))
    return {};
  for (const EdgeView* edge : bindings.opening) {
    if (origin = member_of(resolve(file, *edge).files, name); !origin.files.empty()) break;
  }
  return origin;
}

Scopes::Origin Scopes::origin_of(const SourceFile& file, std::string_view qualifier, std::string_view name) {
  if (file.language() == nullptr) return {};
  if (const Origin& module = origin_of(file, qualifier); !module.files.empty()) {
    if (Origin found = member_of(module.files, name); !found.files.empty()) return found;
  }
  if (const size_t dot = qualifier.rfind('.'); dot != std::string_view::npos) {
    const Origin inner = origin_of(file, qualifier.substr(0, dot), qualifier.substr(dot + 1));
    if (Origin found = member_of(inner.files, name); !found.files.empty()) return found;
  }
  // Some languages let a full path stand without an import.
  const ImportStyle style = file.language()->imports;
  if (style != ImportStyle::rust && style != ImportStyle::elixir && style != ImportStyle::namespaces) return {};
  return member_of(resolve(file, {EdgeKind::import, 0, qualifier}).files, name);
}

}  // namespace silica
