#include "extract/document_writer.hpp"
#include "extract/markup/ebooks.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

RunStyle style_around(XmlNode node) {
  RunStyle style;
  for (; node; node = node.parent()) {
    style.is_raised |= local_name(node) == "sup";
    style.is_lowered |= local_name(node) == "sub";
    style.is_struck |= local_name(node) == "strikethrough";
  }
  return style;
}

void write_node(XmlNode node, uint32_t depth, DocumentWriter& writer);

void write_children(XmlNode node, uint32_t depth, DocumentWriter& writer) {
  for (const XmlNode inner : node) write_node(inner, depth, writer);
}

void write_node(XmlNode node, uint32_t depth, DocumentWriter& writer) {
  const std::string_view name = local_name(node);
  const auto captured = [&](XmlNode part) { return writer.capture([&] { write_children(part, depth, writer); }); };
  if (is_text(node)) return writer.add_flowing(node.value(), style_around(node));
  if (name == "title" && has_word("section body", local_name(node.parent()))) {
    const std::string title = captured(node);
    writer.set_heading(std::max(depth, 1U));
    return writer.paragraph(title);
  }
  if (name == "tr") {
    std::vector<std::string> cells;
    for (const XmlNode cell : node) {
      if (is_text(cell)) continue;
      cells.push_back(captured(cell));
      cells.resize(cells.size() - 1 + std::clamp<size_t>(number_attribute(cell, "colspan"), 1, 64));
    }
    return writer.row(std::move(cells));
  }
  write_children(node, depth + (name == "section" ? 1 : 0), writer);
  if (name == "table") writer.end_group();
  if (name == "v") writer.add("\n");
  if (has_word("p subtitle text-author date stanza section body", name)) writer.end_paragraph();
}

}  // namespace

Document extract_fb2(XmlNode book, const workspace::Limits& limits) {
  DocumentWriter writer(limits);
  const XmlNode about = child(book, "description/title-info");
  std::vector<std::string> authors;
  for (const XmlNode author : children(about, "author")) {
    authors.push_back(str_cat(text_of(child(author, "first-name")), ' ', text_of(child(author, "last-name"))));
  }
  writer.set_property("title", text_of(child(about, "book-title")));
  writer.set_property("authors", join(authors, ", "));
  writer.paragraph(text_of(child(about, "book-title")));
  writer.paragraph(join(authors, ", "));
  write_children(child(about, "annotation"), 0, writer);
  writer.end_paragraph();
  for (const XmlNode body : children(book, "body")) write_node(body, 0, writer);
  return writer.finish();
}

}  // namespace silica::extract
