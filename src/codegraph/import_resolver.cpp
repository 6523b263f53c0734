#include "codegraph/import_resolver.hpp"

#include "codegraph/resolvers/import_syntax.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

Import ImportResolver::resolve(ModuleFinder& finder, const SourceFile& importer, const EdgeView& edge) const {
  Request request{importer, parent_path(importer.path()), edge.target,
                  std::string(edge.member == "*" ? "" : edge.member)};
  if (request.target.ends_with(".*")) request.target.remove_suffix(2);
  if (request.target == code::k_own_module) return {{&importer}, request.member};
  return find_module(finder, request);
}

std::string_view ImportResolver::local_name(const EdgeView& edge) const {
  if (!edge.alias.empty()) return edge.alias;
  if (is_wildcard(edge)) return {};
  return edge.member.empty() ? module_name(edge.target) : edge.member;
}

std::string ImportResolver::external_name(const EdgeView& edge) const {
  return edge.target.starts_with('.') || contains(edge.target, '$') ? "" : package_name(edge.target);
}

std::string ImportResolver::package_name(std::string_view target) const {
  return first_names(target, '.', 1);
}

std::vector<std::string> ImportResolver::import_names(const SourceFile& file) const {
  const std::string_view stem = file_stem(file.path());
  std::vector<std::string> names{std::string(stem.substr(0, stem.find('.'))), std::string(last_name(stem))};
  if (has_word("__init__ index init mod lib main", stem)) add_folder_name(file, names);
  if (!file.package().empty()) names.emplace_back(last_name(file.package()));
  add_import_names(file, names);
  return names;
}

bool share_resolver(const SourceFile& a, const SourceFile& b) {
  return a.language() != nullptr && b.language() != nullptr && &resolver_for(a) == &resolver_for(b);
}

bool share_scope(const SourceFile& a, const SourceFile& b) {
  return share_resolver(a, b) && resolver_for(a).in_same_scope(a, b);
}

}  // namespace silica::codegraph
