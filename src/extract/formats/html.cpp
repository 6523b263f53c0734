#include "extract/formats/html.hpp"

#include <gumbo.h>

#include <memory>
#include <memory_resource>
#include <span>
#include <utility>

#include "base/strings.hpp"
#include "extract/unreadable.hpp"
#include "text/decode.hpp"

namespace silica {
namespace {

using Node = const GumboNode*;

constexpr std::string_view k_blocks =
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure "
    "footer "
    "form header hr legend main option p section summary table tbody td tfoot th thead tr";
constexpr std::string_view k_unseen =
    "head script style template noscript nav iframe rt rp annotation annotation-xml ix:header";
constexpr std::string_view k_void = "area base br col embed hr img input link meta param source track wbr";

std::string declared_encoding(std::string_view bytes) {
  const std::string head = ascii_lower(bytes.substr(0, 65536));
  for (size_t meta = head.find("<meta"); meta != std::string::npos; meta = head.find("<meta", meta + 1)) {
    const std::string_view tag = std::string_view(head).substr(meta, head.find('>', meta) - meta);
    const size_t key = tag.find("charset");
    if (key == std::string_view::npos) continue;
    const size_t begin = std::min(tag.find_first_not_of(" =\"'", key + 7), tag.size());
    return std::string(tag.substr(begin, tag.find_first_of(" ;/\"'", begin) - begin));
  }
  return {};
}

/// XHTML may write `<title/>` or `<script/>`, which an HTML parser takes for the start of a text that never ends.
std::string with_closing_tags(std::string_view text) {
  std::string out;
  for (size_t end = text.find("/>"); end != std::string_view::npos; end = text.find("/>")) {
    const std::string_view before = text.substr(0, end);
    const std::string_view tag = before.substr(std::min(before.find_last_of("<>"), before.size()));
    const std::string_view name = tag.starts_with('<') ? tag.substr(1, tag.find_first_of(" \t\n") - 1) : "";
    const bool is_self_closed = !name.empty() && is_letter(name[0]) &&
                                (tag.size() == name.size() + 1 || contains(std::string_view("\"' \n"), tag.back()));
    out.append(before).append(is_self_closed && !has_word(k_void, ascii_lower(name)) ? cat("></", name, '>') : "/>");
    text.remove_prefix(end + 2);
  }
  return out.append(text);
}

std::span<GumboNode* const> children_of(Node node) {
  if (node == nullptr || node->type != GUMBO_NODE_ELEMENT) return {};
  const GumboVector& nodes = node->v.element.children;
  return {reinterpret_cast<GumboNode* const*>(nodes.data), nodes.length};
}

std::string tag_of(Node node) {
  if (node->type != GUMBO_NODE_ELEMENT) return {};
  if (node->v.element.tag != GUMBO_TAG_UNKNOWN) return gumbo_normalized_tagname(node->v.element.tag);
  const std::string_view written(node->v.element.original_tag.data, node->v.element.original_tag.length);
  return written.empty() ? "" : ascii_lower(written.substr(1, written.find_first_of(" \t\n/>") - 1));
}

std::string_view attribute_of(Node node, const char* name) {
  const GumboAttribute* found = gumbo_get_attribute(&node->v.element.attributes, name);
  return found != nullptr ? found->value : "";
}

bool is_text(Node node) {
  return node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE || node->type == GUMBO_NODE_CDATA;
}

std::string raw_text(Node node) {
  if (node == nullptr) return {};
  std::string text = is_text(node) ? node->v.text.text : tag_of(node) == "br" ? "\n" : "";
  for (Node inner : children_of(node)) text += raw_text(inner);
  return text;
}

Node find_tag(Node node, std::string_view names) {
  for (Node inner : children_of(node)) {
    if (Node found = has_word(names, tag_of(inner)) ? inner : find_tag(inner, names)) return found;
  }
  return nullptr;
}

void check_depth(Node node, size_t depth) {
  if (depth > k_nesting_limit) throw too_deep();
  for (Node inner : children_of(node)) check_depth(inner, depth + 1);
}

class HtmlPage {
 public:
  explicit HtmlPage(std::string_view bytes)
      : text_(with_closing_tags(decode_text(std::string(bytes), declared_encoding(bytes)))) {
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    // The pool frees the tree at once; gumbo would recurse over it, however deep it is.
    options.userdata = &memory_;
    options.allocator = [](void* pool, size_t size) {
      return static_cast<std::pmr::memory_resource*>(pool)->allocate(std::max<size_t>(size, 1));
    };
    options.deallocator = [](void*, void*) {};
    root_ = gumbo_parse_with_options(&options, text_.data(), text_.size())->root;
    check_depth(root_, 0);
  }

  Node root() const { return root_; }

 private:
  std::string text_;
  std::pmr::monotonic_buffer_resource memory_;
  Node root_;
};

class HtmlReader {
 public:
  HtmlReader(std::string_view title, DocumentWriter& writer) : writer_(writer), title_(collapse_spaces(title)) {}

  void walk(Node node) {
    if (is_text(node)) {
      if (!trim(node->v.text.text).empty()) write_title();
      return writer_.add_flowing(node->v.text.text);
    }
    const std::string tag = tag_of(node);
    if (tag.empty() || has_word(k_unseen, tag) || is_decoration(node, tag)) return;
    if (tag == "br") return writer_.add("\n");
    if (tag == "img") return writer_.aside(attribute_of(node, "alt"));
    if (tag.size() == 2 && tag[0] == 'h' && is_digit(tag[1])) return heading(node, tag[1] - '0');
    if (tag == "pre") return write_title(), writer_.fenced(raw_text(node));
    if (tag == "ul" || tag == "ol") return list(node, tag == "ol");
    // A row with a heading or a table in it lays the page out, and holds no data.
    if (tag == "tr" && find_tag(node, "h1 h2 h3 h4 table pre") == nullptr && row(node)) return;
    const bool is_block = has_word(k_blocks, tag) || tag == "li";
    if (is_block) writer_.end_paragraph(false);
    walk_children(node);
    if (is_block) writer_.end_paragraph(false);
    if (tag == "table") writer_.end_group();
  }

 private:
  /// The "¶" and "[edit]" links that generators put in headings.
  static bool is_decoration(Node node, const std::string& tag) {
    const std::string_view classes = attribute_of(node, "class");
    return (tag == "a" && (has_word(classes, "headerlink") || has_word(classes, "anchor-link"))) ||
           has_word(classes, "mw-editsection");
  }

  void walk_children(Node node) {
    for (Node inner : children_of(node)) walk(inner);
  }

  void write_title() {
    if (!title_.empty()) writer_.begin_section(SectionKind::heading, 1, std::exchange(title_, {}));
  }

  void heading(Node node, uint32_t level) {
    writer_.end_paragraph();
    title_.clear();
    const std::string text = writer_.capture([&] { walk_children(node); });
    writer_.set_heading(level);
    writer_.paragraph(text);
  }

  void list(Node node, bool numbered) {
    write_title();
    writer_.end_paragraph(false);
    size_t number = parse_number<size_t>(attribute_of(node, "start")).value_or(1);
    ++list_depth_;
    for (Node item : children_of(node)) {
      const bool is_item = tag_of(item) == "li";
      if (is_item) writer_.set_item(list_depth_ - 1, numbered ? cat(number++, '.') : "-");
      walk(item);
      if (is_item) writer_.end_paragraph();
    }
    if (--list_depth_ == 0) writer_.end_group();
  }

  /// False if the row is one cell, and so a frame around ordinary blocks.
  bool row(Node node) {
    const auto is_cell = [](Node cell) { return has_word("td th", tag_of(cell)); };
    if (std::ranges::count_if(children_of(node), is_cell) < 2) return false;
    write_title();
    std::vector<std::string> cells;
    for (Node cell : children_of(node)) {
      if (!is_cell(cell)) continue;
      cells.push_back(writer_.capture([&] { walk_children(cell); }));
      cells.resize(cells.size() - 1 +
                   std::clamp<size_t>(parse_number<size_t>(attribute_of(cell, "colspan")).value_or(1), 1, 64));
    }
    writer_.row(std::move(cells));
    return true;
  }

  DocumentWriter& writer_;
  std::string title_;  ///< Still to be written.
  size_t list_depth_ = 0;
};

}  // namespace

void write_html_body(std::string_view bytes, std::string_view title, DocumentWriter& writer) {
  HtmlReader(title, writer).walk(HtmlPage(bytes).root());
  writer.end_paragraph();
}

Document extract_html(std::string_view bytes, const Limits& limits) {
  const HtmlPage page(bytes);
  const std::string title = raw_text(find_tag(find_tag(page.root(), "head"), "title"));
  DocumentWriter writer(limits);
  writer.set_property("title", title);
  // A title that the first heading does not repeat is text of its own.
  if (!collapse_spaces(raw_text(find_tag(page.root(), "h1 h2 h3"))).starts_with(collapse_spaces(title))) {
    writer.set_heading(find_tag(page.root(), "h1") == nullptr ? 1 : 0);
    writer.paragraph(collapse_spaces(title));
  }
  HtmlReader("", writer).walk(page.root());
  return writer.finish();
}

}  // namespace silica
