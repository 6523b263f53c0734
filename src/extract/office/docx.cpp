#include <array>
#include <set>

#include "extract/list_label.hpp"
#include "extract/office/formula.hpp"
#include "extract/office/ooxml.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

using NodesById = std::map<std::string_view, XmlNode>;

NodesById by_id(XmlNode parent, std::string_view name, std::string_view key) {
  NodesById nodes;
  for (const XmlNode node : children(parent, name)) nodes.emplace(attribute(node, key), node);
  return nodes;
}

XmlNode look_up(const NodesById& nodes, std::string_view id) {
  const auto found = nodes.find(id);
  return found == nodes.end() ? XmlNode() : found->second;
}

std::string_view value_at(XmlNode node, std::string_view path) {
  return attribute(child(node, path), "val");
}

class DocxReader {
 public:
  DocxReader(const PackagePart& document, DocumentWriter& writer)
      : document_(document),
        writer_(writer),
        styles_part_(document.related("styles")),
        numbering_part_(document.related("numbering")),
        note_parts_{document.related("footnotes"), document.related("endnotes"), document.related("comments")},
        styles_(by_id(styles_part_.root(), "style", "styleId")),
        lists_(by_id(numbering_part_.root(), "num", "numId")),
        list_kinds_(by_id(numbering_part_.root(), "abstractNum", "abstractNumId")),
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
  void walk_children(XmlNode node) {
    for (const XmlNode inner : node) walk(inner);
  }

  std::string captured(XmlNode node) {
    return writer_.capture([&] { walk_children(node); });
  }

  void walk(XmlNode node) {
    const std::string_view name = local_name(node);
    if (name == "t") return open_codes_ > 0 ? void() : writer_.add_flowing(text_of(node));
    if (name == "p") return paragraph(node);
    if (name == "r") return run(node);
    if (name == "oMath" || name == "oMathPara") return writer_.add_flowing(omml_text(node));
    if (name == "tbl") return table(node);
    if (name == "tab" || name == "ptab") return writer_.add(" ");
    if (name == "br" || name == "cr") return writer_.add("\n");
    if (name == "noBreakHyphen") return writer_.add("-");
    if (name == "fldChar") return field_mark(attribute(node, "fldCharType"));
    if (name == "footnoteReference") return writer_.footnote(take_note(0, node));
    if (name == "endnoteReference") return writer_.footnote(take_note(1, node));
    if (name == "commentReference") return writer_.aside(take_note(2, node));
    if (name == "txbxContent") return writer_.aside(captured(node));
    if (name == "AlternateContent") return walk_children(chosen_alternative(node));
    if (name == "chart" || name == "relIds")
      return writer_.aside(writer_.capture([&] { write_drawing(node, document_, writer_); }));
    // Skip deleted and moved text, ruby readings, and properties, which contain tab stops and earlier revisions.
    if (name == "del" || name == "moveFrom" || name == "rt" || name.ends_with("Pr")) return;
    walk_children(node);
  }

  void run(XmlNode node) {
    std::string_view position = value_at(node, "rPr/vertAlign");
    if (position.empty()) position = value_at(look_up(styles_, value_at(node, "rPr/rStyle")), "rPr/vertAlign");
    const bool outer = writer_.set_superscript(position == "superscript");
    walk_children(node);
    writer_.set_superscript(outer);
  }

  /// A field's code may hold other fields, whose results are then part of that code.
  void field_mark(std::string_view type) {
    if (type == "begin") {
      fields_in_code_.push_back(true);
      ++open_codes_;
    } else if (!fields_in_code_.empty() && (type == "separate" || type == "end")) {
      open_codes_ -= fields_in_code_.back() ? 1 : 0;
      fields_in_code_.back() = false;
      if (type == "end") fields_in_code_.pop_back();
    }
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

  /// Returns the paragraph, followed by its style and that style's ancestors.
  std::vector<XmlNode> style_chain(XmlNode paragraph) const {
    constexpr size_t k_max_chain = 16;
    std::vector<XmlNode> chain{paragraph};
    XmlNode style = look_up(styles_, value_at(paragraph, "pPr/pStyle"));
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

  static std::string marker_of(XmlNode level, size_t depth, size_t number) {
    const std::string_view format = value_at(level, "numFmt");
    if (format == "decimal") return str_cat(number, '.');
    if (!has_word("lowerLetter upperLetter lowerRoman upperRoman", format)) return "-";
    const char first = format.ends_with("Roman") ? 'I' : 'A';
    const std::string label = list_label(number, format.starts_with("lower") ? to_lower(first) : first);
    const std::string marker = replace_all(value_at(level, "lvlText"), str_cat('%', depth + 1), label);
    return marker.empty() || contains(marker, '%') ? label + '.' : std::string(marker);
  }

  void mark_item(const std::vector<XmlNode>& chain) {
    const auto holder =
        std::ranges::find_if(chain, [](XmlNode each) { return !child(each, "pPr/numPr/numId").empty(); });
    if (holder == chain.end()) return;
    const std::string_view id = value_at(*holder, "pPr/numPr/numId");
    if (id == "0") return;
    const size_t depth = std::min<size_t>(number_attribute(child(*holder, "pPr/numPr/ilvl"), "val"), 8);
    const XmlNode kind = look_up(list_kinds_, value_at(look_up(lists_, id), "abstractNumId"));
    const XmlNode level = look_up(by_id(kind, "lvl", "ilvl"), str_cat(depth));
    std::vector<size_t>& counters = counters_[id];
    counters.resize(depth + 1);
    const size_t number = number_attribute(child(level, "start"), "val", 1) + counters[depth]++;
    writer_.set_item(depth, marker_of(level, depth, number));
  }

  void paragraph(XmlNode node) {
    const std::vector<XmlNode> chain = style_chain(node);
    writer_.set_heading(heading_level(chain));
    mark_item(chain);
    walk_children(node);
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
      // A row with one cell, or with a heading, is only a layout frame around ordinary paragraphs.
      if (cells.size() == 1 || holds_heading(row)) {
        for (const XmlNode cell : cells) walk_children(cell);
        continue;
      }
      std::vector<std::string> texts;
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
  NodesById lists_;
  NodesById list_kinds_;
  std::array<NodesById, 3> notes_;
  std::map<std::string_view, std::vector<size_t>> counters_;
  std::vector<bool> fields_in_code_;
  size_t open_codes_ = 0;  ///< The number of true entries in `fields_in_code_`.
  bool in_note_ = false;
};

}  // namespace

void write_docx(const PackagePart& document, DocumentWriter& writer) {
  DocxReader(document, writer).read();
}

}  // namespace silica::extract
