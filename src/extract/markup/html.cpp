#include "extract/markup/html.hpp"

#include <gumbo.h>

#include <map>
#include <memory>
#include <memory_resource>
#include <span>
#include <utility>

#include "analysis/decode.hpp"
#include "extract/list_label.hpp"
#include "extract/office/formula.hpp"
#include "extract/symbol_font.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

using Node = const GumboNode*;

constexpr std::string_view k_blocks =
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure "
    "footer "
    "form header hr legend main option p section summary table tbody td tfoot th thead tr";
constexpr std::string_view k_unseen = "script template noscript nav iframe rt rp annotation annotation-xml ix:header";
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

/// Expands XHTML's `<title/>` or `<script/>`, which an HTML parser would treat as an element that never closes.
std::string with_closing_tags(std::string_view text) {
  std::string out;
  for (size_t end = text.find("/>"); end != std::string_view::npos; end = text.find("/>")) {
    const std::string_view before = text.substr(0, end);
    const std::string_view tag = before.substr(std::min(before.find_last_of("<>"), before.size()));
    const std::string_view name = tag.starts_with('<') ? tag.substr(1, tag.find_first_of(" \t\n") - 1) : "";
    const bool is_self_closed = !name.empty() && is_letter(name[0]) &&
                                (tag.size() == name.size() + 1 || contains(std::string_view("\"' \n"), tag.back()));
    out.append(before).append(is_self_closed && !has_word(k_void, ascii_lower(name)) ? str_cat("></", name, '>')
                                                                                     : "/>");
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

bool is_text_node(Node node) {
  return node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE || node->type == GUMBO_NODE_CDATA;
}

std::string raw_text(Node node) {
  if (node == nullptr) return {};
  std::string text = is_text_node(node) ? node->v.text.text : tag_of(node) == "br" ? "\n" : "";
  for (Node inner : children_of(node)) {
    const bool is_block = has_word("div p li tr", tag_of(inner));
    if (is_block && !text.empty() && !text.ends_with('\n')) text += '\n';
    const std::string own = raw_text(inner);
    text += own;
    if (is_block && !own.ends_with('\n')) text += '\n';
  }
  return text;
}

bool has_attribute(Node node, const char* name) {
  return gumbo_get_attribute(&node->v.element.attributes, name) != nullptr;
}

void collect_options(Node node, std::vector<Node>& options) {
  if (tag_of(node) == "option") return options.push_back(node);
  for (Node inner : children_of(node)) collect_options(inner, options);
}

/// Returns what an `input` or a `select` shows.
std::string control_value(Node node) {
  if (tag_of(node) == "input") {
    const std::string type = ascii_lower(attribute_of(node, "type"));
    if (type == "checkbox" || type == "radio") return std::string(tick_box(has_attribute(node, "checked")));
    return std::string(has_word("hidden password file image submit reset button", type) ? ""
                                                                                        : attribute_of(node, "value"));
  }
  std::vector<Node> options;
  collect_options(node, options);
  std::vector<std::string> chosen;
  for (Node option : options) {
    if (has_attribute(option, "selected")) chosen.push_back(raw_text(option));
  }
  const bool shows_first = chosen.empty() && !options.empty() && !has_attribute(node, "multiple");
  return collapse_spaces(shows_first ? raw_text(options.front()) : join(chosen, ", "));
}

std::string formula_text(Node node) {
  if (is_text_node(node)) return node->v.text.text;
  std::vector<std::string> parts;
  for (Node inner : children_of(node)) {
    if (inner->type == GUMBO_NODE_ELEMENT || inner->type == GUMBO_NODE_TEXT) parts.push_back(formula_text(inner));
  }
  const std::string tag = tag_of(node);
  return mathml_element(std::string_view(tag).substr(tag.find(':') + 1), parts);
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
      : text_(with_closing_tags(analysis::decode_text(std::string(bytes), declared_encoding(bytes)))) {
    // gumbo's time is quadratic in the nesting depth. When many tags are open, parse the prefix first to fail early.
    size_t tried_at = 4 * k_nesting_limit;
    size_t open = 0;
    std::map<std::string_view, size_t> open_by_name;
    for (size_t at = text_.find('<'); at != std::string::npos; at = text_.find('<', at + 1)) {
      const bool closes = text_[at + 1] == '/';
      const std::string_view rest = std::string_view(text_).substr(at + (closes ? 2 : 1), 12);
      size_t& of_name = open_by_name[rest.substr(0, rest.find_first_of(" \t\n/>"))];
      if (closes && of_name > 0) --of_name, --open;
      if (!closes) ++of_name, ++open;
      if (open < tried_at) continue;
      parse(at);
      memory_.release();
      tried_at *= 4;
    }
    root_ = parse(text_.size());
  }

  Node root() const { return root_; }

 private:
  Node parse(size_t length) {
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    // Allocate from a pool that frees the whole tree at once. gumbo's own cleanup recurses and could overflow the
    // stack.
    options.userdata = &memory_;
    options.allocator = [](void* pool, size_t size) {
      return static_cast<std::pmr::memory_resource*>(pool)->allocate(std::max<size_t>(size, 1));
    };
    options.deallocator = [](void*, void*) {};
    Node root = gumbo_parse_with_options(&options, text_.data(), length)->root;
    check_depth(root, 0);
    return root;
  }

  std::string text_;
  std::pmr::monotonic_buffer_resource memory_;
  Node root_;
};

class HtmlReader {
 public:
  HtmlReader(std::string_view title, StyleSheet styles, DocumentWriter& writer)
      : writer_(writer), title_(collapse_spaces(title)), styles_(std::move(styles)) {}

  void walk(Node node) {
    if (is_text_node(node)) {
      if (!trim(node->v.text.text).empty()) write_title();
      return writer_.add_flowing(shown_in_font(run_.font, node->v.text.text), run_.style);
    }
    const std::string tag = tag_of(node);
    if (tag == "head" || tag == "style") return learn_styles(node);
    if (tag.empty() || has_word(k_unseen, tag) || is_decoration(node, tag)) return;
    const Run outer = std::exchange(run_, run_inside(node, tag));
    element(node, tag);
    run_ = outer;
  }

 private:
  struct Run {
    std::string font;
    RunStyle style;
  };

  /// A cell that spans later rows, each of which repeats its text.
  struct RowSpan {
    std::string text;
    size_t rows_left = 0;
    size_t columns = 1;
  };

  void learn_styles(Node node) {
    if (tag_of(node) == "style") styles_.add(raw_text(node));
    for (Node inner : children_of(node)) learn_styles(inner);
  }

  std::string style_of(Node node, std::string_view tag, std::string_view property) const {
    return styles_.value_of(property, tag, attribute_of(node, "class"), attribute_of(node, "style"));
  }

  Run run_inside(Node node, const std::string& tag) const {
    Run run = run_;
    run.style.is_raised |= tag == "sup";
    run.style.is_lowered |= tag == "sub";
    run.style.is_struck |= has_word("del s strike", tag);
    if (node->v.element.attributes.length == 0) return run;
    const std::string position = style_of(node, tag, "vertical-align");
    run.style.is_raised |= position == "super";
    run.style.is_lowered |= position == "sub";
    run.style.is_struck |=
        contains(style_of(node, tag, "text-decoration") + style_of(node, tag, "text-decoration-line"), "line-through");
    std::string fonts = style_of(node, tag, "font-family");
    if (fonts.empty() && tag == "font") fonts = attribute_of(node, "face");
    std::erase_if(fonts, [](char c) { return c == '"' || c == '\''; });
    if (!fonts.empty()) run.font = fonts.substr(0, fonts.find(','));
    return run;
  }

  void element(Node node, const std::string& tag) {
    // Hidden words would run into the sentence around them. A hidden block is more often a tab that can be opened.
    if (has_word("span a b i em strong font", tag) && node->v.element.attributes.length > 0 &&
        (has_attribute(node, "hidden") || style_of(node, tag, "display") == "none"))
      return;
    if (tag == "br") return writer_.add("\n");
    if (tag == "img") return writer_.aside(attribute_of(node, "alt"));
    if (tag.size() == 2 && tag[0] == 'h' && is_digit(tag[1])) return heading(node, tag[1] - '0');
    if (tag == "pre") return write_title(), writer_.fenced(raw_text(node));
    if (tag == "math" || tag.ends_with(":math")) return write_title(), writer_.add_flowing(formula_text(node));
    if (tag == "input" || tag == "select") return writer_.add(str_cat(' ', control_value(node), ' '));
    if (tag == "button" || tag == "text" || tag == "textarea") return set_apart(node);
    if (has_word("thead tbody tfoot", tag)) return row_group(node);
    if (tag == "ul" || tag == "ol") return list(node, tag);
    // A row that contains a heading or a table is page layout, not data.
    if (tag == "tr" && find_tag(node, "h1 h2 h3 h4 table pre") == nullptr && row(node)) return;
    if (tag == "tr") spans_.clear();
    const bool is_block = has_word(k_blocks, tag) || tag == "li";
    if (is_block) writer_.end_paragraph(false);
    walk_children(node);
    if (is_block) writer_.end_paragraph(false);
    if (tag == "table") writer_.end_group();
  }

  static size_t columns_of(Node cell) {
    return std::clamp<size_t>(parse_number<size_t>(attribute_of(cell, "colspan")).value_or(1), 1, 64);
  }

  /// Whether the node is one of the "¶" or "[edit]" links that site generators put in headings.
  static bool is_decoration(Node node, const std::string& tag) {
    const std::string_view classes = attribute_of(node, "class");
    return (tag == "a" && (has_word(classes, "headerlink") || has_word(classes, "anchor-link"))) ||
           has_word(classes, "mw-editsection");
  }

  void walk_children(Node node) {
    for (Node inner : children_of(node)) walk(inner);
  }

  /// Surrounds a button or an SVG label with spaces, since the markup often has none.
  void set_apart(Node node) {
    writer_.add(" ");
    walk_children(node);
    writer_.add(" ");
  }

  /// A rowspan never extends beyond its row group.
  void row_group(Node node) {
    writer_.end_paragraph(false);
    std::map<size_t, RowSpan> outer = std::exchange(spans_, {});
    walk_children(node);
    spans_ = std::move(outer);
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

  /// Returns the first label of a list or an item that has a style of its own, or else `inherited`. A bullet has none.
  std::string_view numbering_of(Node node, std::string_view tag, std::string_view inherited) const {
    const std::string style = style_of(node, tag, "list-style-type") + style_of(node, tag, "list-style");
    const std::string name = style.substr(0, style.find(' '));
    if (has_word("none disc circle square", name)) return "";
    if (!name.empty() && !has_word("inside outside", name) && !name.starts_with("url")) return first_label_of(name);
    return has_word("1 a A i I", attribute_of(node, "type")) ? attribute_of(node, "type") : inherited;
  }

  void list(Node node, const std::string& tag) {
    write_title();
    writer_.end_paragraph(false);
    const auto is_item = [](Node each) { return tag_of(each) == "li"; };
    const int64_t step = has_attribute(node, "reversed") ? -1 : 1;
    const auto given = [](Node each, const char* name) {
      return parse_number<int32_t>(trim(attribute_of(each, name)));
    };
    int64_t number = step < 0 ? std::ranges::count_if(children_of(node), is_item) : 1;
    if (const auto start = given(node, "start")) number = *start;
    const std::string_view first = numbering_of(node, tag, tag == "ol" ? "1" : "");
    ++list_depth_;
    for (Node item : children_of(node)) {
      if (!is_item(item)) {
        walk(item);
        continue;
      }
      if (const auto value = given(item, "value")) number = *value;
      const std::string_view numbering = numbering_of(item, "li", first);
      const std::string label = number < 0 ? str_cat(number) : list_label(number, numbering);
      writer_.set_item(list_depth_ - 1, numbering.empty() ? "-" : label + '.');
      number += step;
      walk(item);
      writer_.end_paragraph();
    }
    if (--list_depth_ == 0) writer_.end_group();
  }

  /// Writes a table row. Returns false for a single-cell row, which only frames ordinary blocks.
  bool row(Node node) {
    const auto is_cell = [](Node cell) { return has_word("td th", tag_of(cell)); };
    if (std::ranges::count_if(children_of(node), is_cell) < 2 && spans_.empty()) return false;
    write_title();
    std::vector<std::string> cells;
    std::map<size_t, RowSpan> begun;
    for (Node cell : children_of(node)) {
      if (!is_cell(cell)) continue;
      while (spans_.contains(cells.size())) cells.resize(cells.size() + spans_[cells.size()].columns);
      const Run outer = std::exchange(run_, run_inside(cell, tag_of(cell)));
      cells.push_back(writer_.capture([&] { walk_children(cell); }));
      run_ = outer;
      if (const size_t rows = parse_number<size_t>(attribute_of(cell, "rowspan")).value_or(1); rows > 1)
        begun[cells.size() - 1] = {cells.back(), rows - 1, columns_of(cell)};
      cells.resize(cells.size() - 1 + columns_of(cell));
    }
    for (auto& [column, span] : spans_) {
      cells.resize(std::max(cells.size(), column + 1));
      if (cells[column].empty()) cells[column] = span.text;
      --span.rows_left;
    }
    std::erase_if(spans_, [](const auto& span) { return span.second.rows_left == 0; });
    spans_.merge(begun);
    writer_.row(std::move(cells));
    return true;
  }

  DocumentWriter& writer_;
  std::string title_;                ///< The title, until it has been written.
  std::map<size_t, RowSpan> spans_;  ///< The active rowspans, keyed by their first column.
  StyleSheet styles_;
  Run run_;
  size_t list_depth_ = 0;
};

}  // namespace

void write_html_body(std::string_view bytes, std::string_view title, const StyleSheet& styles, DocumentWriter& writer) {
  HtmlReader(title, styles, writer).walk(HtmlPage(bytes).root());
  writer.end_paragraph();
}

Document extract_html(std::string_view bytes, const workspace::Limits& limits) {
  const HtmlPage page(bytes);
  const std::string title = raw_text(find_tag(find_tag(page.root(), "head"), "title"));
  DocumentWriter writer(limits);
  writer.set_property("title", title);
  // Write the title as text unless the first heading repeats it.
  if (!collapse_spaces(raw_text(find_tag(page.root(), "h1 h2 h3"))).starts_with(collapse_spaces(title))) {
    writer.set_heading(find_tag(page.root(), "h1") == nullptr ? 1 : 0);
    writer.paragraph(collapse_spaces(title));
  }
  HtmlReader("", {}, writer).walk(page.root());
  return writer.finish();
}

}  // namespace silica::extract
