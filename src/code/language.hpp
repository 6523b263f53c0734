#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

struct TSLanguage;

namespace silica::code {

/// The style selects the resolver in codegraph/resolvers/ that maps a language's imports to files.
enum class ImportStyle { elixir, file, go, haskell, header, lua, namespaces, node, python, rust, swift, zig };

/// An import has this target when a file exports one of its own names under an alias.
constexpr std::string_view k_own_module = "(self)";

/// Describes a programming language that we parse. Its lists are separated by spaces.
struct Language {
  std::string_view name;
  std::string_view extensions;
  std::string_view interpreters;  ///< These are the names on a `#!` line, without version numbers.
  const TSLanguage* (*grammar)();
  std::array<std::string_view, 3> queries;  ///< The queries are concatenated; see queries/README.md.
  ImportStyle imports;
  std::string_view constructors = {};  ///< These methods construct a type. `<type>` is the type's own name.
  std::string (*preprocess)(std::string_view text) = nullptr;  ///< Rewrites the text for parsing; offsets stay.
};

std::span<const Language> languages();

const Language* language_named(std::string_view name);

/// Detects the language by extension, else by the `#!` line of `text`. Returns null if neither is known.
const Language* language_of(std::string_view path, std::string_view text = {});

}  // namespace silica::code
