#pragma once

#include <span>
#include <string_view>

struct TSLanguage;

namespace silica {

/// A programming language that we parse. The lists are separated by spaces.
struct Language {
  std::string_view name;
  std::string_view extensions;
  std::string_view interpreters;  ///< As a `#!` line names them, without version numbers.
  const TSLanguage* (*grammar)();
  std::string_view query;  ///< queries/README.md explains the captures.
};

std::span<const Language> languages();

/// By extension, else by the `#!` line at the start of `text`; null if neither is known.
const Language* language_of(std::string_view path, std::string_view text = {});

}  // namespace silica
