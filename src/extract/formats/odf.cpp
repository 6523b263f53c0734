#include "extract/formats/odf.hpp"

#include <set>
#include <utility>

#include "base/strings.hpp"
#include "extract/formats/sheet.hpp"
#include "extract/unreadable.hpp"

namespace silica {
namespace {

/// What a document stores but does not show: deletions, scripts, embedded files, templates of indexes and readings.
bool is_unseen(std::string_view name) {
  return name.ends_with("-source") || name.ends_with("-decls") ||
         has_word(
             "tracked-changes script scripts binary-data forms ruby-text note-citation creator creator-initials "
             "date date-string event-listeners content-validations named-expressions number object",
             name);
}

class OdfReader {
 public:
  explicit OdfReader(const Limits& limits) : limits_(limits), writer_(limits) {}

  Document read(XmlNode content, XmlNode styles, XmlNode meta) {
    for (const XmlNode style : children(child(content, "automatic-styles"), "style")) {
      parent_styles_[attribute(style, "name")] = attribute(style, "parent-style-name");
    }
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

  void list(XmlNode node) {
    ++list_depth_;
    for (const XmlNode item : node) {
      if (local_name(item) == "list-item") writer_.set_item(list_depth_ - 1);
      walk_children(item);
      writer_.end_paragraph();
    }
    --list_depth_;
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
    // A cell or a row may claim a million repeats.
    constexpr size_t k_most_repeats = 1000;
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
        for (size_t i = 0; !text.empty() && i < std::min(repeats, k_most_repeats); ++i)
          filled.emplace_back(column + i, text);
        column += repeats;
      }
      const size_t repeats =
          filled.empty() ? 0 : std::min(number_attribute(row, "number-rows-repeated", 1), k_most_repeats);
      for (size_t i = 0; i < repeats; ++i, ++row_number) {
        for (const auto& [place, text] : filled) {
          if ((sheet_bytes_ += text.size() + 3) > limits_.extracted_mib * k_mebibyte) throw too_much_text(limits_);
          sheet.set(row_number, place, text);
        }
      }
    }
    // Comments have been put aside while the cells were read, and would otherwise follow the first row.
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

  Limits limits_;
  DocumentWriter writer_;
  std::map<std::string_view, std::string_view> parent_styles_;
  bool in_paragraph_ = false;
  size_t list_depth_ = 0;
  size_t sheet_bytes_ = 0;
};

}  // namespace

Document extract_odf(ZipArchive& zip, const Limits& limits) {
  if (descendant(zip.read_optional_xml("META-INF/manifest.xml"), "encryption-data")) throw needs_password();
  return OdfReader(limits).read(zip.read_xml("content.xml").document_element(),
                                zip.read_optional_xml("styles.xml").document_element(),
                                zip.read_optional_xml("meta.xml").document_element());
}

Document extract_flat_odf(XmlNode root, const Limits& limits) {
  return OdfReader(limits).read(root, root, root);
}

}  // namespace silica
