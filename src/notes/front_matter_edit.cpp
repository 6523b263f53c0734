#include "notes/front_matter_edit.hpp"

#include "analysis/unicode.hpp"
#include "config_edit/config_text.hpp"
#include "config_edit/splicing.hpp"
#include "extract/markup/front_matter.hpp"
#include "extract/markup/properties.hpp"
#include "util/error.hpp"
#include "util/strings.hpp"

namespace silica::notes {
namespace {

Error broken_front_matter(std::string_view why) {
  return bad_argument(str_cat("the note is unchanged, as its front matter cannot be edited (", why, ')'));
}

/// Returns where the YAML lies between its two fences, or nothing if the note has no front matter.
std::optional<Range> find_yaml(std::string_view note) {
  std::string_view rest = note;
  if (trim_right(take_line(rest)) != "---") return std::nullopt;
  const size_t begin = note.size() - rest.size();
  const std::string_view first_line = rest.substr(0, rest.find('\n'));
  while (!rest.empty()) {
    const size_t end = note.size() - rest.size();
    if (has_word("--- ...", trim_right(take_line(rest)))) return Range::between(begin, end);
  }
  if (contains(first_line, ':')) throw broken_front_matter("no `---` closes it");
  return std::nullopt;
}

/// The YAML editor keeps a fraction as the text that spells it.
Json with_spelt_fractions(Json value) {
  if (value.is_number_float()) {
    std::string text = to_text(value);
    // YAML 1.1 reads 1e+20 as a string.
    if (!contains(text, '.')) text.insert(std::min(text.find('e'), text.size()), ".0");
    return config_edit::opaque(text);
  }
  if (value.is_structured()) {
    for (Json& item : value) item = with_spelt_fractions(item);
  }
  return value;
}

/// Obsidian takes `Tags` and `tags` for one property.
std::string key_as_written(const Json& properties, const std::string& key) {
  if (!properties.is_object() || properties.contains(key)) return key;
  for (const auto& item : properties.items()) {
    if (analysis::lower_case(item.key()) == analysis::lower_case(key)) return item.key();
  }
  return key;
}

/// `book.pages` names a key inside `book`, as it does in a filter.
config_edit::KeyPath path_of(const Json& properties, const std::string& key) {
  const std::string whole = key_as_written(properties, key);
  const size_t dot = key.find('.');
  if (dot == std::string::npos || properties.contains(whole)) return {whole};
  const std::string outer = key_as_written(properties, key.substr(0, dot));
  if (!properties.contains(outer) || !properties[outer].is_object()) return {whole};
  config_edit::KeyPath path = path_of(properties[outer], key.substr(dot + 1));
  path.insert(path.begin(), outer);
  return path;
}

/// Adds and removes single items, which keeps the list's layout and comments. Returns false if either is no list,
/// or they are long.
bool edit_list(config_edit::ConfigText& text, config_edit::KeyPath path, const Json& wanted) {
  constexpr size_t k_longest = 100;
  const Json old = text.at(path);
  if (!old.is_array() || !wanted.is_array() || old.empty() || wanted.empty() || old.size() + wanted.size() > k_longest)
    return false;
  std::vector<size_t> dropped;
  size_t kept = 0;
  for (size_t i = 0; i < old.size(); ++i) {
    if (kept < wanted.size() && old[i] == wanted[kept]) {
      ++kept;
    } else {
      dropped.push_back(i);
    }
  }
  path.emplace_back(config_edit::k_append);
  for (; kept < wanted.size(); ++kept) text.set(path, wanted[kept]);
  for (; !dropped.empty(); dropped.pop_back()) {
    path.back() = str_cat(dropped.back());
    text.remove(path);
  }
  return true;
}

std::string merge_into(std::string_view yaml, const nlohmann::ordered_json& changes) {
  try {
    config_edit::ConfigText text(config_edit::k_yaml, yaml);
    if (!text.at({}).is_object() && !text.at({}).is_null()) throw bad_argument("it is not made of `key: value` lines");
    for (const auto& change : changes.items()) {
      const config_edit::KeyPath key = path_of(text.at({}), change.key());
      if (change.value().is_null()) {
        text.remove(key);
      } else if (const Json value = with_spelt_fractions(change.value()); !edit_list(text, key, value)) {
        text.set(key, value);
      }
    }
    // The editor leaves `{}` in the place of the last key.
    std::string edited = text.text();
    const size_t braces = text.at({}) == Json::object() ? ('\n' + edited).find("\n{}") : std::string::npos;
    if (braces != std::string::npos && edited != yaml)
      edited.erase(braces, config_edit::line_end(edited, braces) - braces);
    return edited;
  } catch (const Error& error) {
    throw broken_front_matter(error.what());
  }
}

}  // namespace

std::string set_properties(std::string_view note, std::string_view json) {
  constexpr size_t k_most_keys = 500;
  const Json checked = parse_json(json);
  if (!checked.is_object()) throw bad_argument(R"(set must be a JSON object, such as {"status":"done"})");
  if (count_keys(checked) > k_most_keys) throw bad_argument(str_cat("set is over the limit of ", k_most_keys, " keys"));
  const auto changes = nlohmann::ordered_json::parse(json);

  const std::optional<Range> yaml = find_yaml(note);
  if (!yaml) {
    const std::string added = merge_into("", changes);
    return config_edit::splice(note, 0, 0, added.empty() ? "" : str_cat("---\n", added, "---\n"));
  }
  std::vector<Edge> properties;
  if (const std::string error = extract::read_properties(note, properties); !error.empty())
    throw broken_front_matter(error);
  const std::string edited = merge_into(yaml->of(note), changes);
  if (yaml->size() == 0) return config_edit::splice(note, yaml->begin, yaml->end, edited);
  const std::string_view below = note.substr(config_edit::line_end(note, yaml->end));
  if (edited.empty() && !below.starts_with("---")) return std::string(below);
  return str_cat(note.substr(0, yaml->begin), edited, note.substr(yaml->end));
}

}  // namespace silica::notes
