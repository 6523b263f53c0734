#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/node_manifests.hpp"
#include "codegraph/resolvers/table.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

constexpr std::string_view k_node_builtins =
    "assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain "
    "events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl "
    "stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib";

/// Recognizes the usual aliases of the source folder, which a bundler's configuration may define.
bool starts_with_source_alias(std::string_view path) {
  return path.starts_with("@/") || path.starts_with("~/") || path.starts_with("#/") || path.starts_with("$lib/");
}

/// JavaScript and TypeScript import a path, whose extension or index file may be left out.
class NodeResolver final : public ImportResolver {
 public:
  ScopeRules rules() const override { return {.methods_need_receiver = true}; }

  bool opens_module(const SourceFile& /*importer*/, const EdgeView& edge) const override { return is_wildcard(edge); }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    const Endings endings{"",          ".ts",        ".tsx",      ".d.ts",      ".js",       ".jsx",
                          ".mjs",      ".cjs",       ".mts",      ".cts",       ".vue",      ".svelte",
                          "/index.ts", "/index.tsx", "/index.js", "/index.jsx", "/index.mjs"};
    // TypeScript imports `./a.js` to mean `./a.ts`.
    const auto bare = [](std::string_view path) {
      return has_word("js jsx mjs cjs", extension_of(path)) ? without_extension(path) : path;
    };
    const auto find_in = [&](std::string_view folder, std::string_view path) {
      const SourceFiles exact = finder.relative_to_folder(folder, path, {""});
      return exact.empty() ? finder.relative_to_folder(folder, bare(path), endings) : exact;
    };
    const std::string_view target = request.target;
    if (target.starts_with('.')) return {find_in(request.folder, target), request.member};
    for (const std::string& path : has_word(k_node_builtins, target)
                                       ? std::vector<std::string>()
                                       : configured_paths(finder, request.folder, target)) {
      if (SourceFiles files = find_in("", path); !files.empty()) return {std::move(files), request.member};
    }
    if (starts_with_source_alias(target))
      return {finder.nearest(request.importer, bare(target.substr(target.find('/') + 1)), endings), request.member};
    return {contains(target, '/') ? find_in("", target) : SourceFiles(), request.member};
  }

  /// A package's name or an alias need not mention the file, so the importer is found by its folders or its exports.
  void add_import_names(const SourceFile& file, std::vector<std::string>& names) const override {
    for (const std::string_view folder : split(parent_path(file.path()), '/')) names.emplace_back(folder);
    add_top_level_names(file, names);
    for (const EdgeView& edge : file.edges()) {
      if (edge.kind == EdgeKind::import && file_stem(file.path()) == "index" && !local_name(edge).empty())
        names.emplace_back(local_name(edge));
    }
  }

  std::string package_name(std::string_view target) const override {
    const std::string name = first_names(target, '/', target.starts_with('@') ? 2 : 1);
    return name.starts_with("node:") || has_word(k_node_builtins, name) ? "" : name;
  }
};

}  // namespace

const ImportResolver& node_resolver() {
  static constexpr NodeResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
