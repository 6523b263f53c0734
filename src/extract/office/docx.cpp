#include <array>
#include <set>

#include "extract/embedded.hpp"
#include "extract/list_label.hpp"
#include "extract/office/docx_numbering.hpp"
#include "extract/office/formula.hpp"
#include "extract/office/ooxml.hpp"
#include "extract/symbol_font.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// Returns what a tick box or a drop-down list shows. These fields keep their value in their data, and have no result.
std::string form_value(XmlNode data) {
  if (const XmlNode box = child(data, "checkBox"))
    return std::string(tick_box(is_on(child(box, child(box, "checked") ? "checked" : "default"))));
  const XmlNode list = child(data, "ddList");
  const std::vector<XmlNode> entries = children(list, "listEntry");
  const size_t chosen = number_attribute(child(list, child(list, "result") ? "result" : "default"), "val");
  return std::string(chosen < entries.size() ? attribute(entries[chosen], "val") : "");
}

/// Reads a damaged part as an empty one, and says so.
PackagePart optional_part(const PackagePart& document, std::string_view type, DocumentWriter& writer) {
  PackagePart part = document.with_id("");
  read_part(str_cat("its ", type), writer, [&] { part = document.related(type); });
  return part;
}

class DocxReader {
 public:
  DocxReader(const PackagePart& document, DocumentWriter& writer)
      : document_(document),
        writer_(writer),
        styles_part_(document.related("styles")),
        numbering_part_(document.related("numbering")),
        note_parts_{optional_part(document, "footnotes", writer), optional_part(document, "endnotes", writer),
                    optional_part(document, "comments", writer)},
        styles_(by_id(styles_part_.root(), "style", "styleId")),
        numbering_(numbering_part_.root(), styles_),
        notes_{by_id(note_parts_[0].root(), "footnote", "id"), by_id(note_parts_[1].root(), "endnote", "id"),
               by_id(note_parts_[2].root(), "comment", "id")} {}

  void read() {
    std::set<std::string> margins;
    for (const char* type : {"header", "footer"}) {
      for (const PackagePart& part : document_.all_related(type)) {
        const std::string text = captured(part.root());
        const bool is_page_number = text.find_first_not_of("0123456789 -/") == std::string::npos;
        if (!is_page_number && margins.insert(text).second) writer_.paragraph(text);
      }
    }
    walk_children(child(document_.root(), "body"));
  }

 private:
  struct Run {
    std::string_view font;
    RunStyle style;
  };

  struct Field {
    std::string code;
    bool is_in_code = true;
  };

  void walk_children(XmlNode node) {
    for (const XmlNode inner : node) walk(inner);
  }

  std::string captured(XmlNode node) {
    return writer_.capture([&] { walk_children(node); });
  }

  void walk(XmlNode node) {
    const std::string_view name = local_name(node);
    if (name == "t") return add(shown_in_font(run_.font, text_of(node)));
    if (name == "sym") return symbol(node);
    if (name == "p") return paragraph(node), end_field_codes();
    if (name == "r") return run(node);
    if (name == "oMath" || name == "oMathPara") return writer_.add_flowing(omml_text(node));
    if (name == "tbl") return table(node);
    if (name == "tab" || name == "ptab") return writer_.add(" ");
    if (name == "br" || name == "cr") return writer_.add("\n");
    if (name == "noBreakHyphen") return writer_.add("-");
    if (name == "fldChar") return field_mark(node);
    if (name == "instrText" && !fields_.empty()) return void(fields_.back().code += text_of(node));
    if (name == "fldSimple" && !descendant(node, "t")) return add(symbol_field_text(attribute(node, "instr")));
    if (name == "altChunk") return document_.write_related_file(node, writer_);
    if (name == "OLEObject") return writer_.leave_out(embedded_object_name(node));
    if (name == "footnoteReference") return numbered_note(0, node);
    if (name == "endnoteReference") return numbered_note(1, node);
    if (name == "commentReference") return writer_.aside(take_note(2, node));
    if (name == "txbxContent") return writer_.aside(captured(node));
    if (name == "AlternateContent") return walk_children(chosen_alternative(node));
    if (name == "chart" || name == "relIds")
      return writer_.aside(writer_.capture([&] { write_drawing(node, document_, writer_); }));
    // Skip deleted and moved text, ruby readings, and properties, which contain tab stops and earlier revisions.
    if (name == "del" || name == "moveFrom" || name == "rt" || name.ends_with("Pr")) return;
    walk_children(node);
  }

  void add(std::string_view text) {
    if (open_codes_ == 0) writer_.add_flowing(text, run_.style);
  }

  void symbol(XmlNode node) {
    std::string code;
    append_utf8(code, parse_number<uint16_t>(attribute(node, "char"), 16).value_or(k_replacement_character));
    add(shown_in_font(attribute(node, "font"), code));
  }

  void run(XmlNode node) {
    std::vector<XmlNode> chain = style_chain(node, "rPr/rStyle");
    chain.insert(chain.end(), paragraph_styles_.begin(), paragraph_styles_.end());
    const auto property = [&](std::string_view name) {
      for (const XmlNode holder : chain) {
        if (const XmlNode found = child(child(holder, "rPr"), name)) return found;
      }
      return XmlNode();
    };
    // A field's marks count even where its text is hidden.
    if (is_on(property("vanish")) && !child(node, "fldChar")) return;
    const Run outer = std::exchange(run_, {attribute(property("rFonts"), "ascii"),
                                           {.is_raised = attribute(property("vertAlign"), "val") == "superscript",
                                            .is_lowered = attribute(property("vertAlign"), "val") == "subscript",
                                            .is_struck = is_on(property("strike")) || is_on(property("dstrike"))}});
    walk_children(node);
    run_ = outer;
  }

  /// A field's code may hold other fields, whose results are then part of that code.
  void field_mark(XmlNode node) {
    const std::string_view type = attribute(node, "fldCharType");
    if (type == "begin") {
      add(form_value(child(node, "ffData")));
      fields_.emplace_back();
      ++open_codes_;
    } else if (!fields_.empty() && (type == "separate" || type == "end")) {
      const bool was_in_code = std::exchange(fields_.back().is_in_code, false);
      open_codes_ -= was_in_code ? 1 : 0;
      if (type != "end") return;
      if (was_in_code) add(symbol_field_text(fields_.back().code));
      fields_.pop_back();
    }
  }

  /// A field whose end is missing would otherwise hide the rest of the document.
  void end_field_codes() {
    if (std::exchange(open_codes_, 0) == 0) return;
    for (Field& field : fields_) field.is_in_code = false;
  }

  /// Footnotes and endnotes are counted apart. A note with a mark of its own has that mark in the text, and no number.
  void numbered_note(size_t kind, XmlNode reference) {
    const XmlNode rules = child(child(document_.root(), "body/sectPr"), kind == 0 ? "footnotePr" : "endnotePr");
    const std::string_view usual = kind == 0 ? "decimal" : "lowerRoman";
    const std::string label =
        has_word("1 true on", attribute(reference, "customMarkFollows"))
            ? text_of(child(reference.parent(), "t"))
            : list_label(number_attribute(child(rules, "numStart"), "val", 1) + note_counts_[kind]++,
                         first_label_of(child(rules, "numFmt") ? value_at(rules, "numFmt") : usual));
    writer_.footnote(take_note(kind, reference), label.empty() ? "*" : label);
  }

  /// Each note is read once, so notes that refer to each other cannot loop.
  std::string take_note(size_t kind, XmlNode reference) {
    const auto note = notes_[kind].extract(attribute(reference, "id"));
    if (note.empty() || in_note_) return {};
    in_note_ = true;
    std::string text = captured(note.mapped());
    in_note_ = false;
    return text;
  }

  /// Returns a paragraph or a run, followed by its style and that style's ancestors.
  std::vector<XmlNode> style_chain(XmlNode node, std::string_view style_path = "pPr/pStyle") const {
    constexpr size_t k_max_chain = 16;
    std::vector<XmlNode> chain{node};
    XmlNode style = look_up(styles_, value_at(node, style_path));
    for (; style && chain.size() < k_max_chain; style = look_up(styles_, value_at(style, "basedOn")))
      chain.push_back(style);
    return chain;
  }

  /// Style ids are localised, but the names of the built-in styles are not.
  static uint32_t heading_level(const std::vector<XmlNode>& chain) {
    constexpr uint32_t k_body_level = 9;
    for (const XmlNode holder : chain) {
      if (const auto level = parse_number<uint32_t>(value_at(holder, "pPr/outlineLvl")))
        return *level < k_body_level ? *level + 1 : 0;
      const bool lacks_style = chain.size() == 1;
      const std::string name = ascii_lower(value_at(holder, lacks_style ? "pPr/pStyle" : "name"));
      if (name == "subtitle") return 0;
      if (const uint32_t level = heading_level_of_style(name)) return level;
    }
    return 0;
  }

  void mark_item(const std::vector<XmlNode>& chain) {
    const auto holder =
        std::ranges::find_if(chain, [](XmlNode each) { return !child(each, "pPr/numPr/numId").empty(); });
    if (holder == chain.end()) return;
    const std::string_view id = value_at(*holder, "pPr/numPr/numId");
    if (id == "0") return;
    const auto leveled =
        std::find_if(chain.begin(), holder + 1, [](XmlNode each) { return !child(each, "pPr/numPr/ilvl").empty(); });
    const size_t depth = leveled <= holder ? std::min(number_attribute(child(*leveled, "pPr/numPr/ilvl"), "val"),
                                                      DocxNumbering::k_levels - 1)
                                           : numbering_.depth_of_style(id, value_at(chain.front(), "pPr/pStyle"));
    if (const std::string label = numbering_.next_label(id, depth); !label.empty()) writer_.set_item(depth, label);
  }

  void paragraph(XmlNode node) {
    const std::vector<XmlNode> chain = style_chain(node);
    // A deleted paragraph has no number.
    if (!child(node, "pPr/rPr/del") && !child(node, "pPr/rPr/moveFrom")) mark_item(chain);
    writer_.set_heading(heading_level(chain));
    std::vector<XmlNode> outer = std::exchange(paragraph_styles_, {chain.begin() + 1, chain.end()});
    walk_children(node);
    paragraph_styles_ = std::move(outer);
    writer_.end_paragraph();
  }

  bool holds_heading(XmlNode row) const {
    return std::ranges::any_of(descendants(row, "p"), [&](XmlNode paragraph) {
      return descendant(paragraph, "t") && heading_level(style_chain(paragraph)) > 0;
    });
  }

  void table(XmlNode node) {
    for (const XmlNode row : descendants(node, "tr")) {
      if (child(row, "trPr/del")) continue;
      const std::vector<XmlNode> cells = descendants(row, "tc");
      const size_t skipped = std::min<size_t>(number_attribute(child(row, "trPr/gridBefore"), "val"), 64);
      // A row with one cell, or with a heading, is only a layout frame around ordinary paragraphs.
      if ((cells.size() == 1 && skipped == 0) || holds_heading(row)) {
        for (const XmlNode cell : cells) walk_children(cell);
        continue;
      }
      std::vector<std::string> texts(skipped);
      for (const XmlNode cell : cells) {
        texts.push_back(captured(cell));
        texts.resize(texts.size() - 1 +
                     std::clamp<size_t>(number_attribute(child(cell, "tcPr/gridSpan"), "val"), 1, 64));
      }
      writer_.row(std::move(texts));
    }
    writer_.end_group();
  }

  const PackagePart& document_;
  DocumentWriter& writer_;
  PackagePart styles_part_;
  PackagePart numbering_part_;
  std::array<PackagePart, 3> note_parts_;
  NodesById styles_;
  DocxNumbering numbering_;
  std::array<NodesById, 3> notes_;
  std::array<size_t, 2> note_counts_{};
  std::vector<XmlNode> paragraph_styles_;
  Run run_;
  std::vector<Field> fields_;
  size_t open_codes_ = 0;  ///< How many of `fields_` are in their code.
  bool in_note_ = false;
};

}  // namespace

void write_docx(const PackagePart& document, DocumentWriter& writer) {
  DocxReader(document, writer).read();
}

}  // namespace silica::extract
