#pragma once

#include <optional>
#include <span>
#include <stop_token>

#include "document/document.hpp"
#include "extract/pdf/page_image.hpp"
#include "platform/file.hpp"
#include "workspace/config.hpp"

// Document parsers run in a child process of our own executable, so that a crash, a hang or a decompression bomb
// affects only one file. These functions throw Unreadable or Stopped.
namespace silica::extract {

/// A document has this property if a secret in its text was redacted.
constexpr const char* k_redacted_property = "redacted";

Document extract_isolated(const InputFile& file, std::string_view extension, const workspace::Limits& limits,
                          const std::stop_token& stop = {});
RenderedPage render_isolated(const InputFile& file, const PageImageRequest& request, const workspace::Limits& limits,
                             const std::stop_token& stop);

/// The child's entry point. Does the work and returns the exit code, or returns nothing if these are not a child's
/// arguments.
std::optional<int> run_extraction_child(std::span<char* const> arguments);

}  // namespace silica::extract
