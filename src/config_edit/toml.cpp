#include <set>

#include "config_edit/splicing.hpp"
#include "util/error.hpp"
#include "util/lines.hpp"
#include "util/strings.hpp"
#include "util/toml.hpp"
#include "util/utf8.hpp"

namespace silica::config_edit {
namespace {

/// Converts toml++'s tree into ConfigNodes. A table that is not bracketed begins at its header or its dotted key.
class TomlReader {
 public:
  explicit TomlReader(std::string_view text) : text_(text), lines_(text) {}

  ConfigNode node_of(const toml::node& parsed, size_t depth) const {
    ConfigNode node{.begin = offset(parsed.source().begin), .end = offset(parsed.source().end)};
    node.member_begin = node.begin;
    if (depth > k_deepest_config) throw syntax_error(text_, node.begin, "it nests too deeply");
    if (const toml::table* table = parsed.as_table()) {
      node.value = Json::object();
      node.is_bracketed = table->is_inline();
      for (const auto& [key, value] : *table) {
        ConfigNode& child = node.children.emplace_back(node_of(value, depth + 1));
        child.key = key.str();
        child.member_begin = offset(key.source().begin);
      }
      std::ranges::sort(node.children, {}, &ConfigNode::member_begin);
    } else if (const toml::array* array = parsed.as_array()) {
      node.value = Json::array();
      for (const toml::node& item : *array) node.children.push_back(node_of(item, depth + 1));
      node.is_bracketed = !array->is_array_of_tables() || node.children.front().is_bracketed;
    } else {
      node.value = scalar(parsed, text_.substr(node.begin, node.end - node.begin));
    }
    return node;
  }

 private:
  static Json scalar(const toml::node& parsed, std::string_view written) {
    if (const auto* text = parsed.as_string()) return text->get();
    if (const auto* number = parsed.as_integer()) return number->get();
    if (const auto* truth = parsed.as_boolean()) return truth->get();
    const Json number = parse_json(written);
    return number.is_number() ? number : opaque(written);
  }

  size_t offset(toml::source_position position) const {
    if (position.line == 0 || position.line > lines_.count()) return text_.size();
    const size_t begin = lines_.range(position.line, position.line).begin;
    return begin + first_characters(text_.substr(begin), position.column - 1).size();
  }

  std::string_view text_;
  Lines lines_;
};

ConfigNode parse_toml(std::string_view text) {
  // toml++ bounds the depth of brackets, but recurses once for each part of a dotted key.
  constexpr ptrdiff_t k_max_dots = 2000;
  for (std::string_view rest = text; !rest.empty();) {
    const size_t at = text.size() - rest.size();
    if (std::ranges::count(take_line(rest), '.') > k_max_dots) throw syntax_error(text, at, "it nests too deeply");
  }
  try {
    return TomlReader(text).node_of(toml::parse(text), 0);
  } catch (const toml::parse_error& error) {
    throw bad_argument(str_cat("line ", error.source().begin.line, ": ", error.description()));
  }
}

bool has_header(const ConfigNode& node) {
  return node.value.is_structured() && !node.is_bracketed;
}

std::string assignment(const std::string& key, const Json& value) {
  return str_cat(key_text(key, Dialect::toml), " = ", on_one_line(value, Dialect::toml), '\n');
}

std::string table_text(const std::string& name, const Json& table) {
  if (table.size() == 1 && table.front().is_object())
    return table_text(str_cat(name, '.', key_text(table.begin().key(), Dialect::toml)), table.front());
  std::string lines = str_cat('[', name, "]\n");
  for (const std::string& key : keys_in_order(table)) lines += assignment(key, table[key]);
  return lines;
}

std::string append_table(std::string_view text, NodePath parent, const std::string& key, const Json& table) {
  std::string name;
  for (const ConfigNode* node : parent.subspan(1)) name += key_text(node->key, Dialect::toml) + '.';
  return insert_lines(text, text.size(),
                      str_cat(text.empty() ? "" : "\n", table_text(name + key_text(key, Dialect::toml), table)));
}

std::string add_in_toml(std::string_view text, NodePath parent, const std::string& key, const Json& value) {
  const ConfigNode& table = *parent.back();
  if (table.is_bracketed) return add_in_brackets(text, parent, key, value, Dialect::toml);
  if (value.is_object()) return append_table(text, parent, key, value);
  const auto last = std::find_if_not(table.children.rbegin(), table.children.rend(), has_header);
  if (last == table.children.rend()) return insert_lines(text, line_end(text, table.begin), assignment(key, value));
  // Copy what precedes the last member's key: the indent, and the table's name if the key is dotted.
  const size_t line = line_begin(text, last->member_begin);
  return insert_lines(text, line_end(text, last->end),
                      str_cat(text.substr(line, last->member_begin - line), assignment(key, value)));
}

void collect_lines(std::string_view text, const ConfigNode& node, std::set<std::pair<size_t, size_t>>& lines) {
  if (!has_header(node)) {
    lines.emplace(line_begin(text, node.member_begin), line_end(text, node.end));
    return;
  }
  size_t begin = line_begin(text, node.begin);
  if (trim_left(text.substr(begin)).starts_with('[')) {
    const size_t above = begin == 0 ? 0 : line_begin(text, begin - 1);
    if (trim(text.substr(above, begin - above)).empty()) begin = above;
    lines.emplace(begin, line_end(text, node.begin));
  }
  for (const ConfigNode& child : node.children) collect_lines(text, child, lines);
}

std::string remove_in_toml(std::string_view text, NodePath node) {
  if (node[node.size() - 2]->is_bracketed) return remove_in_brackets(text, node);
  std::set<std::pair<size_t, size_t>> lines;
  collect_lines(text, *node.back(), lines);
  std::string kept;
  size_t at = 0;
  for (const auto& [begin, end] : lines) {
    if (begin > at) kept += text.substr(at, begin - at);
    at = std::max(at, end);
  }
  return str_cat(kept, text.substr(at));
}

std::string replace_in_toml(std::string_view text, NodePath trail, const Json& value) {
  const ConfigNode& node = *trail.back();
  if (has_header(node))
    return append_table(remove_in_toml(text, trail), trail.first(trail.size() - 1), node.key, value);
  return splice(text, node.begin, node.end, on_one_line(value, Dialect::toml));
}

}  // namespace

const Syntax k_toml{"TOML", parse_toml, add_in_toml, replace_in_toml, remove_in_toml};

}  // namespace silica::config_edit
