#include "code/names.hpp"

#include <utility>

#include "util/strings.hpp"

namespace silica::code {

std::string_view unquoted(std::string_view text) {
  const bool quoted =
      text.size() >= 2 && contains(std::string_view("\"'`"), text.front()) && text.back() == text.front();
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string dotted_name(std::string_view written) {
  constexpr std::string_view k_operator = "operator";
  if (std::ranges::all_of(written, is_word_char)) return std::string(written);
  // A test's name in quotes is a sentence.
  if (unquoted(written).size() < written.size()) return replace_all(collapse_spaces(unquoted(written)), ".", " ");
  if (written.starts_with('(') && written.ends_with(')')) written = written.substr(1, written.size() - 2);
  std::string name;
  int depth = 0;
  for (size_t at = 0; at < written.size(); ++at) {
    const std::string_view rest = written.substr(at);
    const bool at_start = name.empty() || name.back() == '.';
    const bool is_operator = rest.starts_with(k_operator) && rest.size() > k_operator.size() &&
                             !is_word_char(rest[k_operator.size()]) && is_ascii(rest[k_operator.size()]);
    // An operator's name is kept as written, brackets and all.
    if (at_start && depth == 0 && (is_operator || contains(std::string_view("<>=[+-!%^|/"), rest.front()))) {
      return name +
             collapse_spaces(is_operator && rest[k_operator.size()] == ' ' ? rest.substr(0, rest.find('(', 10)) : rest);
    }
    const char c = written[at];
    if (c == '<' || c == '[' || c == '{') {
      ++depth;
    } else if (depth > 0) {
      depth -= c == '>' || c == ']' || c == '}' ? 1 : 0;
    } else if (c == ':' || c == '.' || c == '\\') {
      if (!at_start) name += '.';
    } else if (is_space(c) && !at_start && !trim(rest).starts_with('.') && !trim(rest).starts_with(':') &&
               !trim(rest).starts_with('<')) {
      name += name.back() == ' ' ? "" : " ";
    } else if (!is_space(c) && c != '*' && c != '&') {
      name += c;
    }
  }
  // The object to which JavaScript assigns a definition is not part of its name.
  for (const std::string_view holder : {"module.", "exports.", "this."}) {
    if (name.starts_with(holder)) name.erase(0, holder.size());
  }
  return name.empty() ? collapse_spaces(written) : replace_all(trim(name), ".prototype.", ".");
}

std::vector<ImportedName> expand_import_list(std::string_view written) {
  std::vector<ImportedName> names;
  std::vector<std::string> prefixes{""};
  ImportedName current;
  bool in_alias = false;
  const auto finish = [&] {
    if (current.path == "self") current.path = ".";
    if (current.path == "_" || current.path.ends_with("._")) current.path.back() = '*';
    std::string path = prefixes.back() + current.path;
    while (path.ends_with('.')) path.pop_back();
    if (!current.path.empty() && !path.empty()) names.push_back({std::move(path), std::move(current.alias)});
    current = {};
    in_alias = false;
  };
  const auto is_name_char = [](char c) { return is_word_char(c) || !is_ascii(c) || c == '*'; };
  for (size_t at = 0; at < written.size(); ++at) {
    const std::string_view rest = written.substr(at);
    if (is_name_char(rest[0])) {
      const std::string_view word =
          rest.substr(0, static_cast<size_t>(std::ranges::find_if_not(rest, is_name_char) - rest.begin()));
      at += word.size() - 1;
      const bool is_keyword = current.path.empty() && rest.substr(word.size()).starts_with(' ') &&
                              has_word("import use function const", word);
      if (word == "as") {
        in_alias = true;
      } else if (!is_keyword) {
        (in_alias ? current.alias : current.path) += word;
      }
    } else if (rest.starts_with("//")) {
      at = std::min(written.find('\n', at), written.size());
    } else if (rest.starts_with("=>")) {
      in_alias = true;
    } else if (rest[0] == '{') {
      prefixes.push_back(prefixes.back() + std::exchange(current, {}).path);
    } else if (rest[0] == ',' || rest[0] == '}') {
      finish();
      if (rest[0] == '}' && prefixes.size() > 1) prefixes.pop_back();
    } else if (contains(std::string_view(".:\\"), rest[0]) && !current.path.empty() && !current.path.ends_with('.')) {
      current.path += '.';
    }
  }
  finish();
  return names;
}

}  // namespace silica::code
