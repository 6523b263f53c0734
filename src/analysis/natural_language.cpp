#include "analysis/natural_language.hpp"

#include <array>
#include <unordered_map>

#include "analysis/tokenizer.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::analysis {
namespace {

struct LanguageRow {
  const char* snowball_name;
  std::string_view stop_words;  ///< Articles, pronouns, prepositions, auxiliaries and question words, folded.
  char32_t script_first = 0;    ///< This is 0 for the Latin script.
  char32_t script_last = 0;
};

constexpr std::array<LanguageRow, k_language_count> k_languages{{
    {nullptr, ""},
    {"english",
     "a about also am an and any are as at be been being but by can could did do does doing for from had has have "
     "having he her here his how i if in into is it its may me might must my not of on or our s shall she should so "
     "some "
     "such t than that the their them then there these they this those to was we were what when where whether which "
     "while who whom whose why will with would you your"},
    {"danish",
     "af at blev de den der det du efter eller en er et for fra han har hun hvad hvem hvis hvor hvordan i ikke jeg kan "
     "med men og om pa sig skal som til var ved vi"},
    {"dutch",
     "aan als bij dat de deze die dit door een en er heeft het hij hoe ik in is maar met naar niet of om ook op te uit "
     "van voor waar was wat welke werd wie wordt zijn"},
    {"finnish",
     "ei etta han ja joka jos kanssa kuin kuka kun mika missa mita miten mukaan mutta myos ne oli olla on ovat se seka "
     "sen tai tama"},
    {"french",
     "a au aux avec c ce ces cette comment d dans de des du elle en est et ete il ils je l la le les leur mais n ne "
     "nous on ou par pas pour pourquoi qu quand que quel quelle quelles quels qui s sa se ses son sont sur un une "
     "vous"},
    {"german",
     "als am an auch auf aus bei das dass dem den der des die ein eine einem einen einer er es fur hat ich im in ist "
     "mit nach nicht oder sich sie sind und vom von wann war warum was welche welcher wer werden wie wir wird wo wurde "
     "zu zum zur"},
    {"hungarian",
     "a az azt csak de egy es ez hogy hogyan hol is kell ki meg mi mint mit nem pedig szerint vagy van volt"},
    {"indonesian",
     "ada adalah akan apa atau bagaimana dalam dan dari dengan di ini itu juga ke oleh pada sebagai siapa tidak untuk "
     "yang"},
    {"italian",
     "a al alla anche che chi ci come con cosa da dal degli dei del della delle di dove e gli ha i il in l la le lo ma "
     "nel nella non o per perche piu quale quando questo si sono su un una"},
    {"norwegian",
     "a at av ble de den det du eller en er et etter for fra han har hun hva hvem hvis hvor hvordan i ikke jeg kan med "
     "men og om pa seg skal som til var ved vi"},
    {"portuguese",
     "a ao as com como da das de do dos e ele em foi mais mas na nao nas no nos o onde os ou para pela pelo por qual "
     "quando que quem sao se seu sua um uma"},
    {"romanian",
     "a acest al au ca care ce cine cu cum cand dar de din este fost in la mai nu o pe pentru prin sa sau se si sunt "
     "un unde"},
    {"spanish",
     "a al como con cual cuando de del donde el en es esta este fue ha la las lo los mas no o para pero por que quien "
     "se son su sus un una y"},
    {"swedish",
     "ar att av de den det du efter eller en ett for fran han har hon hur i inte jag kan med men nar och om pa sig som "
     "till vad var vem vi vid vilken"},
    {"turkish",
     "ama bir bu cok da daha de en gibi hangi icin ile ise kadar ki kim mi nasil ne nedir olan olarak sonra ve veya"},
    {"arabic", "ان او الى التي الذي اين على عن في كان كم كيف لا ما ماذا متى مع من هذا هذه هل هو هي", 0x0600, 0x06FF},
    {"armenian", "եւ է են էր որ այս ինչ", 0x0530, 0x058F},
    {"greek", "απο για δεν ειναι η θα και με να ο οι ποιοσ που πωσ σε στη στην στο τα τη την τησ τι το τον του των",
     0x0370, 0x03FF},
    {"hindi", "एक और का कि की के को कौन क्या कैसे था थी ने पर में यह से है हैं", 0x0900, 0x097F},
    {"russian",
     "а бы был была были было в во где да для до его ее если же за и из или их к как какая какие каким какого какое "
     "какой каком когда кто ли на не но о об он она они от по почему при с сколько со то у чего чем что это",
     0x0400, 0x052F},
    {"tamil", "ஒரு மற்றும் இந்த என்ன", 0x0B80, 0x0BFF},
}};

const LanguageRow& row_of(NaturalLanguage language) {
  return k_languages[static_cast<size_t>(language)];
}

}  // namespace

LanguageSet stop_word_languages(std::string_view word) {
  static const auto table = [] {
    std::unordered_map<std::string_view, LanguageSet> made;
    for (size_t language = 0; language < k_language_count; ++language) {
      for (const auto stop : split(k_languages[language].stop_words, ' ')) made[stop] |= LanguageSet{1} << language;
    }
    return made;
  }();
  const auto found = table.find(word);
  return found == table.end() ? 0 : found->second;
}

NaturalLanguage detect_language(std::string_view text) {
  constexpr size_t k_sampled_words = 1000;
  constexpr size_t k_least_distinct = 3;
  std::array<size_t, k_language_count> counts{};
  std::array<std::vector<std::string>, k_language_count> distinct;
  Tokenizer tokenizer(text);
  Token token;
  size_t words = 0;
  for (; words < k_sampled_words && tokenizer.next(token); ++words) {
    // Single letters are as often variables, initials or list marks.
    if (token.kind != TokenKind::word || token.folded.size() < 2 || !is_ascii(token.folded[0])) continue;
    const LanguageSet languages = stop_word_languages(token.folded);
    for (size_t language = 0; languages >> language != 0; ++language) {
      if ((languages >> language & 1) == 0) continue;
      ++counts[language];
      if (distinct[language].size() < k_least_distinct && !contains(distinct[language], token.folded)) {
        distinct[language].emplace_back(token.folded);
      }
    }
  }
  const auto best = static_cast<size_t>(std::ranges::max_element(counts) - counts.begin());
  const bool sure = distinct[best].size() >= k_least_distinct && counts[best] * 20 >= words;
  return sure ? static_cast<NaturalLanguage>(best) : NaturalLanguage::english;
}

NaturalLanguage language_of_word(std::string_view word, NaturalLanguage latin) {
  constexpr char32_t k_end_of_latin = 0x0250;
  if (static_cast<unsigned char>(word.front()) <= '9') return NaturalLanguage::none;
  size_t at = 0;
  const char32_t first = next_character(word, at);
  if (first < k_end_of_latin) return latin;
  for (size_t language = 0; language < k_language_count; ++language) {
    const LanguageRow& row = k_languages[language];
    if (first >= row.script_first && first <= row.script_last) return static_cast<NaturalLanguage>(language);
  }
  return NaturalLanguage::none;
}

const char* snowball_name(NaturalLanguage language) {
  return row_of(language).snowball_name;
}

}  // namespace silica::analysis
