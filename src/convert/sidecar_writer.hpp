#pragma once

#include <optional>
#include <string>

#include "convert/conversion.hpp"

namespace silica::convert {

/// Returns the path for the file's sidecar: `<stem>.md`, or `<name>.md` if the former is another file's sidecar. Throws
/// `bad_argument` if a note that a person wrote or edited is there.
std::string place_for_sidecar(const std::string& root, const std::string& source);

struct WrittenSidecar {
  std::string path;
  std::optional<std::string> previous_path;  ///< The backup of the replaced sidecar, if there was one.
};

/// Writes the sidecar and its figures. `source_sha256` is the hash of the bytes that were converted.
WrittenSidecar write_sidecar(Storage& storage, const Source& source, const std::string& source_sha256,
                             Conversion conversion);

}  // namespace silica::convert
