#pragma once

#include <optional>
#include <span>
#include <stop_token>

#include "base/file.hpp"
#include "extract/format.hpp"

// Parsers of foreign formats run in a child of our own executable, so that a crash, a hang or a bomb costs one file.
namespace silica {

/// Throws Unreadable or Stopped.
Document extract_isolated(const Format& format, const InputFile& file, const Limits& limits,
                          const std::stop_token& stop);

/// The child's side. Nothing if these are not a child's arguments; else it has done the work, and this is the exit
/// code.
std::optional<int> run_extraction_child(std::span<char* const> arguments);

}  // namespace silica
