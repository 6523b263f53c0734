#include "extract/markup/canvas.hpp"

#include "analysis/decode.hpp"
#include "extract/document_writer.hpp"
#include "extract/markup/markdown.hpp"
#include "extract/markup/wikilinks.hpp"
#include "extract/unreadable.hpp"
#include "util/json.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// Returns a card's text and its links.
Document read_card(const Json& node) {
  if (const std::string file = text_member(node, "file"); !file.empty()) {
    return {.text = str_cat("![[", file, text_member(node, "subpath"), "]]"),
            .edges = {{EdgeKind::link, 1, file, std::string(k_canvas_card)}}};
  }
  const std::string text = str_cat(text_member(node, "label"), text_member(node, "text"), text_member(node, "url"));
  Document card{std::string(trim(replace_all(text, "\r\n", "\n")))};
  analyse_markdown(card);
  return card;
}

}  // namespace

Document extract_canvas(std::string_view bytes, const workspace::Limits& limits) {
  const Json canvas = parse_json(analysis::decode_text(std::string(bytes)));
  if (!canvas.is_object()) throw damaged("it is not a JSON object");
  DocumentWriter writer(limits);
  std::vector<std::vector<Edge>> edges_of_cards;
  for (const Json& node : member(canvas, "nodes")) {
    Document card = read_card(node);
    if (card.text.empty()) continue;
    edges_of_cards.push_back(std::move(card.edges));
    writer.verbatim(card.text, {{str_cat("card ", edges_of_cards.size()), SectionKind::cell}});
  }
  std::string labels;
  for (const Json& arrow : member(canvas, "edges")) {
    if (const std::string label = collapse_spaces(text_member(arrow, "label")); !label.empty()) labels += label + '\n';
  }
  if (!labels.empty()) writer.verbatim(labels, {{"arrows", SectionKind::cell}});
  // A new canvas has no cards, and that is no fault.
  if (edges_of_cards.empty() && labels.empty()) writer.paragraph("(no cards)");
  Document document = writer.finish();
  for (size_t card = 0; card < edges_of_cards.size(); ++card) {
    for (Edge& edge : edges_of_cards[card]) {
      edge.line += document.sections.at(card).line - 1;
      if (edge.kind == EdgeKind::link) document.edges.push_back(std::move(edge));
    }
  }
  return document;
}

}  // namespace silica::extract
