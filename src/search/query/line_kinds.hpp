#pragma once

#include <string_view>

// These tell the lines that were pasted into a query from those that a person wrote.
namespace silica::search {

/// `KeyError: …`, `ERROR …`, `main.c:12: …` and a line that begins with its date are a program's output.
bool is_diagnostic(std::string_view line);

bool is_code(std::string_view line);

}  // namespace silica::search
