#pragma once

#include <optional>
#include <span>
#include <stop_token>

#include "document/document.hpp"
#include "extract/pdf/page_image.hpp"
#include "platform/file.hpp"
#include "workspace/config.hpp"

// Parsers of foreign formats run in a child of our own executable, so that a crash, a hang or a bomb costs one file.
// These throw Unreadable or Stopped.
namespace silica::extract {

/// A document has this property if a key in its text was redacted.
constexpr const char* k_redacted_property = "redacted";

Document extract_isolated(const InputFile& file, std::string_view extension, const workspace::Limits& limits,
                          const std::stop_token& stop = {});
RenderedPage render_isolated(const InputFile& file, const PageImageRequest& request, const workspace::Limits& limits);

/// The child's side. Nothing if these are not a child's arguments; else it has done the work, and this is the exit
/// code. `prepare` runs first, and its Error becomes the file's reason.
std::optional<int> run_extraction_child(std::span<char* const> arguments, void (*prepare)() = nullptr);

}  // namespace silica::extract
