#pragma once

#include "convert/conversion.hpp"

namespace silica::convert {

/// Takes the sound out with ffmpeg, and has an endpoint or whisper.cpp recognise it.
Conversion transcribe(const Source& source);

}  // namespace silica::convert
