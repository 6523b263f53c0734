#include "config_edit/splicing.hpp"

#include "util/error.hpp"
#include "util/lines.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"

namespace silica::config_edit {
namespace {

constexpr size_t k_nowhere = std::string_view::npos;

std::string indent_at(std::string_view text, size_t at) {
  const std::string_view line = text.substr(line_begin(text, at));
  return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

bool starts_its_line(std::string_view text, size_t at) {
  return line_begin(text, at) + indent_at(text, at).size() == at;
}

size_t comma_after(std::string_view text, const ConfigNode& node) {
  const size_t next = skip_filler(text, node.end);
  return text.substr(next).starts_with(',') ? next : k_nowhere;
}

/// Returns the whitespace that the file uses for one level of indentation.
std::string indent_step(std::string_view text, NodePath trail) {
  for (const ConfigNode* node : trail) {
    if (node->children.empty() || !starts_its_line(text, node->children.front().member_begin)) continue;
    const std::string outer = indent_at(text, node->begin);
    const std::string inner = indent_at(text, node->children.front().member_begin);
    if (inner.size() > outer.size()) return inner.substr(outer.size());
  }
  return "  ";
}

std::string label_of(const std::string& key, Dialect dialect) {
  return key_text(key, dialect) + (dialect == Dialect::toml ? " = " : ": ");
}

}  // namespace

Error syntax_error(std::string_view text, size_t at, std::string_view what) {
  return bad_argument(str_cat("line ", count_newlines(text.substr(0, at)) + 1, ": ", what));
}

Json opaque(std::string_view text) {
  return Json::binary({text.begin(), text.end()});
}

size_t line_begin(std::string_view text, size_t at) {
  return text.substr(0, at).rfind('\n') + 1;
}

size_t line_end(std::string_view text, size_t at) {
  const size_t newline = text.find('\n', at);
  return newline == k_nowhere ? text.size() : newline + 1;
}

size_t skip_filler(std::string_view text, size_t at, bool hash_comments) {
  while (at < text.size()) {
    const std::string_view rest = text.substr(at);
    if (is_space(rest.front())) {
      ++at;
    } else if ((hash_comments && rest.starts_with('#')) || rest.starts_with("//")) {
      at = line_end(text, at);
    } else if (const size_t close = rest.starts_with("/*") ? rest.find("*/", 2) : k_nowhere; close != k_nowhere) {
      at += close + 2;
    } else {
      break;
    }
  }
  return std::min(at, text.size());
}

std::string splice(std::string_view text, size_t begin, size_t end, std::string_view added) {
  const bool has_returns = text.substr(0, line_end(text, 0)).ends_with("\r\n");
  return str_cat(text.substr(0, begin), replace_all(added, "\n", has_returns ? "\r\n" : "\n"),
                 text.substr(std::min(end, text.size())));
}

std::string insert_lines(std::string_view text, size_t at, std::string_view lines) {
  return splice(text, at, at, str_cat(line_begin(text, at) == at ? "" : "\n", lines));
}

std::vector<std::string> keys_in_order(const Json& object) {
  const auto first = split("id name type serverName transport command cmd args", ' ');
  std::vector<std::string> keys;
  for (const auto& item : object.items()) keys.push_back(item.key());
  std::ranges::stable_sort(keys, {}, [&](const std::string& key) { return std::ranges::find(first, key); });
  return keys;
}

bool is_flat(const Json& value) {
  if (value.is_array()) return std::ranges::none_of(value, [](const Json& item) { return item.is_structured(); });
  return !value.is_object() || value.empty();
}

std::string key_text(const std::string& key, Dialect dialect) {
  const bool is_bare = !key.empty() && std::ranges::all_of(key, [](char c) { return is_word_char(c) || c == '-'; });
  return dialect == Dialect::toml && is_bare ? key : double_quoted(key);
}

std::string on_one_line(const Json& value, Dialect dialect) {
  if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
  if (value.is_string()) return double_quoted(value.get_ref<const std::string&>());
  if (!value.is_structured()) return to_text(value);
  std::vector<std::string> members;
  if (value.is_array()) {
    for (const Json& item : value) members.push_back(on_one_line(item, dialect));
    return str_cat('[', join(members, ", "), ']');
  }
  for (const std::string& key : keys_in_order(value))
    members.push_back(label_of(key, dialect) + on_one_line(value[key], dialect));
  return str_cat('{', join(members, ", "), '}');
}

std::string on_lines(const Json& value, const std::string& indent, const std::string& step) {
  if (is_flat(value)) return on_one_line(value, Dialect::json);
  const std::string inner = indent + step;
  std::vector<std::string> members;
  if (value.is_array()) {
    for (const Json& item : value) members.push_back(inner + on_lines(item, inner, step));
    return str_cat("[\n", join(members, ",\n"), '\n', indent, ']');
  }
  for (const std::string& key : keys_in_order(value))
    members.push_back(str_cat(inner, label_of(key, Dialect::json), on_lines(value[key], inner, step)));
  return str_cat("{\n", join(members, ",\n"), '\n', indent, '}');
}

std::string add_in_brackets(std::string_view text, NodePath parent, const std::string& key, const Json& value,
                            Dialect dialect) {
  const ConfigNode& container = *parent.back();
  const ConfigNode* last = container.children.empty() ? nullptr : &container.children.back();
  const std::string label = container.value.is_object() ? label_of(key, dialect) : "";
  const size_t close = container.end - 1;
  // Insert after any comments, so that they stay with the member that they describe.
  const size_t after = trim_right(text.substr(0, close)).size();
  const bool has_lines = last == nullptr ? dialect == Dialect::json
                                         : starts_its_line(text, last->member_begin) || starts_its_line(text, close);
  if (!has_lines) {
    const size_t at = last == nullptr ? after : last->end;
    return splice(text, at, at, str_cat(last == nullptr ? "" : ", ", label, on_one_line(value, dialect)));
  }
  const std::string step = indent_step(text, parent);
  const std::string outer = indent_at(text, container.begin);
  const bool follows_line = last != nullptr && starts_its_line(text, last->member_begin);
  const std::string indent = follows_line ? indent_at(text, last->member_begin) : outer + step;
  const bool has_last_comma = last != nullptr && comma_after(text, *last) != k_nowhere;
  const std::string added = str_cat('\n', indent, label, on_lines(value, indent, step), has_last_comma ? "," : "",
                                    last == nullptr && !starts_its_line(text, close) ? '\n' + outer : "");
  const std::string edited = splice(text, after, after, added);
  return last == nullptr || has_last_comma ? edited : splice(edited, last->end, last->end, ",");
}

std::string remove_in_brackets(std::string_view text, NodePath node) {
  const ConfigNode& gone = *node.back();
  const ConfigNode& container = *node[node.size() - 2];
  const size_t comma = comma_after(text, gone);
  std::string edited(text);
  size_t begin = gone.member_begin;
  size_t end = gone.end;
  if (comma != k_nowhere) edited.erase(comma, 1);
  if (starts_its_line(edited, begin) && trim(edited.substr(end, line_end(edited, end) - end)).empty()) {
    begin = line_begin(edited, begin);
    end = line_end(edited, end);
  } else if (!starts_its_line(edited, begin)) {
    while (begin > 0 && edited[begin - 1] == ' ') --begin;
  }
  edited.erase(begin, end - begin);
  const size_t inside = container.begin + 1;
  if (container.children.size() == 1) {
    const size_t close = container.end - 1 - (text.size() - edited.size());
    if (trim(edited.substr(inside, close - inside)).empty()) edited.erase(inside, close - inside);
  } else if (comma == k_nowhere && &gone != container.children.data()) {
    edited.erase(comma_after(text, *(&gone - 1)), 1);
  }
  return edited;
}

}  // namespace silica::config_edit
