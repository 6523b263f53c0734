#include "extract/office/odf.hpp"

#include <set>
#include <utility>

#include "extract/list_label.hpp"
#include "extract/office/formula.hpp"
#include "extract/office/sheet.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// Whether an element is stored but not displayed, such as deletions, scripts, embedded files, index templates and
/// ruby.
bool is_unseen(std::string_view name) {
  return name.ends_with("-source") || name.ends_with("-decls") ||
         has_word(
             "tracked-changes script scripts binary-data forms ruby-text note-citation creator creator-initials "
             "date date-string event-listeners content-validations named-expressions number object",
             name);
}

class OdfReader {
 public:
  /// `zip` is null for a flat file.
  OdfReader(ZipArchive* zip, const workspace::Limits& limits) : zip_(zip), limits_(limits), writer_(limits) {}

  Document read(XmlNode content, XmlNode styles, XmlNode meta) {
    for (const XmlNode style : children(child(content, "automatic-styles"), "style")) {
      parent_styles_[attribute(style, "name")] = attribute(style, "parent-style-name");
    }
    for (const XmlNode holder : {child(styles, "styles"), child(content, "automatic-styles")}) learn_styles(holder);
    const XmlNode body = child(content, "body");
    if (child(body, "text")) write_margins(child(styles, "master-styles"));
    for (const XmlNode table : children(child(body, "spreadsheet"), "table")) sheet(table);
    size_t number = 0;
    for (const char* kind : {"presentation", "drawing"}) {
      for (const XmlNode page : children(child(body, kind), "page")) slide(page, ++number);
    }
    walk_children(child(body, "text"));

    writer_.set_property("title", text_of(child(meta, "meta/title")));
    writer_.set_property("authors", text_of(child(meta, "meta/initial-creator")));
    writer_.set_property("date", text_of(child(meta, "meta/creation-date")));
    return writer_.finish();
  }

 private:
  void learn_styles(XmlNode holder) {
    for (const XmlNode style : children(holder, "list-style")) list_styles_[attribute(style, "name")] = style;
    for (const XmlNode style : children(holder, "style")) {
      // The position is "super", "sub", or the percentage by which the text is raised.
      const std::string_view position = attribute(child(style, "text-properties"), "text-position");
      const bool is_raised = position.empty()
                                 ? raised_styles_.contains(attribute(style, "parent-style-name"))
                                 : position.starts_with("super") || (is_digit(position[0]) && position[0] != '0');
      if (is_raised) raised_styles_.insert(attribute(style, "name"));
    }
  }

  /// Returns the text of a formula object, or "" for other objects. The formula is inline or in a folder of the
  /// archive.
  std::string formula_of(XmlNode object) {
    if (!object) return {};
    if (zip_ == nullptr || child(object, "math")) return mathml_text(child(object, "math"));
    std::string_view folder = attribute(object, "href");
    if (folder.ends_with('/')) folder.remove_suffix(1);
    const std::string name = zip_->resolve("content.xml", str_cat(folder, "/content.xml"));
    if (folder.empty() || !zip_->has(name)) return {};
    std::string bytes = zip_->read(name);
    try {
      return mathml_text(child(parse_xml(std::move(bytes), name), "math"));
    } catch (const Unreadable&) {
      return {};  // A damaged object should not fail the whole document.
    }
  }

  void superscript(XmlNode node) {
    const bool outer = writer_.set_superscript(true);
    walk_children(node);
    writer_.set_superscript(outer);
  }

  void write_margins(XmlNode masters) {
    std::set<std::string> seen;
    for (const XmlNode master : masters) {
      for (const XmlNode margin : master) {
        const std::string text = captured(margin);
        if (seen.insert(text).second) writer_.paragraph(text);
      }
    }
  }

  void walk_children(XmlNode node) {
    for (const XmlNode inner : node) walk(inner);
  }

  std::string captured(XmlNode node) {
    const bool outer = std::exchange(in_paragraph_, false);
    std::string text = writer_.capture([&] { walk_children(node); });
    in_paragraph_ = outer;
    return text;
  }

  void walk(XmlNode node) {
    const std::string_view name = local_name(node);
    if (is_text(node)) return in_paragraph_ ? writer_.add_flowing(node.value()) : void();
    if (name == "s" || name == "tab") return writer_.add(" ");
    if (name == "line-break") return writer_.add("\n");
    if (name == "page-number" || name == "page-count" || (is_unseen(name) && !(in_paragraph_ && name == "date")))
      return;
    if (name == "note") return writer_.footnote(captured(node));
    if (name == "annotation") return writer_.aside(captured(node));
    if (name == "span" && raised_styles_.contains(attribute(node, "style-name"))) return superscript(node);
    if (const std::string formula = name == "frame" ? formula_of(child(node, "object")) : ""; !formula.empty())
      return in_paragraph_ ? writer_.add_flowing(formula) : writer_.paragraph(formula);
    if (in_paragraph_ && std::string_view(node.name()).starts_with("draw:")) return writer_.aside(captured(node));
    if (name == "p" || name == "h") return paragraph(node);
    if (name == "list") return list(node);
    if (name == "table") return table(node);
    walk_children(node);
  }

  void paragraph(XmlNode node) {
    std::string_view style = attribute(node, "style-name");
    if (const auto parent = parent_styles_.find(style); parent != parent_styles_.end()) style = parent->second;
    const bool is_heading = local_name(node) == "h";
    writer_.set_heading(is_heading ? static_cast<uint32_t>(std::max<size_t>(number_attribute(node, "outline-level"), 1))
                                   : heading_level_of_style(replace_all(style, "_20_", " ")));
    const bool outer = std::exchange(in_paragraph_, true);
    walk_children(node);
    in_paragraph_ = outer;
    writer_.end_paragraph();
  }

  static std::string marker_of(XmlNode level, size_t number) {
    const std::string_view format = attribute(level, "num-format");
    if (format.empty()) return "-";
    const std::string_view suffix = trim(attribute(level, "num-suffix"));
    return str_cat(trim(attribute(level, "num-prefix")), list_label(number, format[0]), suffix.empty() ? "." : suffix);
  }

  void list(XmlNode node) {
    const std::string_view outer_style = list_style_;
    if (const std::string_view own = attribute(node, "style-name"); !own.empty()) list_style_ = own;
    ++list_depth_;
    const XmlNode level = list_styles_[list_style_].find_child(
        [&](XmlNode each) { return number_attribute(each, "level") == list_depth_; });
    size_t& number = next_numbers_[{list_style_, list_depth_}];
    const bool goes_on = attribute(node, "continue-numbering") == "true" || !attribute(node, "continue-list").empty();
    if (!goes_on || number == 0) number = number_attribute(level, "start-value", 1);
    for (const XmlNode item : node) {
      if (local_name(item) == "list-item") {
        number = number_attribute(item, "start-value", number);
        // An item that only wraps a deeper list shows no label.
        if (child(item, "p") || child(item, "h")) writer_.set_item(list_depth_ - 1, marker_of(level, number++));
      }
      walk_children(item);
      writer_.end_paragraph();
    }
    --list_depth_;
    list_style_ = outer_style;
  }

  static std::vector<XmlNode> cells_of(XmlNode row) {
    std::vector<XmlNode> cells;
    std::ranges::copy_if(row, std::back_inserter(cells),
                         [](XmlNode cell) { return local_name(cell).ends_with("table-cell"); });
    return cells;
  }

  void table(XmlNode node) {
    for (const XmlNode row : descendants(node, "table-row")) {
      const std::vector<XmlNode> cells = cells_of(row);
      if (cells.size() == 1) {
        walk_children(cells.front());
        continue;
      }
      std::vector<std::string> texts;
      texts.reserve(cells.size());
      for (const XmlNode cell : cells) texts.push_back(captured(cell));
      writer_.row(std::move(texts));
    }
    writer_.end_group();
  }

  void sheet(XmlNode node) {
    // Cap the repeats, since a cell or a row may claim a million.
    constexpr size_t k_max_repeats = 1000;
    writer_.begin_section(SectionKind::sheet, 1, attribute(node, "name"));
    Sheet sheet;
    uint32_t row_number = 0;
    for (const XmlNode row : descendants(node, "table-row")) {
      std::vector<std::pair<uint32_t, std::string>> filled;
      size_t column = 0;
      for (const XmlNode cell : cells_of(row)) {
        std::string text = captured(cell);
        if (attribute(cell, "value-type") == "date") text = readable_timestamp(attribute(cell, "date-value"));
        const size_t repeats = number_attribute(cell, "number-columns-repeated", 1);
        for (size_t i = 0; !text.empty() && i < std::min(repeats, k_max_repeats); ++i)
          filled.emplace_back(column + i, text);
        column += repeats;
      }
      const size_t repeats =
          filled.empty() ? 0 : std::min(number_attribute(row, "number-rows-repeated", 1), k_max_repeats);
      for (size_t i = 0; i < repeats; ++i, ++row_number) {
        for (const auto& [place, text] : filled) {
          sheet_bytes_ += text.size() + 3;
          if (sheet_bytes_ > limits_.extracted_mib * k_mebibyte) throw too_much_text(limits_);
          sheet.set(row_number, place, text);
        }
      }
    }
    // Flush the comments that were deferred while reading the cells, or they would follow the first row.
    writer_.end_paragraph();
    sheet.write_rows(writer_);
    walk_children(child(node, "shapes"));
  }

  void slide(XmlNode page, size_t number) {
    const XmlNode title = page.find_child([](XmlNode frame) { return attribute(frame, "class") == "title"; });
    begin_slide(writer_, number, captured(title));
    for (const XmlNode shape : page) {
      if (shape == title || has_word("page-number date-time footer header", attribute(shape, "class"))) continue;
      if (local_name(shape) != "notes") {
        walk(shape);
      } else if (const std::string spoken = captured(shape); !spoken.empty()) {
        writer_.aside("Notes: " + spoken);
      }
    }
    writer_.end_paragraph();
  }

  ZipArchive* zip_;
  workspace::Limits limits_;
  DocumentWriter writer_;
  std::map<std::string_view, std::string_view> parent_styles_;
  std::set<std::string_view> raised_styles_;
  std::map<std::string_view, XmlNode> list_styles_;
  std::map<std::pair<std::string_view, size_t>, size_t> next_numbers_;  ///< By list style and depth.
  std::string_view list_style_;
  bool in_paragraph_ = false;
  size_t list_depth_ = 0;
  size_t sheet_bytes_ = 0;
};

}  // namespace

Document extract_odf(ZipArchive& zip, const workspace::Limits& limits) {
  if (descendant(zip.read_optional_xml("META-INF/manifest.xml"), "encryption-data")) throw needs_password();
  return OdfReader(&zip, limits)
      .read(zip.read_xml("content.xml").document_element(), zip.read_optional_xml("styles.xml").document_element(),
            zip.read_optional_xml("meta.xml").document_element());
}

Document extract_flat_odf(XmlNode root, const workspace::Limits& limits) {
  return OdfReader(nullptr, limits).read(root, root, root);
}

}  // namespace silica::extract
