#include "index/term_key.hpp"

#include "util/strings.hpp"

namespace silica::index {

std::string lookup_word(Lookup lookup, std::string_view name) {
  constexpr size_t k_max_length = 120;
  return str_cat(static_cast<char>(lookup), name.substr(0, std::min(name.find('\0'), k_max_length)));
}

std::string property_word(std::string_view key, std::string_view value) {
  return str_cat(lookup_word(Lookup::property, key), '\n', value.substr(0, value.find('\0')));
}

std::string stem_prefix_of(std::string_view word, const analysis::Analyzer& analyzer) {
  return str_cat(analyzer.stem(word), '\0', static_cast<char>(analyzer.language_of(word)));
}

std::string term_key(std::string_view word, const analysis::Analyzer& analyzer) {
  const auto lookup = static_cast<Lookup>(word.front());
  if (lookup >= Lookup::note && lookup <= Lookup::property) return str_cat(word, '\0', '\0');
  std::string key = stem_prefix_of(word, analyzer);
  const std::string_view stemmed(key.data(), key.size() - 2);
  if (stemmed == word) return key;
  const size_t shared = std::min<size_t>(common_prefix_length(stemmed, word), UINT8_MAX);
  return key.append(1, static_cast<char>(shared)).append(word.substr(shared));
}

void surface_form_of(std::string_view key, std::string& word) {
  const std::string_view stemmed = key.substr(0, key.find('\0'));
  if (key.size() <= stemmed.size() + 2) {
    word = stemmed;
  } else {
    word = stemmed.substr(0, static_cast<uint8_t>(key[stemmed.size() + 2]));
    word += key.substr(stemmed.size() + 3);
  }
}

std::string surface_form_of(std::string_view key) {
  std::string word;
  surface_form_of(key, word);
  return word;
}

}  // namespace silica::index
