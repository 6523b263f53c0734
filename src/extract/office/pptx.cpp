#include "extract/embedded.hpp"
#include "extract/office/ooxml.hpp"
#include "extract/office/shape_order.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

XmlNode placeholder_of(XmlNode shape) {
  return child(shape, local_name(shape) == "sp" ? "nvSpPr/nvPr/ph" : "nvGraphicFramePr/nvPr/ph");
}

std::string_view placeholder_type(XmlNode shape) {
  return attribute(placeholder_of(shape), "type");
}

/// A placeholder takes its place and its list style from the same placeholder of the layout, and then of the master.
class SlideTemplate {
 public:
  explicit SlideTemplate(const PackagePart& slide)
      : layout_(slide.related("slideLayout")), master_(layout_.related("slideMaster")) {}

  /// Returns the shape and those that it inherits from.
  std::vector<XmlNode> chain_of(XmlNode shape) const {
    const XmlNode own = placeholder_of(shape);
    if (!own) return {shape};
    const XmlNode in_layout = child(layout_.root(), "cSld/spTree").find_child([&](XmlNode each) {
      return placeholder_of(each) && attribute(placeholder_of(each), "idx") == attribute(own, "idx");
    });
    const XmlNode in_master =
        child(master_.root(), "cSld/spTree").find_child([](XmlNode each) { return placeholder_type(each) == "body"; });
    return {shape, in_layout, in_master};
  }

  std::optional<Box> place_of(XmlNode shape) const {
    for (const XmlNode holder : chain_of(shape)) {
      const XmlNode place = descendant(holder, "xfrm");
      if (!child(place, "off")) continue;
      const auto number = [&](const char* part, const char* name) {
        return static_cast<double>(parse_number<int64_t>(attribute(child(place, part), name)).value_or(0));
      };
      const double left = number("off", "x");
      const double top = number("off", "y");
      return Box{left, top, left + number("ext", "cx"), top + number("ext", "cy")};
    }
    return std::nullopt;
  }

 private:
  PackagePart layout_;
  PackagePart master_;
};

/// Skips `title`, which is already written, and the placeholders that the layout repeats on every slide.
void write_shapes(XmlNode tree, XmlNode title, const PackagePart& part, const SlideTemplate& inherited,
                  DocumentWriter& writer) {
  std::vector<XmlNode> shapes;
  for (const XmlNode shape : tree) {
    if (descendant(shape, "oleObj")) writer.leave_out(embedded_object_name(descendant(shape, "oleObj")));
    const bool has_text =
        descendant(shape, "t") || local_name(shape) == "graphicFrame" || descendant(shape, "graphicData");
    if (has_text && shape != title && !has_word("sldNum dt ftr hdr sldImg", placeholder_type(shape)))
      shapes.push_back(shape);
  }
  for (const XmlNode shape : shapes_in_reading_order(shapes, [&](XmlNode each) { return inherited.place_of(each); })) {
    if (local_name(shape) == "grpSp") {
      write_shapes(shape, title, part, inherited, writer);
    } else if (const XmlNode body = child(shape, "txBody")) {
      std::vector<XmlNode> list_styles;
      for (const XmlNode holder : inherited.chain_of(shape)) list_styles.push_back(child(holder, "txBody/lstStyle"));
      write_text_body(body, list_styles, part, writer);
    } else {
      write_drawing(shape, part, writer);
    }
  }
}

void write_slide(const PackagePart& slide, size_t number, DocumentWriter& writer) {
  const XmlNode tree = child(slide.root(), "cSld/spTree");
  const XmlNode title =
      tree.find_child([](XmlNode shape) { return has_word("title ctrTitle", placeholder_type(shape)); });
  begin_slide(writer, number, writer.capture([&] { write_drawing(title, slide, writer); }));
  write_shapes(tree, title, slide, SlideTemplate(slide), writer);

  const PackagePart notes = slide.related("notesSlide");
  const SlideTemplate notes_template(notes);
  const std::string spoken =
      writer.capture([&] { write_shapes(child(notes.root(), "cSld/spTree"), {}, notes, notes_template, writer); });
  if (!spoken.empty()) writer.aside("Notes: " + spoken);
  for (const PackagePart& comments : slide.all_related("comments")) {
    for (const XmlNode comment : children(comments.root(), "cm")) {
      writer.aside(text_of(child(comment, "text")) + writer.capture([&] { write_drawing(comment, comments, writer); }));
    }
  }
  writer.end_paragraph();
}

}  // namespace

void write_pptx(const PackagePart& presentation, DocumentWriter& writer) {
  size_t number = 0;
  for (const XmlNode entry : children(child(presentation.root(), "sldIdLst"), "sldId")) {
    bool is_begun = false;
    read_part(str_cat("slide ", ++number), writer, [&] {
      const PackagePart slide = presentation.target_of(entry);
      if (!slide.root()) throw damaged("the archive lacks it");
      is_begun = true;
      write_slide(slide, number, writer);
    });
    // The later slides must keep their numbers.
    if (!is_begun) begin_slide(writer, number, "");
  }
}

}  // namespace silica::extract
