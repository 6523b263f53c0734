#include "codegraph/references/lexed_file.hpp"

#include <cstdlib>

#include "document/source_lines.hpp"
#include "util/memoize.hpp"

namespace silica::codegraph {

namespace {

/// Brackets in types are paired only this far, so that a long row of comparisons takes linear time.
constexpr TokenId k_longest_type = 120;

}  // namespace

LexedFile::LexedFile(const SourceFile& source, std::string text)
    : source_(source),
      syntax_(code::syntax_of(*source.language())),
      text_(std::move(text)),
      tokens_(code::lex(syntax_, text_)) {}

bool LexedFile::is_operand(TokenId id) const {
  constexpr std::string_view k_keywords =
      "return if else elif while for in is as not and or new throw raise yield await case switch do assert typeof "
      "sizeof "
      "instanceof delete goto catch with lambda extends implements throws import co_return co_await";
  return is_name(id) && (is_accessor(id - 1) || !is_any(id, k_keywords));
}

TokenId LexedFile::at_offset(size_t offset) const {
  const auto found =
      std::ranges::lower_bound(tokens_, offset, {}, [](const code::Token& each) { return size_t{each.range.begin}; });
  return static_cast<TokenId>(found - tokens_.begin());
}

TokenId LexedFile::first_on_line(uint32_t line) const {
  return static_cast<TokenId>(std::ranges::lower_bound(tokens_, line, {}, &code::Token::line) - tokens_.begin());
}

const std::vector<TokenId>& LexedFile::occurrences(std::string_view name) const {
  // Most files are asked for a few names. One pass for all is cheaper than very many passes.
  constexpr size_t k_most_passes = 64;
  if (!has_all_occurrences_ && occurrences_.size() == k_most_passes) {
    decltype(occurrences_) all;
    for (TokenId id = 0; id < count(); ++id) {
      if (is_name(id)) all[std::string((*this)[id])].push_back(id);
    }
    occurrences_.merge(all);
    has_all_occurrences_ = true;
  }
  return memoize(occurrences_, std::string(name), [&] {
    std::vector<TokenId> ids;
    for (TokenId id = 0; id < count() && !has_all_occurrences_; ++id) {
      if (tokens_[id].range.size() == name.size() && tokens_[id].kind == code::Token::Kind::name && (*this)[id] == name)
        ids.push_back(id);
    }
    return ids;
  });
}

bool LexedFile::is_accessor(TokenId id) const {
  const std::string_view sign = (*this)[id];
  if (token(id).kind != code::Token::Kind::sign || sign.empty()) return false;
  if (sign == "->" || sign == "?->") return has(code::Syntax::k_arrow_members);
  if (sign == ":") return is_language("lua");
  if (sign == "\\") return is_language("php") && is_name(id - 1) && token(id - 1).range.end == token(id).range.begin;
  if (sign == "::") return !is_language("haskell") && !is_language("julia");
  // Haskell composes functions with a dot that has spaces around it.
  return sign == "?." ||
         (sign == "." && (!is_language("haskell") || token(id - 1).range.end == token(id).range.begin) &&
          !is_language("php"));
}

TokenId LexedFile::arguments_of(TokenId name) const {
  TokenId next = name + 1;
  if (is_any(next, "! ?.") || ((*this)[next] == "::" && (*this)[next + 1] == "<")) ++next;
  if (const TokenId close = (*this)[next] == "<" ? closing_angle(next) : k_no_token; close != k_no_token)
    next = close + 1;
  return (*this)[next] == "(" && !starts_line(next) ? next : k_no_token;
}

TokenId LexedFile::pair_angle(TokenId from, TokenId step) const {
  int depth = 0;
  for (TokenId id = from; id >= 0 && id < count() && std::abs(id - from) < k_longest_type; id += step) {
    const std::string_view sign = (*this)[id];
    depth += sign == "<" ? 1 : sign == ">" ? -1 : 0;
    if (depth == 0) return id == from ? k_no_token : id;
    if (partner(id) != k_no_token) {
      if ((partner(id) - id) * step < 0) break;
      id = partner(id);
    } else if (is_any(id, "; && || == != === !== <= += -= / %")) {
      break;
    }
  }
  return k_no_token;
}

std::vector<TokenId> LexedFile::items_in(TokenId open) const {
  const TokenId close = (*this)[open] == "<" ? closing_angle(open) : partner(open);
  std::vector<TokenId> items;
  for (TokenId id = open + 1; id < close;) {
    if (id == open + 1 || (*this)[id - 1] == ",") items.push_back(id);
    const TokenId angle = (*this)[id] == "<" ? closing_angle(id) : k_no_token;
    id = angle != k_no_token ? angle + 1 : after(id);
  }
  return items;
}

bool LexedFile::starts_statement(TokenId id) const {
  if (id <= 0 || is_any(id - 1, "; {")) return true;
  if (!starts_line(id)) return (*this)[id - 1] == "}" && is_name(id) && !is_any(id, "from as");
  const bool continues = token(id - 1).kind == code::Token::Kind::sign && !is_any(id - 1, ") ] } > : * ? !! ! + -");
  return !continues && !is_accessor(id) && !is_any(parent(id), "( [");
}

TokenId LexedFile::statement_start(TokenId id) const {
  for (const TokenId limit = std::max(parent(id) + 1, id - 20 * k_longest_type); id > limit && !starts_statement(id);) {
    --id;
    if (partner(id) != k_no_token) id = std::min(id, partner(id));
  }
  return id;
}

TokenId LexedFile::path_start(TokenId name) const {
  while (is_accessor(name - 1) && is_name(name - 2) &&
         (is_operand(name - 2) || token(name - 2).range.end == token(name - 1).range.begin))
    name -= 2;
  return name;
}

std::string LexedFile::dotted_path(TokenId first, TokenId last) const {
  std::string path((*this)[first]);
  for (TokenId id = first + 2; id <= last; id += 2) path.append(1, '.').append((*this)[id]);
  return path;
}

/// The name can stand in a signature more than once, as in `func (get *T) get()` or `Color Color { get; }`.
TokenId LexedFile::find_name_token(const Section& symbol) const {
  const std::string_view name = symbol.name();
  const TokenId first = at_offset(symbol.signature.begin);
  const TokenId last = std::min(at_offset(symbol.signature.end), first + 4 * k_longest_type);
  TokenId found = k_no_token;
  for (TokenId id = first; id <= last; ++id) {
    if (!is_name(id) || (*this)[id] != name || (found != k_no_token && (parent(id) != parent(first) || id == last)))
      continue;
    const bool is_settled =
        is_callable(symbol.kind) || symbol.kind == SectionKind::prototype
            ? parent(id) == parent(first) && is_any(id + 1, "( < [ = : ?")
            : symbol.kind != SectionKind::impl &&
                  (syntax_.declarations != code::DeclarationStyle::type_first || (*this)[id + 1] != name);
    if (found == k_no_token || is_settled || symbol.kind == SectionKind::impl) found = id;
    if (is_settled) break;
  }
  // C names a type at the end of its `typedef`.
  if (found == k_no_token && symbol.kind == SectionKind::type) {
    for (TokenId id = first; id <= last_token(symbol); ++id) found = (*this)[id] == name ? id : found;
  }
  return found;
}

TokenId LexedFile::name_token(const Section& symbol) const {
  return memoize(name_tokens_, &symbol, [&] { return find_name_token(symbol); });
}

/// Elixir and Haskell define one function in several clauses, each under its name.
bool LexedFile::heads_clause(TokenId id, const Section& symbol) const {
  if (!is_callable(symbol.kind) || symbol.name() != (*this)[id]) return false;
  if (is_language("elixir")) return is_any(id - 1, "def defp defmacro defmacrop defguard defguardp spec");
  const auto indent = [&](TokenId each) {
    return token(each).range.begin - line_around(text_, token(each).range.begin).begin;
  };
  return is_language("haskell") && starts_line(id) && indent(id) == indent(name_token(symbol));
}

const Section* LexedFile::defined_at(TokenId id) const {
  const std::vector<Section>& symbols = source_.symbols();
  const std::string_view name = (*this)[id];
  const auto is_it = [&](const Section& symbol) {
    return symbol.title.ends_with(name) && (name_token(symbol) == id || heads_clause(id, symbol));
  };
  // Several symbols can begin on one line, and the one that began last may be inside this one.
  constexpr ptrdiff_t k_neighbours = 24;
  const auto after = std::ranges::upper_bound(symbols, line(id), {}, &Section::line);
  for (ptrdiff_t back = 1; back <= std::min(after - symbols.begin(), k_neighbours); ++back) {
    const Section& each = *(after - back);
    if (each.end_line < line(id)) break;
    if (is_it(each)) return &each;
  }
  for (const Section* around = source_.symbol_at(line(id)); around != nullptr;
       around = around->parent == k_no_section ? nullptr : &symbols[around->parent]) {
    if (is_it(*around)) return around;
  }
  return nullptr;
}

const Section* LexedFile::symbol_around(TokenId id, bool (*test)(SectionKind)) const {
  const std::vector<Section>& symbols = source_.symbols();
  auto after = std::ranges::upper_bound(symbols, line(id), {}, &Section::line);
  while (after != symbols.begin() && std::prev(after)->line == line(id) &&
         std::prev(after)->signature.begin > token(id).range.begin)
    --after;
  for (auto at = static_cast<uint32_t>(after - symbols.begin()) - 1; at != k_no_section; at = symbols[at].parent) {
    if (symbols[at].end_line >= line(id) && test(symbols[at].kind)) return &symbols[at];
  }
  return nullptr;
}

TokenId LexedFile::parameters_of(const Section& function) const {
  const TokenId name = name_token(function);
  if (name == k_no_token) return k_no_token;
  TokenId id = name + 1;
  while (is_any(id, "= : ? ?: async function *") || (id > name + 1 && (*this)[id] == (*this)[name])) ++id;
  if ((*this)[id] == "[") id = after(id);
  if ((*this)[id] == "<") id = closing_angle(id) + 1;
  return (*this)[id] == "(" && id > name ? id : k_no_token;
}

}  // namespace silica::codegraph
