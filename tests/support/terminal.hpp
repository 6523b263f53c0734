// Runs whose output goes to a pseudo-terminal, for progress bars and colour.
#pragma once

#include "support/process.hpp"

namespace silica::test {

enum class Stream { out, err };

/// That stream is a terminal of 100 columns, which passes bytes on unchanged. The other stays a pipe.
Result run_on_terminal(Launch launch, Stream stream);

/// The text without its ANSI control sequences.
std::string without_escapes(std::string_view text);

}  // namespace silica::test
