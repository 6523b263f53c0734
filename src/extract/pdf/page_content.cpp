// poppler's public interface gives neither lines, glyph codes nor annotations, so this one file uses its core.
#include "extract/pdf/page_content.hpp"

#include <Annot.h>
#include <Form.h>
#include <GfxFont.h>
#include <GfxState.h>
#include <PDFDoc.h>
#include <Page.h>
#include <TextOutputDev.h>
#include <UTF.h>
#include <poppler-document-private.h>
#include <poppler-page-private.h>

#include <array>
#include <cmath>
#include <map>
#include <set>

#include "extract/pdf/text_direction.hpp"
#include "extract/symbol_font.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

struct FontLook {
  bool is_bold = false;
  bool is_monospace = false;
};

/// Few fonts have true flags, so the name counts too.
FontLook look_of(const TextFontInfo& font) {
  const std::string full = font.getFontName() == nullptr ? "" : ascii_lower(font.getFontName()->toStr());
  const std::string_view name = std::string_view(full).substr(full.find('+') + 1);
  const auto has_any = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(name, part); });
  };
  return {font.isBold() || has_any({"bold", "black", "demi", "heavy", "-medi", "cmb", "sfbx", "sfsx", "ssbx", ".b"}),
          has_any({"mono", "courier", "consol", "menlo", "nimbusmon", "cmtt", "sltt", "sftt", "txtt", "typewriter"})};
}

/// Returns the letters that TeX's text fonts have at a code where ASCII has none, or another. The place of the
/// ligature fi tells the encoding OT1 from T1, unless the font lacks it.
std::u32string_view tex_letters(const Gfx8BitFont& font, CharCode code) {
  constexpr std::array<std::u32string_view, 5> k_ligatures{U"ff", U"fi", U"fl", U"ffi", U"ffl"};
  const bool has_ot1_fi = font.getCharName(12) != nullptr;
  if (has_ot1_fi != (font.getCharName(28) != nullptr)) {
    const std::u32string_view codes = has_ot1_fi ? U"\x19\x1A\x1B{|\\\"" : U"\x10\x11\x15\x16";
    const std::u32string_view letters = has_ot1_fi ? U"ßæœ–—“”" : U"“”–—";
    if (const size_t at = codes.find(code); at != std::u32string_view::npos) return letters.substr(at, 1);
  }
  if (code >= 11 && code <= 15) return k_ligatures[code - 11];
  if (code >= 27 && code <= 31) return k_ligatures[code - 27];
  return {};
}

bool is_tex_math_font(const GfxFont& font) {
  const std::string name = ascii_lower(font.getNameWithoutSubsetTag());
  return std::ranges::any_of(std::array{"cmmi", "cmsy", "cmex", "msam", "msbm", "math"},
                             [&](const char* part) { return contains(name, part); });
}

/// Whether poppler took a glyph's code for its character only because nothing says what the glyph is.
bool is_guess(const GfxFont& font, CharCode code, std::u32string_view text) {
  if (font.hasToUnicodeCMap() || text.size() > 1 || (text.size() == 1 && text[0] != code)) return false;
  if (font.isCIDFont()) return true;
  const char* name = static_cast<const Gfx8BitFont&>(font).getCharName(static_cast<int>(code & 0xFF));
  return name == nullptr || code < ' ' || std::string_view(name).find_first_of("0123456789") != std::string_view::npos;
}

class PageReader : public TextOutputDev {
 public:
  PageReader(XRef& objects, PageContent& content)
      : TextOutputDev(nullptr, false, 0, false, false), objects_(objects), content_(content) {}

  void drawChar(GfxState* state, double x, double y, double dx, double dy, double origin_x, double origin_y,
                CharCode code, int bytes, const Unicode* characters, int count) override {
    text_.assign(characters, characters + (characters == nullptr ? 0 : count));
    if (const GfxFont* font = state->getFont().get()) correct(*font, code);
    // The line is reversed later as a whole, which must not change the order of a ligature's letters.
    if (text_.size() > 1 && runs_right_to_left(text_[0])) std::ranges::reverse(text_);
    corrected_.assign(text_.begin(), text_.end());
    TextOutputDev::drawChar(state, x, y, dx, dy, origin_x, origin_y, code, bytes, corrected_.data(),
                            static_cast<int>(corrected_.size()));
  }

  void beginActualText(GfxState* state, const std::string& actual) override {
    std::vector<Unicode> characters = TextStringToUCS4(actual);
    if (characters.size() < 2 || !runs_right_to_left(characters[0]))
      return TextOutputDev::beginActualText(state, actual);
    std::ranges::reverse(characters);
    std::string reversed;
    for (const Unicode c : characters) append_utf8(reversed, c);
    TextOutputDev::beginActualText(state, utf8ToUtf16WithBom(reversed));
  }

  void stroke(GfxState* state) override {
    for (int i = 0; i < state->getPath()->getNumSubpaths(); ++i) {
      const GfxSubpath& path = *state->getPath()->getSubpath(i);
      for (int to = 1; to < path.getNumPoints(); ++to) {
        if (!path.getCurve(to - 1) && !path.getCurve(to))
          add_rule(point(*state, path, to - 1).joined(point(*state, path, to)), 0.5);
      }
    }
  }

  /// Many programs draw a line as a thin shape.
  void fill(GfxState* state) override {
    for (int i = 0; i < state->getPath()->getNumSubpaths(); ++i) {
      const GfxSubpath& path = *state->getPath()->getSubpath(i);
      if (path.getNumPoints() < 4 || path.getNumPoints() > 6) continue;
      Box box = point(*state, path, 0);
      for (int at = 1; at < path.getNumPoints(); ++at) box = box.joined(point(*state, path, at));
      add_rule(box, 2.5);
    }
  }

  void eoFill(GfxState* state) override { fill(state); }

 private:
  static Box point(const GfxState& state, const GfxSubpath& path, int at) {
    double x = 0;
    double y = 0;
    state.transform(path.getX(at), path.getY(at), &x, &y);
    return {x, y, x, y};
  }

  void add_rule(const Box& box, double thickest) {
    constexpr double k_shortest = 3;
    if (!std::isfinite(box.width() + box.height())) return;
    if (box.height() <= thickest && box.width() >= k_shortest) {
      content_.rules.push_back({box.left, box.middle_y(), box.right, box.middle_y()});
    } else if (box.width() <= thickest && box.height() >= k_shortest) {
      content_.rules.push_back({box.middle_x(), box.top, box.middle_x(), box.bottom});
    }
  }

  void correct(const GfxFont& font, CharCode code) {
    if (text_.size() == 1 && text_[0] >= 0xF020 && text_[0] <= 0xF0FF) {
      std::string coded;
      append_utf8(coded, text_[0]);
      const std::string shown = private_codes_in_font(font.getNameWithoutSubsetTag(), coded);
      text_.clear();
      for (size_t at = 0; at < shown.size();) text_ += next_character(shown, at);
    } else if (!is_guess(font, code, text_) || codes_are_unicode(font)) {
      ++content_.guessed.known;
    } else if (const auto letters = font.isCIDFont() ? U"" : tex_letters(static_cast<const Gfx8BitFont&>(font), code);
               !letters.empty() && !is_tex_math_font(font)) {
      text_ = letters;
    } else {
      content_.guessed.add(code);
    }
  }

  /// A font says so by naming an identity in place of a map.
  bool codes_are_unicode(const GfxFont& font) {
    const auto [known, is_new] = identity_fonts_.try_emplace(*font.getID());
    if (is_new) {
      const Object entries = objects_.fetch(*font.getID());
      known->second = entries.isDict() && entries.dictLookup("ToUnicode").isName();
    }
    return known->second;
  }

  XRef& objects_;
  PageContent& content_;
  std::map<Ref, bool> identity_fonts_;
  std::u32string text_;
  std::vector<Unicode> corrected_;
};

void add_words(PageReader& reader, PageContent& content) {
  const std::unique_ptr<TextWordList> list = reader.makeWordList();
  std::map<const TextFontInfo*, FontLook> looks;
  content.words.reserve(list->getWords().size());
  for (const TextWord* word : list->getWords()) {
    const int length = word->getLength();
    if (length == 0) continue;
    PlacedWord& placed = content.words.emplace_back();
    for (int at = 0; at < length; ++at) append_utf8(placed.text, *word->getChar(at));
    word->getBBox(&placed.box.left, &placed.box.top, &placed.box.right, &placed.box.bottom);
    placed.quarter_turns = word->getRotation();
    placed.space_after = word->hasSpaceAfter();
    placed.size = word->getFontSize();
    placed.baseline =
        placed.quarter_turns == 1 || placed.quarter_turns == 2 ? -word->getBaseline() : word->getBaseline();
    const TextFontInfo* font = word->getFontInfo(length / 2);
    const auto [look, is_new] = looks.try_emplace(font);
    if (is_new) look->second = look_of(*font);
    placed.is_bold = look->second.is_bold;
    placed.is_monospace = look->second.is_monospace;
    if (content.rules.empty() || placed.quarter_turns != 0) continue;
    placed.edges.reserve(length + 1);
    for (int at = 0; at < length; ++at) placed.edges.push_back(word->getEdge(at));
    placed.edges.push_back(placed.box.right);
  }
}

std::string line_of_text(const GooString& stored) {
  std::string text;
  for (const Unicode c : TextStringToUCS4(stored.toStr())) append_utf8(text, c);
  return collapse_spaces(text);
}

/// Reads what readers added to a page: comments, struck passages and the state of tick boxes.
class AnnotationReader {
 public:
  AnnotationReader(Page& page, PageContent& content) : content_(content) {
    page.getDefaultCTM(to_page_.data(), 72, 72, 0, false, true);
    const std::unique_ptr<FormPageWidgets> widgets = page.getFormWidgets();
    for (int i = 0; i < widgets->getNumWidgets(); ++i) {
      const auto* button = dynamic_cast<const FormWidgetButton*>(widgets->getWidget(i));
      if (button != nullptr && button->getButtonType() != formButtonPush)
        tick_boxes_.insert(button->getWidgetAnnotation().get());
    }
  }

  void read(Annot& annotation) {
    if ((annotation.getFlags() & (Annot::flagHidden | Annot::flagNoView)) != 0) return;
    if (is_tick_box(annotation)) add_tick_box(annotation);
    const auto* markup = dynamic_cast<const AnnotMarkup*>(&annotation);
    if (markup == nullptr) return;
    if (annotation.getType() == Annot::typeStrikeOut) add_strokes(dynamic_cast<const AnnotTextMarkup&>(annotation));
    const std::string text = line_of_text(annotation.getContents());
    if (text.empty()) return;
    const std::string author = markup->getLabel() == nullptr ? "" : line_of_text(*markup->getLabel());
    content_.comments.push_back(str_cat("> Comment", author.empty() ? "" : str_cat(" (", author, ')'), ": ", text));
  }

  bool is_tick_box(const Annot& annotation) const { return tick_boxes_.contains(&annotation); }

 private:
  Box box_of(double x1, double y1, double x2, double y2) const {
    const auto corner = [&](double x, double y) {
      const double left = to_page_[0] * x + to_page_[2] * y + to_page_[4];
      const double top = to_page_[1] * x + to_page_[3] * y + to_page_[5];
      return Box{left, top, left, top};
    };
    return corner(x1, y1).joined(corner(x2, y2));
  }

  void add_strokes(const AnnotTextMarkup& markup) {
    const AnnotQuadrilaterals* parts = markup.getQuadrilaterals();
    for (int i = 0; parts != nullptr && i < parts->getQuadrilateralsLength(); ++i) {
      const Box box = box_of(parts->getX1(i), parts->getY1(i), parts->getX3(i), parts->getY3(i))
                          .joined(box_of(parts->getX2(i), parts->getY2(i), parts->getX4(i), parts->getY4(i)));
      content_.rules.push_back({box.left, box.middle_y(), box.right, box.middle_y()});
    }
  }

  void add_tick_box(const Annot& widget) {
    const PDFRectangle& area = widget.getRect();
    const GooString* state = widget.getAppearState();
    const Box box = box_of(area.x1, area.y1, area.x2, area.y2);
    content_.tick_boxes.push_back({.text = std::string(tick_box(state != nullptr && state->toStr() != "Off")),
                                   .box = box,
                                   .size = box.height(),
                                   .baseline = box.bottom});
  }

  PageContent& content_;
  std::array<double, 6> to_page_{};
  std::set<const Annot*> tick_boxes_;
};

/// A comment's text and a tick would otherwise be read twice, once as the page's own words.
bool is_drawn(Annot* annotation, void* reader) {
  if (annotation->getType() == Annot::typeWidget)
    return !static_cast<const AnnotationReader*>(reader)->is_tick_box(*annotation);
  if (annotation->getType() == Annot::typeFreeText) return annotation->getContents().toStr().empty();
  return annotation->getType() == Annot::typeStamp || annotation->getType() == Annot::typeWatermark;
}

}  // namespace

PageContent content_of(const poppler::page& page) {
  const poppler::page_private& inner = *poppler::page_private::get(&page);
  PageContent content;
  PageReader reader(*inner.doc->doc->getXRef(), content);
  AnnotationReader annotations(*inner.page, content);
  const Object stream = inner.page->getContents();
  const Object entries = inner.doc->doc->getXRef()->fetch(inner.page->getRef());
  content.is_damaged =
      !stream.isStream() && !stream.isArray() && entries.isDict() && entries.getDict()->hasKey("Contents");
  inner.doc->doc->displayPageSlice(&reader, inner.index + 1, 72, 72, 0, false, false, false, -1, -1, -1, -1, nullptr,
                                   nullptr, is_drawn, &annotations);
  for (const std::shared_ptr<Annot>& annotation : inner.page->getAnnots()->getAnnots()) annotations.read(*annotation);
  add_words(reader, content);
  return content;
}

}  // namespace silica::extract
