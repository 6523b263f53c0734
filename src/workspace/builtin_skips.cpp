#include "workspace/builtin_skips.hpp"

#include <array>

#include "util/strings.hpp"

namespace silica::workspace {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view k_hidden = "hidden: the name starts with a dot";

constexpr std::array k_manifests{
    "pyproject.toml"sv, "setup.py"sv,      "package.json"sv, "Cargo.toml"sv,   "go.mod"sv,
    "CMakeLists.txt"sv, "Makefile"sv,      "pom.xml"sv,      "build.gradle"sv, "build.gradle.kts"sv,
    "Gemfile"sv,        "composer.json"sv, "mix.exs"sv,      "build.sbt"sv,    "Package.swift"sv,
};

constexpr std::array k_lock_files{"package-lock.json"sv,  "npm-shrinkwrap.json"sv, "pnpm-lock.yaml"sv,
                                  "packages.lock.json"sv, "Package.resolved"sv,    "go.sum"sv};

}  // namespace

std::string_view builtin_folder_skip(std::string_view name, bool in_project_top) {
  if (name.starts_with('.')) return k_hidden;
  if (has_word("node_modules __pycache__ site-packages", name)) return "installed packages or a cache";
  if (in_project_top && has_word("build dist target vendor coverage htmlcov", name)) {
    return "build output or vendored code";
  }
  return {};
}

std::string_view builtin_file_skip(std::string_view name) {
  if (name.starts_with('.')) return k_hidden;
  if (name.starts_with("~$")) return "an office program's lock file";
  if (name.ends_with(".lock") || name.ends_with(".lockfile") || contains(k_lock_files, name)) return "a lock file";
  if (name.ends_with(".min.js") || name.ends_with(".min.mjs") || name.ends_with(".min.css")) return "minified";
  if (name.ends_with('~')) return "an editor's backup";
  return {};
}

bool is_project_manifest(std::string_view name) {
  return contains(k_manifests, name);
}

}  // namespace silica::workspace
