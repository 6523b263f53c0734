#include "extract/markup/properties.hpp"

#include <yaml-cpp/yaml.h>

#include <set>

#include "analysis/unicode.hpp"
#include "extract/markup/front_matter.hpp"
#include "util/hash.hpp"
#include "util/limits.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

std::string folded_case(std::string_view text) {
  return std::ranges::all_of(text, is_ascii) ? ascii_lower(text) : analysis::lower_case(repair_utf8(text));
}

bool is_whole_wikilink(std::string_view text) {
  return text.starts_with("[[") && text.find("]]") + 2 == text.size();
}

class PropertyReader {
 public:
  /// The keys of a nested table are joined to its own with a dot.
  void read_table(const YAML::Node& table, const std::string& prefix, size_t depth) {
    std::set<std::string> seen;
    for (const auto& item : table) {
      if (!item.first.IsScalar()) continue;
      if (!seen.insert(item.first.Scalar()).second)
        throw YAML::ParserException(item.first.Mark(), "a key is given twice");
      const std::string key = prefix + folded_case(trim(item.first.Scalar()));
      add(key, "");
      read_value(key, item.second, depth, false);
    }
  }

  std::vector<Edge> edges;

 private:
  void read_value(const std::string& key, const YAML::Node& value, size_t depth, bool is_item) {
    // YAML's aliases can make a value hold itself, or a small text stand for millions of values.
    constexpr size_t k_deepest = 20;
    constexpr size_t k_most_values = 50'000;
    if (depth > k_deepest || ++values_ > k_most_values)
      throw YAML::ParserException(value.Mark(), "it nests too deeply, or has too many values");
    if (value.IsMap()) return read_table(value, key + '.', depth + 1);
    if (value.IsScalar()) return read_scalar(key, value.Scalar(), is_item);
    for (const YAML::Node& item : value) read_value(key, item, depth + 1, true);
  }

  void read_scalar(const std::string& key, const std::string& text, bool is_item) {
    if (has_word("tags tag", key)) {
      // Only a list can have a tag with a space in it.
      const std::string listed = is_item ? text : replace_all(collapse_spaces(text), " ", ",");
      for (const std::string_view written : split(listed, ',')) {
        if (std::string tag = tag_key(written); !tag.empty()) {
          add(key, tag);
          edges.push_back({EdgeKind::tag, 1, std::move(tag)});
        }
      }
    } else if (has_word("aliases alias", key)) {
      for (const std::string_view name : is_item ? std::vector<std::string_view>{text} : split(text, ',')) {
        if (trim(name).empty()) continue;
        add(key, value_key(name));
        edges.push_back({EdgeKind::alias, 1, std::string(trim(name))});
      }
    } else if (const std::string value = value_key(text); !value.empty()) {
      add(key, value);
      if (is_whole_wikilink(trim(text)) && contains(value, '/')) add(key, std::string(file_name(value)));
    }
  }

  void add(const std::string& key, const std::string& value) { edges.push_back({EdgeKind::property, 1, key, value}); }

  size_t values_ = 0;
};

bool is_tag_character(char32_t c) {
  if (c < 0x80) return is_word_char(static_cast<char>(c)) || c == '-' || c == '/';
  const bool is_punctuation = (c >= 0x2000 && c <= 0x206F) || (c >= 0x2E00 && c <= 0x2E7F);
  return !is_punctuation && c != 0xA0 && c != 0x3000;
}

/// A tag follows white space or a table's bar, with only the marks of emphasis or of a quote between.
bool may_begin_tag(std::string_view prose, size_t at) {
  const size_t before = prose.substr(0, at).find_last_not_of("*_~=>");
  if (before == std::string_view::npos) return true;
  const char32_t c = previous_character(prose, before + 1);
  return is_space(prose[before]) || c == '|' || c == 0xA0 || c == 0x3000;
}

}  // namespace

std::string read_properties(std::string_view text, std::vector<Edge>& edges) {
  const std::string_view block = front_matter_block(text);
  if (block.empty()) return {};
  if (block.size() > k_max_yaml_size) return "it is too large";
  try {
    const YAML::Node top = YAML::Load(std::string(block));
    if (!top.IsMap()) return "it is not made of `key: value` lines";
    PropertyReader reader;
    reader.read_table(top, "", 0);
    std::ranges::move(reader.edges, std::back_inserter(edges));
    return {};
  } catch (const YAML::Exception& error) {
    const std::string_view advice = contains(block, "\n\t")                  ? "; indent with spaces"
                                    : error.msg == YAML::ErrorMsg::MAP_VALUE ? "; quote a value that has a colon"
                                                                             : "";
    return str_cat("line ", error.mark.line + 1, ": ", shorten(repair_utf8(error.msg), 100), advice);
  }
}

std::vector<std::pair<size_t, std::string_view>> find_tags(std::string_view prose) {
  std::vector<std::pair<size_t, std::string_view>> tags;
  for (size_t at = prose.find_first_of("#["); at < prose.size(); at = prose.find_first_of("#[", at)) {
    if (prose[at] == '[') {
      // In a wikilink, `#` names a heading.
      const size_t end = prose.substr(at, 2) == "[[" ? prose.find_first_of("[]\n", at + 2) : at;
      at = end < prose.size() && prose[end] == ']' ? end : at + 1;
      continue;
    }
    const size_t mark = at++;
    if (!may_begin_tag(prose, mark)) continue;
    for (size_t next = at; next < prose.size() && is_tag_character(next_character(prose, next));) at = next;
    const std::string_view name = prose.substr(mark + 1, at - mark - 1);
    if (!std::ranges::all_of(name, is_digit)) tags.emplace_back(mark, name);
  }
  return tags;
}

std::string tag_key(std::string_view tag) {
  tag = trim(tag);
  return folded_case(without_final_slashes(tag.substr(tag.starts_with('#') ? 1 : 0)));
}

std::string value_key(std::string_view value) {
  value = trim(value);
  if (is_whole_wikilink(value)) {
    value = trim(value.substr(2, value.find_first_of("|#]") - 2));
    if (value.ends_with(".md")) value.remove_suffix(3);
  }
  // The dictionary takes only short keys. The hash keeps long values apart.
  constexpr size_t k_longest = 60;
  const std::string key = collapse_spaces(folded_case(value));
  const std::string_view head = first_characters(key, k_longest);
  return head.size() == key.size() ? key : str_cat(head, hex(hash_bytes(key)));
}

}  // namespace silica::extract
