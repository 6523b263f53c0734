#pragma once

#include <string>
#include <string_view>

// Fonts such as Symbol and Wingdings draw signs for the codes of ordinary letters: "m" in Symbol shows as μ.
namespace silica::extract {

bool is_symbol_font(std::string_view font);

/// Returns the text as that font shows it. A code is a character below U+0100, or that plus U+F000, which is how
/// Windows stores it. A picture that has no known character becomes U+FFFD. Other fonts change nothing.
std::string shown_in_font(std::string_view font, std::string_view text);

/// Like `shown_in_font`, but changes only the codes from U+F000, where the others are known to be Unicode.
std::string private_codes_in_font(std::string_view font, std::string_view text);

/// Returns what Word shows for a field code such as `SYMBOL 109 \f "Symbol"`, or "" for any other field.
std::string symbol_field_text(std::string_view code);

/// Returns a list's marker for a bullet: a box or a tick is kept, since it has a meaning, and any other is "-".
std::string bullet_marker(std::string_view bullet);

inline std::string_view tick_box(bool is_ticked) {
  return is_ticked ? "☒" : "☐";
}

}  // namespace silica::extract
