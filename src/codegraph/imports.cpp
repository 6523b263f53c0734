#include "codegraph/imports.hpp"

#include "code/names.hpp"
#include "codegraph/standard_modules.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

using enum code::ImportStyle;
using Endings = std::initializer_list<std::string_view>;

std::string_view last_name(std::string_view target) {
  return target.substr(target.find_last_of("./") + 1);
}
std::string_view without_last_name(std::string_view dotted) {
  return dotted.substr(0, contains(dotted, '.') ? dotted.rfind('.') : 0);
}
bool is_wildcard(const EdgeView& edge) {
  return edge.member == "*" || edge.target.ends_with('*');
}

/// PHP includes files beside importing names.
bool names_file(std::string_view target) {
  return contains(target, '/') || target.ends_with(".php");
}

/// The path on the `module` line of a go.mod.
std::string go_module(std::string_view manifest) {
  constexpr std::string_view k_key = "module";
  for (const std::string_view line : split(manifest, '\n')) {
    const std::string_view code = trim(line.substr(0, line.find("//")));
    if (code.size() > k_key.size() && code.starts_with(k_key) && is_space(code[k_key.size()]))
      return std::string(code::unquoted(trim(code.substr(k_key.size()))));
  }
  return {};
}

/// The name in a Cargo.toml, as code spells it: its library's, or else its package's.
std::string rust_crate(std::string_view manifest) {
  std::string_view table;
  std::string_view name;
  for (const std::string_view line : split(manifest, '\n')) {
    const std::string_view code = trim(line.substr(0, line.find('#')));
    const size_t equals = code.find('=');
    if (code.starts_with('[')) table = code;
    if (equals == std::string_view::npos || trim(code.substr(0, equals)) != "name") continue;
    if (table == "[lib]" || (table == "[package]" && name.empty()))
      name = code::unquoted(trim(code.substr(equals + 1)));
  }
  return replace_all(name, "-", "_");
}

bool is_any_root(Codebase& /*code*/, std::string_view /*root*/) {
  return true;
}
bool is_include_root(Codebase& /*code*/, std::string_view root) {
  return root.ends_with("include/");
}
bool is_no_package(Codebase& code, std::string_view root) {
  return code.find(str_cat(root, "__init__.py")) == nullptr;
}
bool is_python_source_root(Codebase& code, std::string_view root) {
  return (root.ends_with("src/") || root == "lib/") && is_no_package(code, root);
}

class Resolver {
 public:
  Resolver(Codebase& code, const SourceFile& file, const EdgeView& edge)
      : code_(code),
        file_(file),
        folder_(parent_path(file.path())),
        target_(edge.target),
        member_(edge.member == "*" ? "" : edge.member) {
    if (target_.ends_with(".*")) target_.remove_suffix(2);
  }

  Import run() {
    if (target_ == code::k_own_module) return {{&file_}, member_};
    switch (file_.language()->imports) {
      case python: return python_module();
      case node: return {node_module(), member_};
      case header:
        return {by_path(target_.starts_with('<') ? target_.substr(1, target_.size() - 2) : target_, {""},
                        !target_.starts_with('<'))};
      case file: return {by_path(literal_tail(target_), {"", ".rb", ".bash", ".jl"}, true)};
      case go: return {go_package()};
      case rust: return rust_path();
      case namespaces:
        return names_file(target_) ? Import{by_path(literal_tail(target_), {""}, true)} : namespace_member();
      case lua:
        return {by_path(target_.ends_with(".lua") ? std::string(target_) : as_path(target_), {"", ".lua", "/init.lua"},
                        true)};
      case haskell: return {nearest(as_path(target_), {".hs"})};
      case zig: return {beside(folder_, target_, {""}), member_};
      case elixir: return {elixir_module()};
      case swift: return {code_.in_folder(join_path("Sources", target_))};
    }
    return {};
  }

 private:
  static std::string as_path(std::string_view dotted) { return replace_all(dotted, ".", "/"); }

  /// `$ROOT/lib/a.sh` and `/../a.php` are known only from their last variable or their start on.
  static std::string_view literal_tail(std::string_view path) {
    const size_t variable = path.find_last_of("$})");
    if (variable != std::string_view::npos) path.remove_prefix(std::min(path.find('/', variable), path.size()));
    path.remove_prefix(std::min(path.find_first_not_of('/'), path.size()));
    return path;
  }

  SourceFiles beside(std::string_view folder, std::string_view path, Endings endings) const {
    const auto base = normalize_path(join_path(folder, path));
    for (const std::string_view ending : base ? endings : Endings()) {
      if (const SourceFile* found =
              code_.find(str_cat(*base, base->empty() && ending.starts_with('/') ? ending.substr(1) : ending)))
        return {found};
    }
    return {};
  }

  /// Of the files whose path ends so, the one closest to the importer, and then the shortest. The importer's own
  /// folders may pass `is_own_root` instead.
  SourceFiles nearest(std::string_view path, Endings endings, Codebase::RootTest is_root = is_any_root,
                      Codebase::RootTest is_own_root = nullptr) const {
    for (const std::string_view ending : endings) {
      const std::string suffix = str_cat(path, ending);
      if (code_.ending_in(suffix).empty()) continue;
      SourceFiles found;
      for (std::string_view folder = file_.path(); !folder.empty();) {
        folder = parent_path(folder);
        const std::string root = folder.empty() ? "" : str_cat(folder, '/');
        const SourceFile* own = is_own_root != nullptr ? code_.find(root + suffix) : nullptr;
        if (own != nullptr && own != &file_ && is_own_root(code_, root)) found.push_back(own);
        const SourceFiles& below = code_.ending_in(suffix, folder, is_root);
        const auto other = std::ranges::find_if(below, [&](const SourceFile* each) { return each != &file_; });
        if (other != below.end()) found.push_back(*other);
      }
      if (found.empty()) continue;
      return {std::ranges::max(found, {}, [&](const SourceFile* each) {
        const size_t shared = common_prefix_length(each->path(), file_.path());
        return std::pair(std::count(file_.path().begin(), file_.path().begin() + static_cast<ptrdiff_t>(shared), '/'),
                         ~each->path().size());
      })};
    }
    return {};
  }

  /// Beside the importer, from the root, and then anywhere, as an include path would have it.
  SourceFiles by_path(std::string_view path, Endings endings, bool may_be_beside) const {
    SourceFiles found = may_be_beside ? beside(folder_, path, endings) : SourceFiles();
    if (found.empty()) found = beside("", path, endings);
    // `<string.h>` is not some test's `compat/string.h`.
    const Codebase::RootTest is_root = may_be_beside || contains(path, '/') ? is_any_root : is_include_root;
    if (found.empty() || found.front() == &file_) found = nearest(normalize_path(path).value_or(""), endings, is_root);
    return found;
  }

  SourceFiles python_file(std::string_view dotted) const {
    const size_t dots = std::min(dotted.find_first_not_of('.'), dotted.size());
    const std::string path = as_path(dotted.substr(dots));
    const Endings endings{"/__init__.py", ".py", ".pyi", "/__init__.pyi"};
    if (dots > 0) {
      std::string up;
      for (size_t level = 1; level < dots; ++level) up += "../";
      return beside(folder_, up + path, path.empty() ? Endings{"/__init__.py"} : endings);
    }
    if (SourceFiles found = beside("", path, endings); !found.empty()) return found;
    if (is_standard_module(python, dotted.substr(0, dotted.find('.')))) return {};
    // A folder that is no package may be on the module path: `src/`, or that of a script. The root may be a package
    // too.
    if (!contains(path, '/')) return nearest(path, endings, is_python_source_root, is_no_package);
    SourceFiles found = nearest(path, endings, is_no_package);
    if (found.empty() && code_.find("__init__.py") != nullptr)
      found = beside("", path.substr(path.find('/') + 1), endings);
    return found;
  }

  Import python_module() const {
    const SourceFiles module = python_file(target_);
    if (member_.empty()) return {module};
    // `from a import b` takes what `a` binds to that name, and only failing that the module `a.b`.
    const auto name_of = [](const SourceFile& file, const EdgeView& edge) {
      return edge.target == "." ? std::string_view() : local_name(file, edge);
    };
    const bool is_package = module.empty() || file_stem(module.front()->path()) == "__init__";
    if (!is_package ||
        (!module.empty() && module.front() != &file_ && code_.bound_in(*module.front(), name_of).contains(member_)))
      return {module, member_};
    const SourceFiles inner = python_file(str_cat(target_, target_.ends_with('.') ? "" : ".", member_));
    return inner.empty() ? Import{module, member_} : Import{inner};
  }

  SourceFiles node_module() const {
    const Endings endings{"",          ".ts",        ".tsx",      ".d.ts",      ".js",       ".jsx",
                          ".mjs",      ".cjs",       ".mts",      ".cts",       ".vue",      ".svelte",
                          "/index.ts", "/index.tsx", "/index.js", "/index.jsx", "/index.mjs"};
    // TypeScript imports `./a.js` to mean `./a.ts`.
    const std::string_view bare =
        has_word("js jsx mjs cjs", extension_of(target_)) ? without_extension(target_) : target_;
    if (target_.starts_with('.')) {
      const SourceFiles exact = beside(folder_, target_, {""});
      return exact.empty() ? beside(folder_, bare, endings) : exact;
    }
    // The usual aliases of the source folder.
    const bool is_alias =
        bare.starts_with("@/") || bare.starts_with("~/") || bare.starts_with("#/") || bare.starts_with("$lib/");
    return is_alias              ? nearest(bare.substr(bare.find('/') + 1), endings)
           : contains(bare, '/') ? beside("", bare, endings)
                                 : SourceFiles();
  }

  SourceFiles go_package() const {
    const Codebase::Projects& modules = code_.projects("go.mod", go_module);
    for (std::string_view module = target_; !module.empty() && module != "/"; module = parent_path(module)) {
      for (auto each = modules.lower_bound(module); each != modules.end() && each->first == module; ++each) {
        SourceFiles files = code_.in_folder(join_path(each->second, relative_to(target_, module)));
        std::erase_if(files, [](const SourceFile* file) {
          return !file->path().ends_with(".go") || file->path().ends_with("_test.go");
        });
        if (!files.empty()) return files;
      }
    }
    return {};
  }

  /// The folder of the crate that the path starts in, or of the module for a relative one.
  std::optional<std::string> rust_start(std::vector<std::string_view>& names) const {
    const bool owns_folder = has_word("mod lib main", file_stem(file_.path()));
    std::string own(owns_folder ? folder_ : without_extension(file_.path()));
    if (names.front() == "crate") {
      names.erase(names.begin());
      for (std::string_view folder = folder_;; folder = parent_path(folder)) {
        if (!beside(folder, "", {"/lib.rs", "/main.rs"}).empty() || folder.empty()) return std::string(folder);
      }
    }
    const size_t all = names.size();
    for (; !names.empty() && has_word("self super", names.front()); names.erase(names.begin())) {
      if (names.front() == "super") own = parent_path(own);
    }
    if (names.size() < all || !beside(own, names.front(), {".rs", "/mod.rs"}).empty()) return own;
    const Codebase::Projects& crates = code_.projects("Cargo.toml", rust_crate);
    const auto crate = crates.lower_bound(names.front());
    if (names.front().empty() || crate == crates.end() || crate->first != names.front()) return std::nullopt;
    names.erase(names.begin());
    return join_path(crate->second, "src");
  }

  Import rust_path() const {
    std::vector<std::string_view> names = split(target_, '.');
    const auto start = names.empty() ? std::nullopt : rust_start(names);
    for (size_t used = names.size() + 1; start && used-- > 0;) {
      const SourceFiles found =
          beside(*start, join(std::span(names).first(used), "/"), {".rs", "/mod.rs", "/lib.rs", "/main.rs"});
      if (!found.empty()) return {found, used < names.size() ? std::string(names[used]) : ""};
    }
    return {};
  }

  /// A whole namespace, or a name declared in one; what follows that name is a member of it.
  Import namespace_member() const {
    if (SourceFiles whole = code_.look_up(index::Lookup::package, target_); !whole.empty()) return {std::move(whole)};
    for (std::string_view path = target_; contains(path, '.'); path = without_last_name(path)) {
      const SourceFiles& named = code_.files_defining(last_name(path));
      const SourceFiles& in_package =
          named.size() > 1 ? code_.look_up(index::Lookup::package, without_last_name(path)) : named;
      SourceFiles files = named.size() < in_package.size() ? named : in_package;
      std::erase_if(files, [&](const SourceFile* each) {
        return each->package() != without_last_name(path) || each->find_top(last_name(path)) == nullptr;
      });
      if (!files.empty()) return {std::move(files), std::string(last_name(target_))};
    }
    return {};
  }

  SourceFiles elixir_module() const {
    SourceFiles files = code_.files_defining(last_name(target_));
    std::erase_if(files, [&](const SourceFile* each) {
      return std::ranges::find(each->symbols(), target_, &Section::title) == each->symbols().end();
    });
    return files;
  }

  Codebase& code_;
  const SourceFile& file_;
  std::string_view folder_;
  std::string_view target_;
  std::string member_;
};

/// The folder under `Sources/` or `Tests/`, which is one Swift module.
std::string_view swift_module(std::string_view path) {
  for (const std::string_view top : {"Sources/", "Tests/"}) {
    if (const size_t at = path.find(top); at != std::string_view::npos)
      return path.substr(0, path.find('/', at + top.size()));
  }
  return contains(path, '/') ? path.substr(0, path.find('/')) : "";
}

}  // namespace

std::string_view local_name(const SourceFile& file, const EdgeView& edge) {
  if (!edge.alias.empty()) return edge.alias;
  if (is_wildcard(edge)) return {};
  if (!edge.member.empty()) return edge.member;
  switch (file.language()->imports) {
    case python:
    case haskell: return edge.target;
    case go: {  // The last name, or the one before a major version.
      const std::string_view name = file_name(edge.target);
      return name.size() > 1 && name[0] == 'v' && is_digit(name[1]) ? file_name(parent_path(edge.target)) : name;
    }
    case elixir:
    case namespaces:
    case rust: return last_name(edge.target);
    default: return {};
  }
}

bool opens_module(const SourceFile& file, const EdgeView& edge) {
  switch (file.language()->imports) {
    case python:
    case node:
    case rust:
    case zig: return is_wildcard(edge);
    case go: return edge.alias == ".";
    case namespaces: return is_wildcard(edge) || file.language()->name == "csharp" || edge.target.ends_with(".php");
    default: return edge.alias.empty();
  }
}

Import resolve_import(Codebase& code, const SourceFile& file, const EdgeView& edge) {
  return Resolver(code, file, edge).run();
}

bool is_global_import(const SourceFile& file, const EdgeView& edge) {
  const code::ImportStyle style = file.language()->imports;
  return edge.target != code::k_own_module &&
         (style == go || style == swift || style == elixir || (style == namespaces && !names_file(edge.target)));
}

bool share_scope(const SourceFile& a, const SourceFile& b) {
  if (a.language() == nullptr || b.language() == nullptr || a.language()->imports != b.language()->imports)
    return false;
  const bool same_folder = parent_path(a.path()) == parent_path(b.path());
  switch (a.language()->imports) {
    case go: return same_folder && a.package() == b.package();
    case namespaces: return a.package() == b.package() && (same_folder || !a.package().empty());
    case swift: return swift_module(a.path()) == swift_module(b.path());
    default: return false;
  }
}

std::string external_name(const SourceFile& file, const EdgeView& edge) {
  const code::ImportStyle style = file.language()->imports;
  const std::string_view target = edge.target;
  const auto first = [&](char separator, size_t count) {
    const auto names = split(target, separator);
    return join(std::span(names).first(std::min(count, names.size())), std::string(1, separator));
  };
  if (target.starts_with('.') || contains(target, '$')) return {};
  std::string name;
  switch (style) {
    case header: return target.starts_with('<') ? std::string(target) : "";
    case go: return contains(first('/', 1), '.') ? first('/', 3) : "";
    case node: name = first('/', target.starts_with('@') ? 2 : 1); break;
    case code::ImportStyle::file: name = first('/', 1); break;
    case namespaces: name = target.ends_with(".php") ? "" : first('.', 2); break;
    case haskell: name = target; break;
    case zig: name = target.ends_with(".zig") ? "" : target; break;
    default: name = first('.', 1);
  }
  // In Rust a capital starts a type of this file, whose variants are being imported.
  return is_standard_module(style, name) || (style == rust && !name.empty() && is_upper(name[0])) ? "" : name;
}

std::vector<std::string> import_names(const SourceFile& file) {
  const std::string_view stem = file_stem(file.path());
  const std::string_view folder = file_name(parent_path(file.path()));
  std::vector<std::string> names{std::string(stem.substr(0, stem.find('.'))), std::string(last_name(stem))};
  const code::ImportStyle style = file.language()->imports;
  if (has_word("__init__ index init mod lib main", stem) || style == go || style == swift)
    names.emplace_back(last_name(folder));
  if (!file.package().empty()) names.emplace_back(last_name(file.package()));
  if (style == rust) names.insert(names.end(), {"super", "crate"});
  for (const Section& symbol : file.symbols()) {
    const bool is_imported_by_name = style == namespaces || style == elixir || (style == rust && stem == "lib") ||
                                     (style == python && stem == "__init__");
    if (is_imported_by_name && file.is_top(symbol)) names.emplace_back(symbol.name());
  }
  return names;
}

}  // namespace silica::codegraph
