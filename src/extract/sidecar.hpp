#pragma once

#include <array>
#include <optional>
#include <string>

#include "extract/loader.hpp"
#include "silica/status.hpp"

// A sidecar is a Markdown file that is searched in place of the document beside it. Paths are root-relative.
namespace silica::extract {

/// A document that is excluded in favour of its sidecar has this prefix and the sidecar's path as its reason.
constexpr std::string_view k_converted_reason = "converted: ";

std::string_view without_leading_blank_lines(std::string_view text);

/// Whether the note records a hash of its body, and the body no longer matches it.
bool has_edited_body(std::string_view note);

/// Returns the possible sidecar paths: `<stem>.md`, and `<name>.md` for when two documents share a stem.
std::array<std::string, 2> sidecar_paths(std::string_view document);

/// Finds the document's likely sidecar by names alone: a note whose `source_file` names the document or, for a PDF, any
/// `<stem>.md` that does not belong to another file.
std::optional<std::string> find_sidecar(const std::string& root, const std::string& document);

/// Returns the source of a sidecar, the reverse of `find_sidecar`. The source that it names may no longer exist.
std::optional<std::string> named_source(const std::string& root, const std::string& note);

/// Whether a file's hash may be cached under `SILICA_HOME` for later calls.
enum class Caching { off, on };

/// Compares the hash that the note records with the document's. Returns `unverifiable` if the note records none.
SourceState recorded_state(const Loader& loader, const std::string& document, const std::string& note,
                           Caching caching = Caching::on);

/// Like `recorded_state`, for a note from `find_sidecar`. Returns nothing if it is really an independent note: one that
/// records no hash or was edited, and lacks much of the document's text. Throws Stopped.
std::optional<SourceState> sidecar_state(const Loader& loader, const std::string& document, const std::string& note,
                                         const std::stop_token& stop = {});

/// Returns the document's sidecar. Returns the document itself if it has none, or has a stale one and text of its own.
std::string path_served_for(const Loader& loader, const std::string& document, const std::stop_token& stop);

struct Provenance {
  std::string source;  ///< The original file, which may no longer exist.
  SourceState state = SourceState::unverifiable;
};

/// Returns the source that a note was converted from, or nothing if the note is not a sidecar.
std::optional<Provenance> provenance_of(const Loader& loader, const std::string& note, const std::stop_token& stop);

}  // namespace silica::extract
