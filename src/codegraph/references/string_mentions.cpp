#include "codegraph/references/string_mentions.hpp"

namespace silica::codegraph {

namespace {

bool is_quoted_name(const LexedFile& file, TokenId literal, std::string_view name) {
  const TokenId open = file.parent(literal);
  if (file[file.statement_start(open)] == "__all__") return file[literal].size() == name.size() + 2;
  if (file[literal - 1] == "->" || (file[literal - 1] == "(" && file[literal - 2] == "cast")) return true;
  // A docstring follows a colon too, but on a line of its own.
  if (file[literal - 1] == ":") return file[open] != "{" && !file.starts_line(literal);
  const bool is_generic = file.is_name(open - 1) && file[open - 1] != "Literal" &&
                          (is_upper(file[open - 1][0]) || file.is_any(open - 1, "list dict set tuple type frozenset"));
  return file[open] == "[" && is_generic && file.is_any(literal - 1, "[ ,") && is_upper(name[0]);
}

bool is_read(const LexedFile& file, TokenId literal, Range name) {
  const std::string_view before = std::string_view(file.text()).substr(0, name.begin);
  if (file.is_language("python")) return is_quoted_name(file, literal, name.of(file.text()));
  if (!file.is_language("rust")) return before.ends_with('$') && !before.ends_with("\\$");
  return file[file.parent(literal) - 1] == "!" && before.ends_with('{') && !before.ends_with("{{") &&
         contains(std::string_view("}:"), file.text()[name.end]);
}

}  // namespace

std::vector<StringMention> string_mentions(const LexedFile& file, std::string_view name) {
  std::vector<StringMention> mentions;
  if (name.empty() || !has_word("python kotlin scala rust", file.source().language()->name)) return mentions;
  const std::string& text = file.text();
  for (size_t at = text.find(name, 1); at != std::string::npos; at = text.find(name, at + name.size())) {
    const Range range = Range::between(at, at + name.size());
    const TokenId literal = file.at_offset(at) - 1;
    const Range whole = file.token(literal).range;
    if (!file.is_literal(literal) || whole.end < range.end || is_word_char(text[at - 1]) ||
        is_word_char(text[range.end]) || !is_read(file, literal, range))
      continue;
    const auto line =
        static_cast<uint32_t>(file.line(literal) + count_newlines(Range{whole.begin, range.begin}.of(text)));
    mentions.push_back({literal, range, line});
  }
  return mentions;
}

}  // namespace silica::codegraph
