#pragma once

#include <optional>
#include <string>

#include "silica/status.hpp"

// A sidecar is a Markdown file that stands for the document of the same stem beside it. Paths are root-relative.
namespace silica {

std::string sidecar_path(std::string_view document);

/// Whether the `.md` beside `document` stands for it. Any does for a PDF, unless its `source_file` names another
/// file; for other formats it must name this one.
bool has_sidecar(const std::string& root, const std::string& document);

struct Provenance {
  std::string source;  ///< The original, which may be gone.
  SourceState state = SourceState::unverifiable;
};

/// What a note stands for; nothing if it is no sidecar.
std::optional<Provenance> provenance_of(const std::string& root, const std::string& note);

}  // namespace silica
