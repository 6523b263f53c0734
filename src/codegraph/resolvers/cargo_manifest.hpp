#pragma once

#include <string>
#include <string_view>

namespace silica::codegraph {

/// Returns the name by which Rust code refers to the crate of a Cargo.toml: its library's name, else its package's. The
/// name is empty if the manifest has neither.
std::string crate_name(std::string_view manifest);

}  // namespace silica::codegraph
