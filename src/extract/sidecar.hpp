#pragma once

#include <array>
#include <optional>
#include <string>

#include "extract/loader.hpp"
#include "silica/status.hpp"

// A sidecar is a Markdown file that stands for the document beside it. Paths are root-relative.
namespace silica::extract {

/// The reason of a document that is left out for its sidecar begins so, and ends in that sidecar's path.
constexpr std::string_view k_converted_reason = "converted: ";

std::string_view without_leading_blank_lines(std::string_view text);

/// Whether the note records a hash of its body, and the body no longer has it.
bool has_edited_body(std::string_view note);

/// `<stem>.md`, and `<name>.md` for when two documents share a stem.
std::array<std::string, 2> sidecar_paths(std::string_view document);

/// The note that could be the document's sidecar, by names alone: one whose `source_file` names the document, or for a
/// PDF any `<stem>.md` that is no other file's.
std::optional<std::string> find_sidecar(const std::string& root, const std::string& document);

/// The reverse of `find_sidecar`. It also gives a source that the note names and that is gone.
std::optional<std::string> named_source(const std::string& root, const std::string& note);

/// Whether what was learnt of a file may be stored under `SILICA_HOME`, to spare the next caller that work.
enum class Caching { off, on };

/// How the hash that the note records compares with the document's; `unverifiable` if it records none.
SourceState recorded_state(const Loader& loader, const std::string& document, const std::string& note,
                           Caching caching = Caching::on);

/// As `recorded_state`, for what `find_sidecar` gave. Nothing if that turns out to be a note of its own: it records no
/// hash or was edited, and lacks much of the document's text. Throws Stopped.
std::optional<SourceState> sidecar_state(const Loader& loader, const std::string& document, const std::string& note,
                                         const std::stop_token& stop = {});

/// The document's sidecar, unless there is none, or it is stale and the document has text of its own.
std::string path_served_for(const Loader& loader, const std::string& document);

struct Provenance {
  std::string source;  ///< The original, which may be gone.
  SourceState state = SourceState::unverifiable;
};

/// What a note stands for; nothing if it is no sidecar.
std::optional<Provenance> provenance_of(const Loader& loader, const std::string& note);

}  // namespace silica::extract
