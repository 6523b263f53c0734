#include "extract/symbol_font.hpp"

#include <span>

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// The characters of consecutive codes.
struct CodeRun {
  char32_t first;
  std::u32string_view characters;
};

constexpr CodeRun k_symbol_codes[] = {
    {0x21, U"!∀#∃%&∋()∗+,−./0123456789:;<=>?"},
    {0x40, U"≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"},
    {0x60, U"‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"},
    {0xA0, U"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵"},
    {0xC0, U"ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"},
    {0xE0, U"◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪"},
    {0xF1, U"⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"},
};
constexpr CodeRun k_wingdings_codes[] = {
    {0x21, U"✏✂✁"},
    {0x28, U"☎✆✉"},
    {0x36, U"⌛⌨"},
    {0x3F, U"✍"},
    {0x41, U"✌👌👍👎☜☞☝☟✋☺😐☹"},
    {0x51, U"✈☼"},
    {0x6C, U"●❍■☐☐❑❒⬧⧫◆❖⬥☒"},
    {0x80, U"⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"},
    {0x9E, U"·•▪○"},
    {0xA4, U"◉◎"},
    {0xA7, U"▪☐"},
    {0xAA, U"✦★✶"},
    {0xD7, U"⮘➢"},
    {0xDF, U"←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳"},
    {0xFB, U"✗✓☒☑"},
};
constexpr CodeRun k_wingdings_2_codes[] = {{0x4F, U"✗✓☒☑☒☒"}, {0x97, U"•●"}, {0xA2, U"■☐"}};
constexpr CodeRun k_webdings_codes[] = {{0x61, U"✓"}, {0x63, U"☐"}, {0x67, U"■"}, {0x6E, U"●"}, {0x72, U"✗"}};

std::span<const CodeRun> codes_of_font(std::string_view font) {
  font = trim(font);
  if (font.empty() || (to_lower(font[0]) != 's' && to_lower(font[0]) != 'w')) return {};
  std::string name = ascii_lower(font);
  std::erase_if(name, [](char c) { return c == ' ' || c == '-'; });
  if (has_word("symbol symbolmt symbolps", name)) return k_symbol_codes;
  if (has_word("wingdings wingdingsregular", name)) return k_wingdings_codes;
  if (name == "wingdings2") return k_wingdings_2_codes;
  if (name == "webdings") return k_webdings_codes;
  return {};
}

char32_t character_of_code(std::span<const CodeRun> runs, char32_t code) {
  if (code <= ' ') return code;
  for (const CodeRun& run : runs) {
    if (code >= run.first && code - run.first < run.characters.size()) return run.characters[code - run.first];
  }
  return k_replacement_character;
}

std::string map_codes(std::string_view font, std::string_view text, bool maps_low_codes) {
  constexpr char32_t k_no_break_space = 0xA0;
  const std::span<const CodeRun> runs = codes_of_font(font);
  if (runs.empty()) return std::string(text);
  std::string shown;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    const bool is_code = c >> 8 == 0xF0 || (maps_low_codes && c < 0x100 && c != k_no_break_space);
    append_utf8(shown, is_code ? character_of_code(runs, c & 0xFF) : c);
  }
  return shown;
}

}  // namespace

bool is_symbol_font(std::string_view font) {
  return !codes_of_font(font).empty();
}

std::string shown_in_font(std::string_view font, std::string_view text) {
  return map_codes(font, text, true);
}

std::string private_codes_in_font(std::string_view font, std::string_view text) {
  return map_codes(font, text, false);
}

std::string symbol_field_text(std::string_view code) {
  const std::vector<std::string_view> words = split(code, ' ');
  if (words.size() < 2 || ascii_lower(words[0]) != "symbol") return {};
  const auto number =
      words[1].starts_with("0x") ? parse_number<uint16_t>(words[1].substr(2), 16) : parse_number<uint16_t>(words[1]);
  std::string character;
  append_utf8(character, number.value_or(k_replacement_character));
  const std::string_view rest = trim(contains(code, "\\f") ? code.substr(code.find("\\f") + 2) : "");
  const std::string_view font =
      rest.starts_with('"') ? rest.substr(1, rest.find('"', 1) - 1) : rest.substr(0, rest.find(' '));
  return shown_in_font(font, character);
}

std::string bullet_marker(std::string_view bullet) {
  return has_word("☐ ☑ ☒ ✓ ✔ ✗ ✘ ✅ ❌", trim(bullet)) ? str_cat("- ", trim(bullet)) : "-";
}

}  // namespace silica::extract
