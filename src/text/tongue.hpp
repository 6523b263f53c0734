#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace silica {

/// A human language that we can stem. ("Language" is kept for programming languages.) The values are stored.
enum class Tongue : uint8_t {
  none,  ///< for numbers, and for scripts without a stemmer
  english,
  danish,
  dutch,
  finnish,
  french,
  german,
  hungarian,
  indonesian,
  italian,
  norwegian,
  portuguese,
  romanian,
  spanish,
  swedish,
  turkish,
  arabic,
  armenian,
  greek,
  hindi,
  russian,
  tamil,
};
constexpr size_t k_tongue_count = static_cast<size_t>(Tongue::tamil) + 1;

/// A set of tongues, one bit each.
using Tongues = uint32_t;
constexpr Tongues bit_of(Tongue tongue) {
  return Tongues{1} << static_cast<unsigned>(tongue);
}

/// The tongue of a text's Latin-script words, told by its commonest words; English when in doubt.
Tongue detect_tongue(std::string_view text);

/// The tongue in which a folded word is stemmed: that of its script, or `latin` for the Latin script.
Tongue tongue_of_word(std::string_view word, Tongue latin);

/// The tongues in which this folded word is too common to tell texts apart.
Tongues stop_word_tongues(std::string_view word);

/// The stem of a folded word. Underscores are dropped, so that `file_names` and `fileName` meet.
std::string stem(std::string_view word, Tongue tongue);

}  // namespace silica
