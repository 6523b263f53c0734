#include "config_edit/config_text.hpp"

#include "util/error.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::config_edit {
namespace {

Json value_of(const ConfigNode& node) {
  Json value = node.value;
  for (const ConfigNode& child : node.children) {
    if (value.is_array()) {
      value.push_back(value_of(child));
    } else {
      value[child.key] = value_of(child);
    }
  }
  return value;
}

Json::json_pointer pointer_to(std::span<const std::string> path) {
  Json::json_pointer pointer;
  for (const std::string& key : path) pointer /= key;
  return pointer;
}

Json nested(std::span<const std::string> path, const Json& value) {
  if (path.empty()) return value;
  const Json inner = nested(path.subspan(1), value);
  return path.front() == k_append ? Json::array({inner}) : Json::object({{path.front(), inner}});
}

/// Drops empty tables along `path`, because a TOML table without a header disappears with its last key.
Json without_empty_parents(Json value, std::span<const std::string> path) {
  for (; !path.empty(); path = path.first(path.size() - 1)) {
    const auto pointer = pointer_to(path);
    if (!value.contains(pointer) || value[pointer] != Json::object()) continue;
    if (Json& parent = value[pointer.parent_pointer()]; parent.is_object()) parent.erase(path.back());
  }
  return value;
}

}  // namespace

KeyPath operator/(KeyPath path, const std::string& key) {
  path.push_back(key);
  return path;
}

ConfigText::ConfigText(const Syntax& syntax, std::string_view text)
    : syntax_(syntax),
      mark_(text.starts_with(k_byte_order_mark) ? k_byte_order_mark : ""),
      text_(text.substr(mark_.size())) {
  if (!is_valid_utf8(text_) || contains(text_, '\0')) throw bad_argument("it is not UTF-8 text");
  try {
    root_ = syntax.parse(text_);
  } catch (const Error& error) {
    throw bad_argument(str_cat("it is not valid ", syntax.name, ": ", error.what()));
  }
  value_ = value_of(root_);
}

const Json& ConfigText::at(const KeyPath& path) const {
  static const Json absent;
  return nodes_to(path).size() > path.size() ? value_.at(pointer_to(path)) : absent;
}

std::vector<const ConfigNode*> ConfigText::nodes_to(const KeyPath& path) const {
  std::vector<const ConfigNode*> trail{&root_};
  for (const std::string& key : path) {
    const std::vector<ConfigNode>& children = trail.back()->children;
    if (trail.back()->value.is_array()) {
      const size_t number = parse_number<size_t>(key).value_or(children.size());
      if (number >= children.size()) break;
      trail.push_back(&children[number]);
    } else {
      // If a key is repeated, the last one wins.
      const auto found = std::ranges::find(children.rbegin(), children.rend(), key, &ConfigNode::key);
      if (found == children.rend()) break;
      trail.push_back(&*found);
    }
  }
  return trail;
}

void ConfigText::accept(const KeyPath& path, const Json& expected, const auto& edit) {
  const auto rejection = [&] {
    return bad_argument(str_cat("its layout at `", join(path, "."), "` cannot be edited safely"));
  };
  std::string edited;
  ConfigNode root;
  try {
    edited = edit();
  } catch (const std::out_of_range&) {
    throw rejection();
  }
  try {
    root = syntax_.parse(edited);
  } catch (const Error&) {
    throw rejection();
  }
  Json value = value_of(root);
  if (without_empty_parents(value, path) != without_empty_parents(expected, path)) throw rejection();
  text_ = std::move(edited);
  root_ = std::move(root);
  value_ = std::move(value);
}

void ConfigText::set(const KeyPath& path, const Json& value) {
  if (at(path) == value) return;
  const auto trail = nodes_to(path);
  const auto found = std::span(path).first(trail.size() - 1);
  const auto missing = std::span(path).subspan(found.size());
  const Json& deepest = trail.back()->value;
  const bool replaces = missing.empty() || deepest.is_null();
  if (!replaces && (missing.front() == k_append ? !deepest.is_array() : !deepest.is_object())) {
    throw bad_argument(str_cat(found.empty() ? "its top level" : str_cat('`', join(found, "."), '`'),
                               " is not a plain ", missing.front() == k_append ? "list" : "table of keys"));
  }
  const Json added = nested(missing.subspan(replaces ? 0 : 1), value);
  Json expected = value_;
  expected[pointer_to(std::span(path).first(found.size() + (replaces ? 0 : 1)))] = added;
  accept(path, expected, [&] {
    return replaces ? syntax_.replace(text_, trail, added) : syntax_.add(text_, trail, missing.front(), added);
  });
}

void ConfigText::remove(const KeyPath& path) {
  const auto trail = nodes_to(path);
  if (path.empty() || trail.size() <= path.size()) return;
  Json expected = value_;
  Json& parent = expected[pointer_to(path).parent_pointer()];
  if (parent.is_array()) {
    parent.erase(parse_number<size_t>(path.back()).value_or(0));
  } else {
    parent.erase(path.back());
  }
  accept(path, expected, [&] { return syntax_.remove(text_, trail); });
}

}  // namespace silica::config_edit
