#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "codegraph/source_file.hpp"

namespace silica::codegraph {

bool is_wildcard(const EdgeView& edge);

/// Returns what follows the last dot or slash.
std::string_view last_name(std::string_view target);
/// Returns the first `count` names of `target`, with their separators.
std::string first_names(std::string_view target, char separator, size_t count);
std::string dots_to_slashes(std::string_view dotted);
/// Returns the part of a path that is known without running the code: `lib/a.sh` for `$ROOT/lib/a.sh`.
std::string_view literal_tail(std::string_view path);

void add_folder_name(const SourceFile& file, std::vector<std::string>& names);
void add_top_level_names(const SourceFile& file, std::vector<std::string>& names);

}  // namespace silica::codegraph
