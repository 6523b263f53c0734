#pragma once

#include "convert/conversion.hpp"

namespace silica::convert {

/// Extracts the audio with ffmpeg, and transcribes it with an endpoint or whisper.cpp.
Conversion transcribe(const Source& source);

}  // namespace silica::convert
