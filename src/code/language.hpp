#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

struct TSLanguage;

namespace silica::code {

/// How a language's imports lead to files. The rules are in pack/imports.cpp.
enum class ImportStyle { elixir, file, go, haskell, header, lua, namespaces, node, python, rust, swift, zig };

/// The target of an import by which a file exports one of its own names under another.
constexpr std::string_view k_own_module = "(self)";

/// A programming language that we parse. The lists are separated by spaces.
struct Language {
  std::string_view name;
  std::string_view extensions;
  std::string_view interpreters;  ///< As a `#!` line names them, without version numbers.
  const TSLanguage* (*grammar)();
  std::array<std::string_view, 3> queries;  ///< Joined into one. queries/README.md explains the captures.
  ImportStyle imports;
  std::string_view constructors = {};  ///< The methods that calling a type runs. `<type>` is the type's own name.
  std::string (*preprocess)(std::string_view text) = nullptr;  ///< Makes the text that is parsed, of the same length.
};

std::span<const Language> languages();

const Language* language_named(std::string_view name);

/// By extension, else by the `#!` line at the start of `text`; null if neither is known.
const Language* language_of(std::string_view path, std::string_view text = {});

}  // namespace silica::code
