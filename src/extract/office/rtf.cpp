#include "extract/office/rtf.hpp"

#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "analysis/decode.hpp"
#include "extract/document_writer.hpp"
#include "extract/office/rtf_lexer.hpp"
#include "extract/office/rtf_objects.hpp"
#include "extract/symbol_font.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// Where a group's text goes.
enum class Target {
  body,
  nowhere,
  fonts,
  styles,
  info,
  field_code,
  equation,
  footnote,
  aside,
  margin,
  list_marker,
  list_entry,
  title,
  author
};

const std::map<std::string_view, Target>& targets() {
  static const std::map<std::string_view, Target> table{
      {"fonttbl", Target::fonts},      {"stylesheet", Target::styles},
      {"info", Target::info},          {"title", Target::title},
      {"author", Target::author},      {"footnote", Target::footnote},
      {"annotation", Target::aside},   {"shptxt", Target::aside},
      {"dptxbxtext", Target::aside},   {"header", Target::margin},
      {"footer", Target::margin},      {"listtext", Target::list_marker},
      {"pntext", Target::list_marker}, {"colortbl", Target::nowhere},
      {"pict", Target::nowhere},       {"fldinst", Target::field_code},
      {"ffl", Target::list_entry},     {"mmath", Target::equation},
      {"mmathPict", Target::nowhere},  {"objdata", Target::nowhere},
      {"sp", Target::nowhere},         {"shprslt", Target::nowhere},
      {"nonshppict", Target::nowhere}, {"nonesttables", Target::nowhere},
      {"headerl", Target::margin},     {"headerf", Target::margin},
      {"footerl", Target::margin},     {"footerf", Target::margin},
      {"headerr", Target::margin},     {"footerr", Target::margin},
      {"xe", Target::nowhere},         {"tc", Target::nowhere},
      {"listtable", Target::nowhere},  {"listoverridetable", Target::nowhere},
  };
  return table;
}

const std::map<std::string_view, std::string_view>& characters() {
  static const std::map<std::string_view, std::string_view> table{
      {"line", "\n"},   {"tab", " "},       {"~", " "},         {"_", "-"},         {"emspace", " "},
      {"enspace", " "}, {"emdash", "—"},    {"endash", "–"},    {"bullet", "•"},    {"lquote", "‘"},
      {"rquote", "’"},  {"ldblquote", "“"}, {"rdblquote", "”"}, {"nestcell", ", "}, {"nestrow", "; "},
  };
  return table;
}

/// Maps each `\fcharset` to its code page. Charsets not listed use the document's code page.
const std::map<int, unsigned>& charsets() {
  static const std::map<int, unsigned> table{
      {77, 10000}, {128, 932},  {129, 949},  {130, 1361}, {134, 936},  {136, 950}, {161, 1253}, {162, 1254},
      {163, 1258}, {177, 1255}, {178, 1256}, {186, 1257}, {204, 1251}, {222, 874}, {238, 1250}, {255, 850},
  };
  return table;
}

class RtfReader {
 public:
  explicit RtfReader(const workspace::Limits& limits) : writer_(limits) {}

  Document read(std::string_view input) {
    input.remove_prefix(std::min(input.find('{'), input.size()));
    do {
      const RtfToken token = next_rtf_token(input);
      if (token.type == RtfToken::Type::end) break;
      take(token);
    } while (groups_.size() > 1 || contains(input.substr(0, 64), "\\"));
    const bool is_cut_off = groups_.size() > 1;
    while (groups_.size() > 1) close_group();
    end_row();
    end_paragraph();
    Document document = writer_.finish();
    if (is_cut_off) document.note = "the file is cut off; what it has is indexed";
    return document;
  }

 private:
  struct Group {
    Target target = Target::body;
    bool captures = false;  ///< True if this group, rather than a parent, began the capture.
    bool hidden = false;
    bool deleted = false;
    RunStyle run;
    XmlNode element;  ///< In an equation, the element that takes the text.
    bool is_field_result = false;
    int font = -1;
    int fallback_length = 1;
    int style = 0;
    uint32_t outline_level = 0;
    bool in_table = false;
  };

  Group& group() { return groups_.back(); }

  void take(const RtfToken& token) {
    using enum RtfToken::Type;
    const bool is_optional = std::exchange(after_star_, false);
    if (token.type == open || token.type == close) to_skip_ = 0;
    if (to_skip_ > 0) {
      --to_skip_;
    } else if (token.type == byte) {
      if (!units_.empty()) flush();
      if (group().target != Target::nowhere) bytes_ += token.byte;
    } else if (token.type == word && token.word == "u") {
      if (!bytes_.empty()) flush();
      units_ += static_cast<char16_t>(token.number.value_or(0));
      to_skip_ = group().fallback_length;
    } else {
      // The two halves of a surrogate pair may be separated by `\uc` or a group boundary.
      if (units_.empty() || (units_.back() & 0xFC00) != 0xD800) flush();
      if (token.type == open) open_group();
      if (token.type == close && groups_.size() > 1) close_group();
      if (token.type == word && group().target != Target::nowhere) take_word(token, is_optional);
    }
  }

  void flush() {
    if (bytes_.empty() && units_.empty()) return;
    const int number = group().font >= 0 ? group().font : default_font_;
    const auto font = fonts_.find(number);
    const std::string_view name = group().target == Target::fonts || group().target == Target::field_code
                                      ? std::string_view()
                                      : font_names_[number];
    if (is_symbol_font(name)) {
      // Windows keeps these fonts' codes from U+F000.
      for (const char byte : std::exchange(bytes_, {}))
        units_ += static_cast<char16_t>(0xF000 | static_cast<uint8_t>(byte));
    }
    add(analysis::decode_code_page(bytes_, font != fonts_.end() ? font->second : code_page_) +
        private_codes_in_font(name, utf16_to_utf8(units_)));
    bytes_.clear();
    units_.clear();
  }

  void add(std::string_view text) {
    const Target target = group().target;
    if (target == Target::styles) {
      if (const uint32_t level = heading_level_of_style(text.substr(0, text.find(';'))))
        style_levels_[group().style] = level;
    } else if (target == Target::fonts) {
      if (std::string& name = font_names_[group().font]; name.empty()) name = trim(text.substr(0, text.find(';')));
    } else if (target == Target::field_code) {
      field_.code += text;
    } else if (target == Target::equation) {
      RtfEquation::add_text(group().element, text);
    } else if (target != Target::nowhere && target != Target::info && !group().hidden && !group().deleted &&
               !(group().is_field_result && field_is_shown_)) {
      if (target == Target::body && !group().in_table && !trim(text).empty()) end_table();
      if (target == Target::body && group().in_table && !std::exchange(in_cell_, true)) writer_.begin_capture();
      writer_.add(text, group().run);
    }
  }

  void open_group() {
    if (groups_.size() > k_nesting_limit) throw too_deep();
    groups_.push_back(group());
    group().captures = false;
  }

  void close_group() {
    const Group closed = group();
    groups_.pop_back();
    if (closed.target == Target::equation && group().target != Target::equation) add(equation_.text());
    if (closed.target == Target::field_code && group().target != Target::field_code) {
      const std::string shown = std::exchange(field_, {}).text();
      if (!shown.empty()) add(shown);
      field_is_shown_ = !shown.empty();
    }
    if (!closed.captures) return;
    const std::string text = writer_.end_capture();
    if (closed.target == Target::list_entry) field_.entries.push_back(text);
    if (closed.target == Target::footnote) writer_.footnote(text);
    const bool is_new_margin = closed.target == Target::margin && margins_.insert(text).second;
    if ((closed.target == Target::aside || is_new_margin) && text.find_first_not_of("0123456789 ") != std::string::npos)
      writer_.aside(text);
    if (closed.target == Target::title) writer_.set_property("title", text);
    if (closed.target == Target::author) writer_.set_property("authors", text);
    if (closed.target != Target::list_marker) return;
    if (group().target == Target::body && closed.in_table && !std::exchange(in_cell_, true)) writer_.begin_capture();
    // One sign alone is a bullet. Word draws a hollow one with the letter "o".
    const bool is_label = character_count(text) > 1 || (text.size() == 1 && is_word_char(text[0]) && text != "o");
    writer_.set_item(0, is_label ? text : bullet_marker(text));
  }

  void take_word(const RtfToken& token, bool is_optional) {
    const std::string_view word = token.word;
    if (const auto target = targets().find(word); target != targets().end()) {
      // The outermost group is never closed, so it must stay the body.
      if (group().captures || groups_.size() == 1) return;
      if (word == "objdata") writer_.leave_out("an embedded object");
      if (target->second == Target::equation && group().target != Target::equation) group().element = equation_.begin();
      group().target = target->second;
      group().captures = target->second >= Target::footnote;
      if (group().captures) writer_.begin_capture();
    } else if (word == "*") {
      after_star_ = true;
    } else if (group().target == Target::equation && word.starts_with('m') &&
               group().element == groups_[groups_.size() - 2].element) {
      group().element = RtfEquation::open(group().element, word);
    } else if (is_optional && !has_word("shpinst do nesttableprops formfield", word)) {
      if (!group().captures) group().target = Target::nowhere;
    } else if (const auto character = characters().find(word); character != characters().end()) {
      add(character->second);
    } else if (word == "par" || word == "sect" || word == "page") {
      if (!group().deleted) end_paragraph();
    } else if (word == "cell" && group().target == Target::body) {
      cells_.push_back(std::exchange(in_cell_, false) ? writer_.end_capture() : "");
    } else if (word == "row" && group().target == Target::body) {
      end_row();
    } else if (word == "cell") {
      add(" ");
    } else {
      set_state(word, token.number.value_or(1));
    }
  }

  void set_state(std::string_view word, int number) {
    Group& state = group();
    if (word == "f") state.font = number;
    if (word == "uc") state.fallback_length = number;
    if (word == "v") state.hidden = number != 0;
    if (word == "deleted") state.deleted = number != 0;
    if (word == "super" || word == "up") state.run.is_raised = number != 0;
    if (word == "nosupersub" || word == "sub") state.run.is_raised = false;
    if (word == "sub" || word == "dn") state.run.is_lowered = number != 0;
    if (word == "nosupersub" || word == "super") state.run.is_lowered = false;
    if (word == "strike" || word == "striked") state.run.is_struck = number != 0;
    if (word == "plain") state.run = {};
    if (word == "fldrslt") state.is_field_result = true;
    if (state.target == Target::field_code) field_.set(word, number);
    if (state.target == Target::body) columns_.set(word, number);
    if (word == "s") state.style = number;
    if (word == "intbl") state.in_table = true;
    if (word == "outlinelevel") state.outline_level = number >= 0 && number < 9 ? number + 1 : 0;
    if (word == "plain") std::tie(state.font, state.hidden, state.deleted) = std::tuple(-1, false, false);
    if (word == "pard") std::tie(state.style, state.outline_level, state.in_table) = std::tuple(0, 0U, false);
    if (word == "deff") default_font_ = number;
    if (word == "mac") code_page_ = 10000;
    if (word == "ansicpg" && number > 0) code_page_ = number;
    if (word == "cpg") fonts_[state.font] = number;
    if (word == "fcharset" && charsets().contains(number)) fonts_[state.font] = charsets().at(number);
  }

  void end_paragraph() {
    const auto styled = style_levels_.find(group().style);
    writer_.set_heading(styled != style_levels_.end() ? styled->second : group().outline_level);
    writer_.end_paragraph();
  }

  void end_row() {
    if (std::exchange(in_cell_, false)) cells_.push_back(writer_.end_capture());
    if (!cells_.empty()) writer_.row(columns_.placed(std::exchange(cells_, {})));
  }

  void end_table() {
    end_row();
    columns_.end_table();
  }

  DocumentWriter writer_;
  std::vector<Group> groups_{1};
  std::map<int, unsigned> fonts_;
  std::map<int, std::string> font_names_;
  std::map<int, uint32_t> style_levels_;
  std::set<std::string> margins_;
  unsigned code_page_ = 1252;
  int default_font_ = 0;

  std::string bytes_;     ///< Text in the current code page, not yet decoded.
  std::u16string units_;  ///< UTF-16 text from `\u` escapes, not yet converted.
  int to_skip_ = 0;       ///< The number of tokens left in the fallback that follows a `\u` for older readers.
  bool after_star_ = false;
  bool in_cell_ = false;
  std::vector<std::string> cells_;
  RtfColumns columns_;
  RtfEquation equation_;
  RtfField field_;
  bool field_is_shown_ = false;  ///< The last field was shown by its data, so its stored result would repeat that.
};

}  // namespace

Document extract_rtf(std::string_view bytes, const workspace::Limits& limits) {
  return RtfReader(limits).read(bytes);
}

}  // namespace silica::extract
