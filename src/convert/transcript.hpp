#pragma once

#include <string>
#include <string_view>

namespace silica::convert {

/// WebVTT or SRT as lines of `[hh:mm:ss] words`, without the lines that rolling captions repeat, and with a blank line
/// at each pause of two seconds or more. Text without cues comes back as it is.
std::string transcript_text(std::string_view cues);

}  // namespace silica::convert
