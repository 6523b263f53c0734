#pragma once

#include <string>
#include <vector>

#include "codegraph/module_finder.hpp"

namespace silica::codegraph {

/// Returns the paths from the root that a specifier which is not relative may stand for, best first. They come from the
/// nearest tsconfig.json or jsconfig.json, and from the package.json files in the root.
std::vector<std::string> configured_paths(ModuleFinder& finder, std::string_view folder, std::string_view specifier);

}  // namespace silica::codegraph
