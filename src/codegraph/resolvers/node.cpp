#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

constexpr std::string_view k_node_builtins =
    "assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain "
    "events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl "
    "stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib";

/// Recognizes the usual aliases of the source folder, because tsconfig.json is not read.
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
    const std::string_view bare =
        has_word("js jsx mjs cjs", extension_of(request.target)) ? without_extension(request.target) : request.target;
    SourceFiles files;
    if (request.target.starts_with('.')) {
      files = finder.relative_to_folder(request.folder, request.target, {""});
      if (files.empty()) files = finder.relative_to_folder(request.folder, bare, endings);
    } else if (starts_with_source_alias(bare)) {
      files = finder.nearest(request.importer, bare.substr(bare.find('/') + 1), endings);
    } else if (contains(bare, '/')) {
      files = finder.relative_to_folder("", bare, endings);
    }
    return {std::move(files), request.member};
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
