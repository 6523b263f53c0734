#include "extract/office/odf.hpp"

#include <set>
#include <utility>

#include "extract/embedded.hpp"
#include "extract/office/formula.hpp"
#include "extract/office/odf_styles.hpp"
#include "extract/office/shape_order.hpp"
#include "extract/office/sheet.hpp"
#include "extract/symbol_font.hpp"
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

std::optional<double> length_in_points(std::string_view length) {
  constexpr std::pair<std::string_view, double> k_units[] = {{"cm", 72 / 2.54}, {"mm", 7.2 / 2.54}, {"in", 72},
                                                             {"pt", 1},         {"pc", 12},         {"px", 0.75}};
  for (const auto& [unit, points] : k_units) {
    if (!length.ends_with(unit)) continue;
    if (const auto number = parse_decimal(length.substr(0, length.size() - unit.size()))) return *number * points;
  }
  return std::nullopt;
}

/// A group has no place of its own, but covers its shapes.
std::optional<Box> place_on_page(XmlNode shape) {
  const auto length = [&](const char* name) { return length_in_points(attribute(shape, name)); };
  if (const auto left = length("x"), top = length("y"); left && top)
    return Box{*left, *top, *left + length("width").value_or(0), *top + length("height").value_or(0)};
  std::optional<Box> all;
  for (const XmlNode inner : local_name(shape) == "g" ? shape : XmlNode()) {
    if (const auto box = place_on_page(inner)) all = box->joined(all.value_or(*box));
  }
  return all;
}

/// Returns what a tick box or a drop-down list that came from Word shows.
std::string fieldmark_value(XmlNode mark) {
  std::vector<std::string_view> entries;
  size_t chosen = 0;
  bool is_ticked = false;
  for (const XmlNode parameter : mark) {
    const std::string_view name = attribute(parameter, "name");
    if (name == "Checkbox_Checked") is_ticked = attribute(parameter, "value") == "true";
    if (name == "Dropdown_ListEntry") entries.push_back(attribute(parameter, "value"));
    if (name == "Dropdown_Selected") chosen = number_attribute(parameter, "value");
  }
  if (attribute(mark, "type").ends_with("FORMCHECKBOX")) return std::string(tick_box(is_ticked));
  return std::string(chosen < entries.size() ? entries[chosen] : "");
}

/// Returns what a form's control shows.
std::string control_text(XmlNode control) {
  const std::string_view name = local_name(control);
  if (name == "checkbox" || name == "radio") {
    const bool is_ticked =
        attribute(control, "current-state") == "checked" || attribute(control, "current-selected") == "true";
    return str_cat(tick_box(is_ticked), ' ', attribute(control, "label"));
  }
  if (name == "listbox")
    control = control.find_child([](XmlNode option) { return attribute(option, "current-selected") == "true"; });
  return name == "password" ? "" : str_cat(attribute(control, "label"), attribute(control, "current-value"));
}

class OdfReader {
 public:
  /// `zip` is null for a flat file.
  OdfReader(ZipArchive* zip, const workspace::Limits& limits) : zip_(zip), limits_(limits), writer_(limits) {}

  Document read(XmlNode content, XmlNode styles, XmlNode meta) {
    styles_.learn(styles);
    styles_.learn(content);
    const XmlNode body = child(content, "body");
    for (const XmlNode form : descendants(body, "form")) {
      for (const XmlNode control : form) controls_[attribute(control, "id")] = control;
    }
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
  /// Writes an embedded formula, or a chart's titles and values. It is inline or in a folder of the archive.
  void embedded_object(XmlNode object) {
    std::string_view folder = attribute(object, "href");
    if (folder.ends_with('/')) folder.remove_suffix(1);
    pugi::xml_document content;
    if (zip_ != nullptr && !folder.empty())
      content = zip_->read_optional_xml(zip_->resolve("content.xml", str_cat(folder, "/content.xml")));
    const XmlNode holder = content.document_element() ? content.root() : object;
    if (const XmlNode math = child(holder, "math"))
      return in_paragraph_ ? writer_.add_flowing(mathml_text(math)) : writer_.paragraph(mathml_text(math));
    const XmlNode chart = descendant(holder, "chart");
    if (!chart) return writer_.leave_out("an embedded object");
    const auto write = [&] {
      const bool outer = std::exchange(in_paragraph_, false);
      walk_children(chart);
      in_paragraph_ = outer;
    };
    in_paragraph_ ? writer_.aside(writer_.capture(write)) : write();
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
    const OdfRun outer = std::exchange(run_, styles_.applied(attribute(node, "style-name"), run_));
    for (const XmlNode inner : node) walk(inner);
    run_ = outer;
  }

  std::string captured(XmlNode node) {
    const bool outer = std::exchange(in_paragraph_, false);
    const OdfRun outer_run = std::exchange(run_, {});
    std::string text = writer_.capture([&] { walk_children(node); });
    run_ = outer_run;
    in_paragraph_ = outer;
    return text;
  }

  void walk(XmlNode node) {
    const std::string_view name = local_name(node);
    if (is_text(node))
      return in_paragraph_ ? writer_.add_flowing(shown_in_font(run_.font, node.value()), run_.style) : void();
    if (name == "s" || name == "tab") return writer_.add(" ");
    if (name == "line-break") return writer_.add("\n");
    if (name == "page-number" || name == "page-count" || (is_unseen(name) && !(in_paragraph_ && name == "date")))
      return;
    if (name == "note") return writer_.footnote(captured(node), text_of(child(node, "note-citation")));
    if (name == "annotation") return writer_.aside(captured(node));
    if (name == "fieldmark") return writer_.add(fieldmark_value(node));
    if (name == "control") return writer_.add(str_cat(' ', control_text(controls_[attribute(node, "control")]), ' '));
    if (name == "object-ole") return writer_.leave_out("an embedded object");
    if (name == "frame" && child(node, "object"))
      return read_part("an embedded object", writer_, [&] { embedded_object(child(node, "object")); });
    if (name == "g" && !in_paragraph_) return shapes({node.begin(), node.end()});
    if (in_paragraph_ && std::string_view(node.name()).starts_with("draw:")) return writer_.aside(captured(node));
    if (name == "p" || name == "h") return paragraph(node);
    if (name == "list") return list(node);
    if (name == "table") return table(node);
    walk_children(node);
  }

  void paragraph(XmlNode node) {
    if (local_name(node) == "h") {
      const size_t level = std::clamp<size_t>(number_attribute(node, "outline-level"), 1, 10);
      writer_.set_heading(static_cast<uint32_t>(level));
      if (list_numbers_.empty() && attribute(node, "is-list-header") != "true") number_heading(node, level);
    } else {
      writer_.set_heading(
          heading_level_of_style(replace_all(styles_.named_style(attribute(node, "style-name")), "_20_", " ")));
    }
    const bool outer = std::exchange(in_paragraph_, true);
    walk_children(node);
    in_paragraph_ = outer;
    writer_.end_paragraph();
  }

  void number_heading(XmlNode node, size_t level) {
    const XmlNode style = styles_.list_style("");
    const bool goes_on = heading_numbers_.size() >= level && attribute(node, "restart-numbering") != "true";
    while (heading_numbers_.size() < level)
      heading_numbers_.push_back(odf_first_number(style, heading_numbers_.size() + 1));
    heading_numbers_.resize(level);
    heading_numbers_.back() =
        number_attribute(node, "start-value", goes_on ? heading_numbers_.back() + 1 : odf_first_number(style, level));
    writer_.set_item(0, odf_item_label(style, heading_numbers_));
  }

  void list(XmlNode node) {
    const std::string_view outer_style = list_style_;
    if (const std::string_view own = attribute(node, "style-name"); !own.empty()) list_style_ = own;
    const XmlNode style = list_style_.empty() ? XmlNode() : styles_.list_style(list_style_);
    const size_t depth = list_numbers_.size();
    // Each entry is the number of the last item at that depth.
    std::vector<size_t>& counters = counters_[list_style_];
    const bool goes_on = attribute(node, "continue-numbering") == "true" || !attribute(node, "continue-list").empty();
    if (!goes_on && depth == 0) counters.clear();
    list_numbers_.emplace_back();
    for (const XmlNode item : node) {
      // An item that only wraps a deeper list shows no label, and is not counted.
      const bool is_counted = local_name(item) == "list-item" && (child(item, "p") || child(item, "h"));
      if (is_counted || child(item, "list")) {
        const bool is_first = counters.size() <= depth;
        if (is_first || is_counted) counters.resize(depth + 1, 1);
        counters[depth] =
            number_attribute(item, "start-value",
                             is_first ? odf_first_number(style, depth + 1) : counters[depth] + (is_counted ? 1 : 0));
        list_numbers_.back() = counters[depth];
      }
      if (is_counted) writer_.set_item(depth, odf_item_label(style, list_numbers_));
      walk_children(item);
      writer_.end_paragraph();
    }
    list_numbers_.pop_back();
    list_style_ = outer_style;
  }

  static std::vector<XmlNode> cells_of(XmlNode row) {
    std::vector<XmlNode> cells;
    std::ranges::copy_if(row, std::back_inserter(cells),
                         [](XmlNode cell) { return local_name(cell).ends_with("table-cell"); });
    return cells;
  }

  /// A program other than an office suite may store only a cell's value.
  std::string cell_text(XmlNode cell) {
    std::string text = captured(cell);
    for (const char* name : {"value", "string-value", "boolean-value"}) {
      if (!child(cell, "p")) text += attribute(cell, name);
    }
    return text;
  }

  void table(XmlNode node) {
    for (const XmlNode row : descendants(node, "table-row")) {
      const std::vector<XmlNode> cells = cells_of(row);
      if (cells.size() == 1) {
        walk_children(cells.front());
        continue;
      }
      std::vector<std::string> texts;
      for (const XmlNode cell : cells) {
        const size_t repeats = std::clamp<size_t>(number_attribute(cell, "number-columns-repeated"), 1, 64);
        texts.insert(texts.end(), repeats, cell_text(cell));
      }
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
        std::string text = cell_text(cell);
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
    std::vector<XmlNode> others;
    std::ranges::copy_if(page, std::back_inserter(others), [&](XmlNode shape) {
      return shape != title && local_name(shape) != "notes" &&
             !has_word("page-number date-time footer header", attribute(shape, "class"));
    });
    shapes(std::move(others));
    if (const std::string spoken = captured(child(page, "notes")); !spoken.empty()) writer_.aside("Notes: " + spoken);
    writer_.end_paragraph();
  }

  void shapes(std::vector<XmlNode> all) {
    std::erase_if(all, [](XmlNode shape) {
      const bool is_object = child(shape, "object") || child(shape, "object-ole") || local_name(shape) == "control";
      return !is_object && trim(text_of(shape)).empty();
    });
    for (const XmlNode shape : shapes_in_reading_order(all, place_on_page)) walk(shape);
  }

  ZipArchive* zip_;
  workspace::Limits limits_;
  DocumentWriter writer_;
  OdfStyles styles_;
  OdfRun run_;
  std::map<std::string_view, XmlNode> controls_;
  std::map<std::string_view, std::vector<size_t>> counters_;  ///< By list style.
  std::vector<size_t> list_numbers_;                          ///< Those of the items around the current one.
  std::vector<size_t> heading_numbers_;
  std::string_view list_style_;
  bool in_paragraph_ = false;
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
