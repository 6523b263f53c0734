#include "config_edit/splicing.hpp"
#include "config_edit/yaml_reader.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"

namespace silica::config_edit {
namespace {

/// The extent of one member of a block mapping or sequence.
struct Member {
  size_t begin;  ///< The offset of the key, or of the dash.
  size_t column;
  size_t end;  ///< The offset past the last line. Comments below count if they are indented further.
};

size_t dash_before(std::string_view text, size_t at) {
  const std::string_view before = trim_right(text.substr(0, at));
  if (before.ends_with('-')) return before.size() - 1;
  size_t line = line_begin(text, before.size());
  while (line > 0 && !trim_left(text.substr(line)).starts_with('-')) line = line_begin(text, line - 1);
  return text.size() - trim_left(text.substr(line)).size();
}

Member member_of(std::string_view text, const ConfigNode& block, const ConfigNode& node) {
  const size_t begin = block.value.is_array() ? dash_before(text, node.begin) : node.member_begin;
  Member member{begin, begin - line_begin(text, begin), line_end(text, node.begin < node.end ? node.end - 1 : begin)};
  for (size_t line = member.end; line < text.size(); line = line_end(text, line)) {
    const std::string_view whole = text.substr(line, line_end(text, line) - line);
    const std::string_view content = trim_left(whole);
    if (content.empty()) continue;
    if (whole.size() - content.size() > member.column) {
      member.end = line + whole.size();
    } else if (!content.starts_with('#')) {
      break;
    }
  }
  return member;
}

std::string flat_text(const Json& value) {
  return value.is_string() ? yaml_string(value.get_ref<const std::string&>()) : on_one_line(value, Dialect::json);
}

std::string block_text(const Json& value, size_t column) {
  const std::string indent(column, ' ');
  std::string lines;
  if (value.is_array()) {
    for (const Json& item : value)
      lines += str_cat(indent, "- ",
                       is_flat(item) ? flat_text(item) + '\n' : block_text(item, column + 2).substr(column + 2));
    return lines;
  }
  for (const std::string& key : keys_in_order(value)) {
    const Json& child = value[key];
    lines += str_cat(indent, yaml_string(key), ':',
                     is_flat(child) ? str_cat(' ', flat_text(child), '\n') : '\n' + block_text(child, column + 2));
  }
  return lines;
}

std::string replace_root(std::string_view text, const ConfigNode& root, const Json& value) {
  if (root.begin == root.end)
    return insert_lines(text, line_begin(text, root.begin) == root.begin ? root.begin : text.size(),
                        block_text(value, 0));
  return splice(text, root.begin, root.end, trim_right(block_text(value, 0)));
}

/// Returns the offset just past the member's colon or dash.
size_t value_slot(std::string_view text, const ConfigNode& block, const Member& member) {
  return block.value.is_array() ? member.begin + 1 : text.find(':', yaml_token_end(text, member.begin, false)) + 1;
}

std::string replace_in_yaml(std::string_view text, NodePath trail, const Json& value) {
  const ConfigNode& node = *trail.back();
  if (trail.size() == 1) return replace_root(text, node, value);
  const ConfigNode& parent = *trail[trail.size() - 2];
  if (parent.is_bracketed) return splice(text, node.begin, node.end, on_one_line(value, Dialect::json));
  const Member member = member_of(text, parent, node);
  const size_t slot = value_slot(text, parent, member);
  const bool is_on_key_line = node.begin >= slot && node.begin < line_end(text, slot);
  const size_t token_end = is_on_key_line ? node.end : slot;
  // Remove the old value's lines below the key. If those lines are only comments, keep them.
  const size_t below = line_end(text, token_end);
  const bool has_lines = skip_filler(text, below) < member.end;
  const std::string cut = has_lines ? splice(text, below, member.end, "") : std::string(text);
  if (is_flat(value)) return splice(cut, slot, token_end, ' ' + flat_text(value));
  return splice(insert_lines(cut, has_lines ? below : member.end, block_text(value, member.column + 2)), slot,
                token_end, "");
}

std::string add_in_yaml(std::string_view text, NodePath parent, const std::string& key, const Json& value) {
  const ConfigNode& container = *parent.back();
  const Json added = container.value.is_array() ? Json::array({value}) : Json::object({{key, value}});
  if (container.children.empty() && container.end == container.begin + 2) return replace_in_yaml(text, parent, added);
  if (container.is_bracketed) return add_in_brackets(text, parent, key, value, Dialect::json);
  const Member last = member_of(text, container, container.children.back());
  return insert_lines(text, last.end, block_text(added, last.column));
}

std::string remove_in_yaml(std::string_view text, NodePath node) {
  const ConfigNode& parent = *node[node.size() - 2];
  if (parent.is_bracketed) return remove_in_brackets(text, node);
  const Member member = member_of(text, parent, *node.back());
  const size_t line = line_begin(text, member.begin);
  if (parent.children.size() > 1) return splice(text, line, member.end, "");
  // YAML has no empty block, so write `{}` or `[]` instead.
  const std::string empty = to_text(parent.value);
  if (node.size() == 2) return splice(text, line, member.end, empty + '\n');
  const ConfigNode& outer = *node[node.size() - 3];
  const size_t slot = value_slot(text, outer, member_of(text, outer, parent));
  return splice(splice(text, line, member.end, ""), slot, slot, ' ' + empty);
}

}  // namespace

const Syntax k_yaml{"YAML", parse_yaml, add_in_yaml, replace_in_yaml, remove_in_yaml};

}  // namespace silica::config_edit
