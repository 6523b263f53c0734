#pragma once

#include <string>
#include <string_view>

namespace silica::convert {

/// Converts WebVTT or SRT to lines of `[hh:mm:ss] words`. Drops the lines that rolling captions repeat, and adds a
/// blank line at each pause of two seconds or more. Text without cues is only trimmed.
std::string transcript_text(std::string_view cues);

}  // namespace silica::convert
