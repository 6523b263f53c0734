// Strings, for making fixtures and checking output.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace silica::test {

using Strings = std::vector<std::string>;

bool contains(std::string_view text, std::string_view part);

/// The pieces between separators. A final separator adds no empty piece.
Strings split(std::string_view text, char separator = '\n');

/// Sorted, without repeats.
Strings distinct(Strings items);

Strings operator+(Strings first, const Strings& second);

std::string repeat(std::string_view text, std::size_t times);

/// `pattern` once for each number from 1 to `count`, with the number in place of every `%`.
std::string numbered(std::string_view pattern, int count);

/// The length of UTF-8 text in Unicode characters.
std::size_t characters(std::string_view text);

/// Each run of white space, no-break spaces included, becomes one space.
std::string squeeze(std::string_view text);

}  // namespace silica::test
