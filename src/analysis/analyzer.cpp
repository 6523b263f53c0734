#include "analysis/analyzer.hpp"

#include <libstemmer.h>
#include <utf8proc.h>

#include <array>
#include <memory>
#include <set>

#include "analysis/encoded_data.hpp"
#include "analysis/unicode.hpp"
#include "util/strings.hpp"

namespace silica::analysis {

namespace {

struct StemmerDeleter {
  void operator()(sb_stemmer* stemmer) const { sb_stemmer_delete(stemmer); }
};

sb_stemmer* stemmer_for(NaturalLanguage language) {
  thread_local std::array<std::unique_ptr<sb_stemmer, StemmerDeleter>, k_language_count> stemmers;
  auto& stemmer = stemmers[static_cast<size_t>(language)];
  if (!stemmer) stemmer.reset(sb_stemmer_new(snowball_name(language), "UTF_8"));
  if (!stemmer) throw std::bad_alloc();
  return stemmer.get();
}

struct AccentedEnding {
  NaturalLanguage language;
  std::string_view folded;
  std::string_view accented;
};

/// The stemmers know these endings only with their accents. Putting the accents back, instead of stemming before
/// folding, gives a word one stem however it was typed. An ending that may be either of two is left out.
constexpr auto k_accented_endings = std::to_array<AccentedEnding>({
    {NaturalLanguage::spanish, "acion", "ación"},
    {NaturalLanguage::spanish, "ucion", "ución"},
    {NaturalLanguage::spanish, "logia", "logía"},
    {NaturalLanguage::spanish, "logias", "logías"},
    {NaturalLanguage::spanish, "abamos", "ábamos"},
    {NaturalLanguage::spanish, "ariamos", "aríamos"},
    {NaturalLanguage::spanish, "eriamos", "eríamos"},
    {NaturalLanguage::spanish, "iriamos", "iríamos"},

    {NaturalLanguage::spanish, "ieramos", "iéramos"},
    {NaturalLanguage::spanish, "arian", "arían"},
    {NaturalLanguage::spanish, "erian", "erían"},
    {NaturalLanguage::spanish, "irian", "irían"},
    {NaturalLanguage::portuguese, "acao", "ação"},
    {NaturalLanguage::portuguese, "acoes", "ações"},
    {NaturalLanguage::portuguese, "ucao", "ução"},
    {NaturalLanguage::portuguese, "ucoes", "uções"},
    {NaturalLanguage::portuguese, "avel", "ável"},
    {NaturalLanguage::portuguese, "ivel", "ível"},
    {NaturalLanguage::portuguese, "encia", "ência"},
    {NaturalLanguage::portuguese, "encias", "ências"},
    {NaturalLanguage::portuguese, "ancia", "ância"},
    {NaturalLanguage::portuguese, "avamos", "ávamos"},
    {NaturalLanguage::portuguese, "iamos",
     "íamos"},  // The Portuguese stemmer does not know these plurals, so it is given their singulars.
    {NaturalLanguage::portuguese, "ao", "ão"},
    {NaturalLanguage::portuguese, "oes", "ão"},
    {NaturalLanguage::portuguese, "aveis", "ável"},
    {NaturalLanguage::portuguese, "iveis", "ível"},
    {NaturalLanguage::french, "ee", "ée"},
    {NaturalLanguage::french, "ees", "ées"},
    {NaturalLanguage::french, "bilite", "bilité"},
    {NaturalLanguage::french, "ivite", "ivité"},
    {NaturalLanguage::french, "bilites", "bilités"},
    {NaturalLanguage::french, "ivites", "ivités"},
    {NaturalLanguage::french, "iere", "ière"},
    {NaturalLanguage::french, "ieres", "ières"},
    {NaturalLanguage::romanian, "itati", "ităţi"},
    {NaturalLanguage::romanian, "itatii", "ităţii"},
    {NaturalLanguage::romanian, "itatilor", "ităţilor"},
});

/// Returns whether it changed the word.
bool restore_accents(std::string& word, NaturalLanguage language) {
  for (const AccentedEnding& ending : k_accented_endings) {
    if (ending.language != language || !word.ends_with(ending.folded)) continue;
    word.replace(word.size() - ending.folded.size(), ending.folded.size(), ending.accented);
    return true;
  }
  return false;
}

/// One German file must not make "die" a stop word, so a rarer language counts only if the query shows it twice.
LanguageSet languages_of_query(const std::vector<QueryWord>& words, std::span<const Analyzer> analyzers) {
  const LanguageSet usual = bit_of(NaturalLanguage::english) | bit_of(analyzers.front().language());
  LanguageSet chosen = usual;
  for (const Analyzer& analyzer : analyzers) {
    std::set<std::string_view> shown;
    for (const QueryWord& word : words) {
      const LanguageSet stops = stop_word_languages(word.folded);
      if ((stops & bit_of(analyzer.language())) != 0 && (stops & usual) == 0) shown.insert(word.folded);
    }
    if (shown.size() >= 2) chosen |= bit_of(analyzer.language());
  }
  return chosen;
}

/// A name is a member (`Range.of`, `Vec::from`), has a member (`Some.value`), is called, or stands in backticks.
bool is_written_as_name(std::string_view text, Range word) {
  const std::string_view before = text.substr(0, word.begin);
  const std::string_view after = text.substr(word.end);
  if (after.starts_with("()") || (before.ends_with('`') && (after.starts_with('`') || after.starts_with('('))))
    return true;
  // Single letters with dots between them are initials or an abbreviation.
  if (word.size() == 1) return false;
  constexpr std::array<std::string_view, 4> k_joints{".", "::", "->", "#"};
  return after.starts_with('(') || std::ranges::any_of(k_joints, [&](std::string_view joint) {
           const std::string_view owner = before.substr(0, before.size() - std::min(before.size(), joint.size()));
           const bool is_member = before.ends_with(joint) && !owner.ends_with('.');
           return is_member ||
                  (after.starts_with(joint) && after.size() > joint.size() && is_letter(after[joint.size()]));
         });
}

}  // namespace

Analyzer Analyzer::for_document(std::string_view text, bool is_code) {
  return is_code ? Analyzer() : Analyzer(detect_language(text));
}

bool Analyzer::is_stop_word(std::string_view folded) const {
  return (stop_word_languages(folded) & bit_of(language_of(folded))) != 0;
}

std::string Analyzer::stem(std::string_view folded) const {
  std::string word(folded);
  std::erase(word, '_');
  const NaturalLanguage language = language_of(folded);
  if (language == NaturalLanguage::none) return word;
  const bool has_accents = language != NaturalLanguage::english && restore_accents(word, language);
  sb_stemmer* stemmer = stemmer_for(language);
  const sb_symbol* stemmed =
      sb_stemmer_stem(stemmer, reinterpret_cast<const sb_symbol*>(word.data()), static_cast<int>(word.size()));
  if (stemmed == nullptr) throw std::bad_alloc();
  const auto length = static_cast<size_t>(sb_stemmer_length(stemmer));
  if (length > 0) word.assign(reinterpret_cast<const char*>(stemmed), length);
  if (!has_accents) return word;
  std::string plain;
  append_folded(plain, word);
  return plain;
}

std::vector<QueryWord> analyze_query(std::string_view text, std::span<const Analyzer> analyzers) {
  std::vector<QueryWord> words;
  Tokenizer tokenizer(text);
  for (Token token; tokenizer.next(token);) words.push_back({std::string(token.folded), token.range, token.kind});

  if (words.empty()) {
    // Base64 is not indexed. A query of nothing else is kept as one word, so that the reply reports it as absent.
    const auto begin = static_cast<size_t>(std::ranges::find_if(text, is_word_char) - text.begin());
    const EncodedRun run = judge_run(text, begin);
    if (run.is_data)
      words.push_back({ascii_lower(text.substr(begin, run.end - begin)), Range::between(begin, run.end)});
  }

  const LanguageSet languages = languages_of_query(words, analyzers);
  const bool has_lower_case = std::ranges::any_of(text, is_lower);
  const auto is_stop_word = [&](const QueryWord& word) {
    const bool is_acronym =
        has_lower_case && word.range.size() > 1 && std::ranges::all_of(word.range.of(text), is_upper);
    const bool is_common = (stop_word_languages(word.folded) & languages) != 0 || Analyzer().is_stop_word(word.folded);
    return word.kind == TokenKind::word && is_common && !is_acronym && !is_written_as_name(text, word.range);
  };
  if (std::ranges::all_of(words, is_stop_word)) return words;
  for (QueryWord& word : words) word.is_stop = is_stop_word(word);
  return words;
}

std::string analyzer_version() {
  // Raise this with any change to tokens, folding or stems.
  constexpr int k_rules = 4;
  // libstemmer tells no version of its own, so the build names the one that it linked.
  return str_cat(k_rules, " utf8proc ", utf8proc_version(), " stemmer ", SILICA_STEMMER_HASH);
}

}  // namespace silica::analysis
