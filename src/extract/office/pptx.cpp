#include "extract/office/ooxml.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

std::string_view placeholder_type(XmlNode shape) {
  return attribute(child(shape, "nvSpPr/nvPr/ph"), "type");
}

/// Skips `title`, which is already written, and the placeholders that the layout repeats on every slide.
void write_shapes(XmlNode tree, XmlNode title, const PackagePart& part, DocumentWriter& writer) {
  for (const XmlNode shape : tree) {
    if (shape == title || has_word("sldNum dt ftr hdr sldImg", placeholder_type(shape))) continue;
    if (local_name(shape) == "grpSp") {
      write_shapes(shape, title, part, writer);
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
  write_shapes(tree, title, slide, writer);

  const PackagePart notes = slide.related("notesSlide");
  const std::string spoken =
      writer.capture([&] { write_shapes(child(notes.root(), "cSld/spTree"), {}, notes, writer); });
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
  for (const XmlNode slide : children(child(presentation.root(), "sldIdLst"), "sldId")) {
    write_slide(presentation.target_of(slide), ++number, writer);
  }
}

}  // namespace silica::extract
