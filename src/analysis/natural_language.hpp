#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace silica::analysis {

/// A human language that we can stem. ("Language" is kept for programming languages.) The values are stored.
enum class NaturalLanguage : uint8_t {
  none,  ///< Numbers have this, and so do scripts without a stemmer.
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
constexpr size_t k_language_count = static_cast<size_t>(NaturalLanguage::tamil) + 1;

/// A set of languages, one bit each.
using LanguageSet = uint32_t;
constexpr LanguageSet bit_of(NaturalLanguage language) {
  return LanguageSet{1} << static_cast<unsigned>(language);
}

/// Tells the language of a text's Latin-script words by its commonest words. It answers English when in doubt.
NaturalLanguage detect_language(std::string_view text);

/// Returns the language in which a folded word is stemmed: that of its script, or `latin` for the Latin script.
NaturalLanguage language_of_word(std::string_view word, NaturalLanguage latin);

/// Returns the languages in which this folded word is too common to tell texts apart.
LanguageSet stop_word_languages(std::string_view word);

/// The name of the language's Snowball stemmer.
const char* snowball_name(NaturalLanguage language);

}  // namespace silica::analysis
