#include "codegraph/resolvers/import_syntax.hpp"

#include <span>

#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

bool is_wildcard(const EdgeView& edge) {
  return edge.member == "*" || edge.target.ends_with('*');
}

std::string_view last_name(std::string_view target) {
  return target.substr(target.find_last_of("./") + 1);
}

std::string first_names(std::string_view target, char separator, size_t count) {
  const auto names = split(target, separator);
  return join(std::span(names).first(std::min(count, names.size())), std::string(1, separator));
}

std::string dots_to_slashes(std::string_view dotted) {
  return replace_all(dotted, ".", "/");
}

std::string_view literal_tail(std::string_view path) {
  const size_t variable = path.find_last_of("$})");
  if (variable != std::string_view::npos) path.remove_prefix(std::min(path.find('/', variable), path.size()));
  path.remove_prefix(std::min(path.find_first_not_of('/'), path.size()));
  return path;
}

void add_folder_name(const SourceFile& file, std::vector<std::string>& names) {
  names.emplace_back(last_name(file_name(parent_path(file.path()))));
}

void add_top_level_names(const SourceFile& file, std::vector<std::string>& names) {
  for (const Section& symbol : file.symbols()) {
    if (file.is_top(symbol)) names.emplace_back(symbol.name());
  }
}

}  // namespace silica::codegraph
