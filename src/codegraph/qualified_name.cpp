#include "codegraph/qualified_name.hpp"

#include "codegraph/name_resolver.hpp"
#include "document/symbol_lookup.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

namespace {

/// Tells how well the qualifiers fit the file: 0 not at all, 1 as a package above it, 2 as its own module or package.
int fit_of_qualifiers(const SourceFile& file, std::string qualifiers) {
  if (qualifiers.starts_with("crate.")) qualifiers.erase(0, qualifiers.find('.') + 1);
  const std::string wanted = str_cat('.', replace_all(qualifiers, "-", "_"), '.');
  const auto dotted = [](std::string_view path) {
    return replace_all(str_cat('.', replace_all(replace_all(path, "/", "."), "-", "_"), '.'), ".src.", ".");
  };
  const std::string module = dotted(without_extension(file.path()));
  const bool is_package_file = has_word("__init__ index mod lib", file_stem(file.path())) || !file.package().empty();
  if (module.ends_with(wanted) || dotted(file.package()).ends_with(wanted) ||
      (is_package_file && dotted(parent_path(file.path())).ends_with(wanted)))
    return 2;
  return contains(module, wanted) || qualifiers == "crate" ? 1 : 0;
}

/// Keeps a definition over its prototypes and `impl` blocks.
void drop_declarations(std::vector<Symbol>& found) {
  const auto only_declares = [](const Symbol& each) {
    return each.section->kind == SectionKind::prototype || each.section->kind == SectionKind::impl;
  };
  if (!std::ranges::all_of(found, only_declares)) std::erase_if(found, only_declares);
}

}  // namespace

std::vector<Symbol> find_qualified(FileList& files, std::string_view name) {
  if (name.ends_with("()")) name.remove_suffix(2);
  // A stack frame has `Outer$Inner.run` in Java, and `pkg.(*Type).Run` in Go.
  std::string dotted(name);
  for (const auto* separator : {"::", "\\", "/", "->"}) dotted = replace_all(dotted, separator, ".");
  dotted = replace_all(replace_all(dotted, "(*", ""), ").", ".");
  if (const size_t dollar = dotted.find('$', 1); dollar < dotted.rfind('.') && contains(dotted, '.'))
    dotted[dollar] = '.';
  const SourceFiles& candidates = files.files_defining(dotted.substr(dotted.find_last_of(".#") + 1));
  for (size_t begin = 0;; begin = dotted.find('.', begin) + 1) {
    std::vector<Symbol> found;
    int best_fit = 1;
    for (const SourceFile* file : candidates) {
      const int fit = begin == 0 ? 1 : fit_of_qualifiers(*file, dotted.substr(0, begin - 1));
      for (const Section* symbol :
           fit < best_fit ? SectionList() : symbols_named(file->symbols(), dotted.substr(begin))) {
        if (std::exchange(best_fit, fit) < fit) found.clear();
        if (found.empty() || found.back().file != file || found.back().section->title != symbol->title)
          found.push_back({file, symbol});
      }
    }
    drop_declarations(found);
    if (!found.empty() || dotted.find('.', begin) == std::string::npos) return found;
  }
}

std::vector<Symbol> find_in_crate(Codebase& code, std::string_view path) {
  const size_t end = path.find("::");
  if (end == std::string_view::npos) return {};
  NameResolver resolver(code);
  std::vector<Symbol> inside;
  std::vector<Symbol> at_top;
  for (const Symbol symbol : find_qualified(code, path.substr(end + 2))) {
    if (symbol.file->language() == nullptr || symbol.file->language()->name != "rust") continue;
    const SourceFiles& top = resolver.resolve(*symbol.file, {EdgeKind::import, 0, path.substr(0, end)}).files;
    if (top.empty() || !is_within(symbol.file->path(), parent_path(top.front()->path()))) continue;
    (symbol.file == top.front() ? at_top : inside).push_back(symbol);
  }
  return at_top.empty() ? inside : at_top;
}

}  // namespace silica::codegraph
