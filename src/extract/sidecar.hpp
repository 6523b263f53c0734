#pragma once

#include <array>
#include <optional>
#include <string>

#include "silica/status.hpp"

// A sidecar is a Markdown file that stands for the document beside it. Paths are root-relative.
namespace silica {

/// `<stem>.md`, and `<name>.md` for when two documents share a stem.
std::array<std::string, 2> sidecar_paths(std::string_view document);

/// The note whose `source_file` names the document. For a PDF, any `<stem>.md` that is no other file's will do.
std::optional<std::string> find_sidecar(const std::string& root, const std::string& document);

struct Provenance {
  std::string source;  ///< The original, which may be gone.
  SourceState state = SourceState::unverifiable;
};

/// What a note stands for; nothing if it is no sidecar.
std::optional<Provenance> provenance_of(const std::string& root, const std::string& note);

}  // namespace silica
