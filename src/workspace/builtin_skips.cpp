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

constexpr std::string_view k_settings_folders =
    ".azure-pipelines .azuredevops .buildkite .cargo .changeset .ci .circleci .devcontainer .forgejo .gitea .githooks "
    ".github .gitlab .husky .mvn .semaphore .storybook .teamcity .tekton .woodpecker";

/// A tool's file has one of these names, alone or with more after a dot, as in `.eslintrc.base.json`.
constexpr std::string_view k_settings_stems =
    "air ansible-lint appveyor babelrc bazelignore bazelrc bazelversion browserslistrc buckconfig bumpversion "
    "c8rc cirrus clang-format clang-tidy clangd clippy cmake-format codeclimate codecov codespellrc commitlintrc "
    "coveragerc credo cspell devcontainer dockerignore drone editorconfig eslintignore eslintrc flake8 flowconfig "
    "formatter gitattributes gitlab-ci gitmodules gitpod go-version golangci goreleaser hadolint hlint htmlhintrc "
    "isort "
    "java-version jshintrc ktlint lintstagedrc luacheckrc markdownlint markdownlint-cli2 markdownlintrc mergify mise "
    "mocharc mypy node-version npmignore nvmrc nycrc oxlintrc php-cs-fixer phpcs postcssrc pre-commit-config "
    "pre-commit-hooks prettierignore prettierrc pylintrc python-version readthedocs releaserc renovaterc rspec rubocop "
    "rubocop_todo ruby-version ruff rustfmt scalafix scalafmt semgrep shellcheckrc sqlfluff stylelintignore "
    "stylelintrc "
    "stylua swcrc swift-format swiftformat swiftlint taplo terraform-version tflint tool-versions travis vale "
    "woodpecker yamllint";

}  // namespace

std::string_view hidden_name_skip(std::string_view name, bool is_folder) {
  if (!name.starts_with('.')) return {};
  const bool holds_settings = is_folder ? has_word(k_settings_folders, name)
                                        : has_word(k_settings_stems, name.substr(1, name.find('.', 1) - 1)) &&
                                              !name.ends_with(".swp") && !name.ends_with(".swo");
  return holds_settings ? "" : k_hidden;
}

std::string_view builtin_folder_skip(std::string_view name, bool may_be_output) {
  if (has_word("node_modules __pycache__ site-packages", name)) return "installed packages or a cache";
  if (may_be_output && has_word("build dist target vendor coverage htmlcov", name))
    return "build output or vendored code";
  return hidden_name_skip(name, true);
}

std::string_view builtin_file_skip(std::string_view name) {
  if (name.starts_with("~$")) return "an office program's lock file";
  if (name.ends_with('~')) return "an editor's backup";
  return hidden_name_skip(name, false);
}

std::string_view generated_file_skip(std::string_view name) {
  if (name.ends_with(".lock") || name.ends_with(".lockfile") || contains(k_lock_files, name)) return "a lock file";
  if (name.ends_with(".min.js") || name.ends_with(".min.mjs") || name.ends_with(".min.css")) return "minified";
  return {};
}

bool is_project_manifest(std::string_view name) {
  return contains(k_manifests, name);
}

}  // namespace silica::workspace
