#include "convert/transcript.hpp"

#include "util/lines.hpp"
#include "util/strings.hpp"

namespace silica::convert {
namespace {

constexpr std::string_view k_arrow = "-->";

/// Parses `[hh:]mm:ss.mmm`, ignoring anything after it.
int64_t milliseconds_of(std::string_view time) {
  time = trim(time);
  time = time.substr(0, time.find(' '));
  const size_t dot = std::min(time.find_first_of(".,"), time.size());
  uint32_t seconds = 0;
  for (const std::string_view part : split(time.substr(0, dot), ':'))
    seconds = 60 * seconds + parse_number<uint32_t>(part).value_or(0);
  return int64_t{1000} * seconds + parse_number<uint16_t>(time.substr(std::min(dot + 1, time.size()), 3)).value_or(0);
}

}  // namespace

std::string transcript_text(std::string_view cues) {
  constexpr int64_t k_pause = 2000;
  if (!contains(cues, k_arrow))
    return trim(cues).empty() || cues.starts_with("WEBVTT") ? "" : str_cat(trim(cues), '\n');
  std::string out;
  std::string_view last_words;
  int64_t last_end = 0;
  while (!cues.empty()) {
    const std::string_view timing = take_line(cues);
    const size_t arrow = timing.find(k_arrow);
    if (arrow == std::string_view::npos) continue;
    const int64_t begin = milliseconds_of(timing.substr(0, arrow));
    bool paused = !out.empty() && begin - last_end >= k_pause;
    last_end = milliseconds_of(timing.substr(arrow + k_arrow.size()));
    for (std::string_view words = trim(take_line(cues)); !words.empty(); words = trim(take_line(cues))) {
      if (words != last_words || paused)
        out += str_cat(paused ? "\n" : "", '[', clock_time(begin / 1000), "] ", words, '\n');
      last_words = words;
      paused = false;
    }
  }
  return out;
}

}  // namespace silica::convert
