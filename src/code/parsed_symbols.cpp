#include "code/parsed_symbols.hpp"

#include <array>
#include <span>

#include "code/names.hpp"
#include "code/parse_arena.hpp"
#include "code/query.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::code {
namespace {

constexpr size_t k_max_import_length = 4000;

template <class State>
bool is_past_deadline(State* state) {
  return static_cast<const Deadline*>(state->payload)->has_passed();
}

/// Appends a missing final newline, because grammars expect one and Swift's misparses without it.
const char* read_text(void* payload, uint32_t offset, TSPoint /*position*/, uint32_t* length) {
  const auto& text = *static_cast<const std::string_view*>(payload);
  const bool lacks_line_end = offset == text.size() && !text.ends_with('\n');
  const std::string_view rest = lacks_line_end ? "\n" : text.substr(std::min<size_t>(offset, text.size()));
  *length = static_cast<uint32_t>(rest.size());
  return rest.data();
}

bool has_failed(TSParseState* state) {
  return state->has_error || is_past_deadline(state);
}

/// Returns null if `gives_up` says so. The tree lives as long as the thread's arena.
const TSTree* parse_tree(const Language& language, std::string_view text, Deadline deadline,
                         bool (*gives_up)(TSParseState*)) {
  // The parser must be deleted despite the arena, because a grammar's scanner allocates its own memory.
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), language.grammar());
  return ts_parser_parse_with_options(parser.get(), nullptr, {&text, read_text, TSInputEncodingUTF8},
                                      {&deadline, gives_up});
}

/// Returns the text after the tree's last node. Kotlin's scanner can skip the rest of a file, and report no error.
Range skipped_end(TSNode root, std::string_view text) {
  const uint32_t count = ts_node_child_count(root);
  const uint32_t end = count > 0 ? range_of(ts_node_child(root, count - 1), text).end : range_of(root, text).end;
  return Range::between(end, end + trim_right(text.substr(end)).size());
}

/// A missing mark that the grammar hides has no node, and shows only in its parent.
bool hides_error(TSNode node) {
  TSTreeCursor cursor = ts_tree_cursor_new(node);
  for (bool more = ts_tree_cursor_goto_first_child(&cursor); more; more = ts_tree_cursor_goto_next_sibling(&cursor)) {
    if (ts_node_has_error(ts_tree_cursor_current_node(&cursor))) return false;
  }
  return true;
}

/// Records the node if it is an error or a long literal, and tells whether one may lie below it.
bool note_flaw(TSNode node, std::string_view text, ParsedSymbols& parsed) {
  const Range range = range_of(node, text);
  const bool has_error = ts_node_has_error(node);
  if (has_error && (ts_node_is_error(node) || ts_node_is_missing(node) || hides_error(node))) {
    const uint32_t end = std::max(range.end, 1U);
    if (parsed.errors.empty() || parsed.errors.back().end < end)
      parsed.errors.push_back({std::min(range.begin, end - 1), end});
  }
  if (has_error) return true;
  if (ts_node_start_point(node).row == ts_node_end_point(node).row) return false;
  const std::string_view type = ts_node_type(node);
  // A literal's content by itself may be code that an error made the scanner misread.
  const bool is_literal = (contains(type, "string") && type != "concatenated_string" && !type.ends_with("content")) ||
                          has_word("heredoc heredoc_body nowdoc quasiquote sigil text jsx_text", type);
  if (is_literal && range.size() > 0) parsed.long_literals.push_back(range);
  return !is_literal;
}

void find_errors(TSNode root, std::string_view text, ParsedSymbols& parsed) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  while (true) {
    if (note_flaw(ts_tree_cursor_current_node(&cursor), text, parsed) && ts_tree_cursor_goto_first_child(&cursor))
      continue;
    while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
      if (!ts_tree_cursor_goto_parent(&cursor)) return;
    }
  }
}

struct Declared {
  TSNode name;
  bool is_function = false;
};

/// Finds the name inside a declarator such as `*(*name(int))[3]`, which a query cannot do without recursion.
Declared follow_declarator(TSNode node) {
  constexpr std::string_view k_field = "declarator";
  Declared declared{node};
  while (std::string_view(ts_node_type(declared.name)).ends_with(k_field)) {
    const std::string_view type = ts_node_type(declared.name);
    TSNode inner = ts_node_child_by_field_name(declared.name, k_field.data(), k_field.size());
    if (ts_node_is_null(inner)) inner = ts_node_named_child(declared.name, 0);
    if (ts_node_is_null(inner)) break;
    if (type != "parenthesized_declarator") declared.is_function = type == "function_declarator";
    declared.name = inner;
  }
  return declared;
}

/// A Match holds the captured nodes of one query match, by CaptureKind.
class Match {
 public:
  Match(const SymbolQuery& query, const TSQueryMatch& match, std::string_view text) : text_(text) {
    for (const TSQueryCapture& capture : std::span(match.captures, match.capture_count)) {
      const CaptureKind capture_kind = query.capture_kind(capture.index);
      nodes_[static_cast<size_t>(capture_kind)] = &capture.node;
      if (capture_kind == CaptureKind::definition) kind_ = query.kind(capture.index);
    }
  }

  bool has(CaptureKind capture_kind) const { return nodes_[static_cast<size_t>(capture_kind)] != nullptr; }
  TSNode node(CaptureKind capture_kind) const { return *nodes_[static_cast<size_t>(capture_kind)]; }
  Range range(TSNode node) const { return range_of(node, text_); }
  Range range(CaptureKind capture_kind) const { return has(capture_kind) ? range(node(capture_kind)) : Range{}; }
  std::string_view text(CaptureKind capture_kind, size_t most = k_max_title_length) const {
    return first_characters(range(capture_kind).of(text_), most);
  }
  uint32_t line(CaptureKind capture_kind) const { return ts_node_start_point(node(capture_kind)).row + 1; }
  SectionKind kind() const { return kind_; }

 private:
  std::string_view text_;
  std::array<const TSNode*, k_capture_kind_count> nodes_{};
  SectionKind kind_ = SectionKind::text;
};

void add_definition(const Match& match, uint16_t pattern, ParsedSymbols& parsed) {
  Range name = match.range(CaptureKind::name);
  if (match.has(CaptureKind::declarator)) {
    const Declared declared = follow_declarator(match.node(CaptureKind::declarator));
    if (match.kind() == SectionKind::prototype && !declared.is_function) return;
    name = match.range(declared.name);
  }
  if (name.size() == 0) return;
  const Range node = match.range(CaptureKind::definition);
  const uint32_t body = match.has(CaptureKind::body) ? match.range(CaptureKind::body).begin : node.end;
  parsed.definitions.push_back(
      {match.kind(), pattern, node, name, match.range(CaptureKind::scope), body, match.has(CaptureKind::clause)});
}

/// Makes an edge to the last part of a dotted name, with the rest as its `member`.
Edge edge_to_name(EdgeKind kind, uint32_t line, std::string_view receiver, std::string_view written) {
  Edge edge{kind, line, dotted_name(written)};
  if (const size_t dot = edge.target.rfind('.'); dot != std::string::npos) {
    edge.member = edge.target.substr(0, dot);
    edge.target.erase(0, dot + 1);
  } else if (!receiver.empty()) {
    // A complex receiver cannot be resolved, so only its presence is recorded.
    const auto is_plain = [](char c) { return is_word_char(c) || contains(std::string_view(".:$\\"), c); };
    edge.member = std::ranges::all_of(receiver, is_plain) ? dotted_name(receiver) : "?";
  }
  return edge;
}

using Calls = std::vector<std::pair<uint32_t, Edge>>;  ///< Each call is paired with the end offset of its name.

/// Recognizes a call from the surrounding text, where the grammar leaves the tokens unparsed.
std::optional<Edge> call_among_tokens(const Match& match, std::string_view text) {
  const Range name = match.range(CaptureKind::call_token);
  if (!text.substr(name.end).starts_with('(')) return std::nullopt;
  const std::string_view before = text.substr(0, name.begin);
  if (before.ends_with("fn ") || before.ends_with("struct ")) return std::nullopt;
  std::string_view receiver;
  if (before.ends_with('.') || before.ends_with("::")) {
    const size_t end = before.size() - (before.ends_with('.') ? 1 : 2);
    size_t begin = end;
    while (begin > 0 && end - begin < k_max_title_length && (is_word_char(text[begin - 1]) || text[begin - 1] == ':'))
      --begin;
    const bool is_plain = begin < end && (begin == 0 || text[begin - 1] != '.');
    receiver = is_plain ? text.substr(begin, end - begin) : "?";
  }
  return edge_to_name(EdgeKind::call, match.line(CaptureKind::call_token), receiver,
                      match.text(CaptureKind::call_token));
}

/// An object's name is not kept, since it could be taken for a namespace's.
std::string_view receiver_of(const Match& match) {
  if (!match.has(CaptureKind::object)) return match.text(CaptureKind::receiver);
  return match.text(CaptureKind::object) == "this" ? "this" : "?";
}

/// Some grammars parse a function's header as a call to that function, so such calls are dropped.
void add_calls(Calls calls, ParsedSymbols& parsed) {
  std::vector<uint32_t> heads;
  heads.reserve(parsed.definitions.size());
  for (const Definition& definition : parsed.definitions) heads.push_back(definition.name.end);
  std::ranges::sort(heads);
  for (auto& [end, edge] : calls) {
    if (!std::ranges::binary_search(heads, end)) parsed.edges.push_back(std::move(edge));
  }
}

void add_match(const Match& match, uint16_t pattern, ParsedSymbols& parsed) {
  if (match.has(CaptureKind::definition)) add_definition(match, pattern, parsed);
  if (match.has(CaptureKind::comment)) parsed.comments.push_back(match.range(CaptureKind::comment));
  if (match.has(CaptureKind::docstring)) parsed.docstrings.push_back(match.range(CaptureKind::docstring));
  if (match.has(CaptureKind::decorator)) parsed.decorators.push_back(match.range(CaptureKind::decorator));
  if (match.has(CaptureKind::items)) parsed.items.push_back(match.range(CaptureKind::items));
  if (match.has(CaptureKind::misread)) parsed.misread.push_back(match.range(CaptureKind::misread));
  if (match.has(CaptureKind::package)) {
    // Scala may write a package in several clauses.
    const bool continues = !parsed.package.empty() && parsed.definitions.empty() && parsed.edges.empty();
    if (parsed.package.empty() || continues)
      parsed.package += (continues ? "." : "") + dotted_name(match.text(CaptureKind::package));
  }
  if (match.has(CaptureKind::import_list)) {
    for (ImportedName& name : expand_import_list(match.text(CaptureKind::import_list, k_max_import_length))) {
      parsed.edges.push_back(
          {EdgeKind::import, match.line(CaptureKind::import_list), std::move(name.path), "", std::move(name.alias)});
    }
  }
  if (match.has(CaptureKind::base)) {
    parsed.edges.push_back(
        edge_to_name(EdgeKind::base, match.line(CaptureKind::base), {}, match.text(CaptureKind::base)));
  }
  if (match.has(CaptureKind::export_name)) {
    parsed.edges.push_back(
        {EdgeKind::import, match.line(CaptureKind::export_name), std::string(k_own_module),
         std::string(match.text(CaptureKind::export_name)),
         std::string(match.has(CaptureKind::import_alias) ? match.text(CaptureKind::import_alias) : "default")});
  }
  if (match.has(CaptureKind::import)) {
    const bool is_default = match.has(CaptureKind::import_default);
    parsed.edges.push_back(
        {EdgeKind::import, match.line(CaptureKind::import), std::string(unquoted(match.text(CaptureKind::import))),
         std::string(is_default ? "default" : match.text(CaptureKind::import_member)),
         std::string(match.text(is_default ? CaptureKind::import_default : CaptureKind::import_alias))});
  }
}

}  // namespace

std::optional<ParsedSymbols> find_in_source(const Language& language, std::string_view text, const Deadline& deadline,
                                            std::string_view original) {
  const SymbolQuery& query = SymbolQuery::of(language);
  const ParseArena arena;
  const TSTree* tree = parse_tree(language, text, deadline, is_past_deadline<TSParseState>);
  if (tree == nullptr) return std::nullopt;
  const TSNode root = ts_tree_root_node(tree);
  const Range skipped = skipped_end(root, text);
  if (!original.empty()) text = original;

  Deadline payload = deadline;
  TSQueryCursor* cursor = ts_query_cursor_new();
  const TSQueryCursorOptions options{&payload, is_past_deadline<TSQueryCursorState>};
  ts_query_cursor_exec_with_options(cursor, query.get(), root, &options);
  ParsedSymbols parsed;
  Calls calls;
  for (TSQueryMatch match; ts_query_cursor_next_match(cursor, &match);) {
    if (!query.accepts(match, text)) continue;
    const Match found(query, match, text);
    if (found.has(CaptureKind::call))
      calls.emplace_back(found.range(CaptureKind::call).end,
                         edge_to_name(EdgeKind::call, found.line(CaptureKind::call), receiver_of(found),
                                      found.text(CaptureKind::call)));
    if (auto call = found.has(CaptureKind::call_token) ? call_among_tokens(found, text) : std::nullopt)
      calls.emplace_back(found.range(CaptureKind::call_token).end, std::move(*call));
    add_match(found, match.pattern_index, parsed);
  }
  add_calls(std::move(calls), parsed);
  if (ts_node_has_error(root)) find_errors(root, text, parsed);
  if (skipped.size() > 0) {
    parsed.errors.push_back(skipped);
    parsed.errors = merged(std::move(parsed.errors));
  }
  if (deadline.has_passed()) return std::nullopt;
  return parsed;
}

bool parses_cleanly(const Language& language, std::string_view text, const Deadline& deadline) {
  const ParseArena arena;
  const TSTree* tree = parse_tree(language, text, deadline, has_failed);
  return tree != nullptr && !ts_node_has_error(ts_tree_root_node(tree)) &&
         skipped_end(ts_tree_root_node(tree), text).size() == 0;
}

std::vector<Range> merged(std::vector<Range> ranges) {
  std::ranges::sort(ranges, {}, &Range::begin);
  std::vector<Range> joined;
  for (const Range range : ranges) {
    if (joined.empty() || range.begin > joined.back().end) joined.push_back(range);
    joined.back().end = std::max(joined.back().end, range.end);
  }
  return joined;
}

}  // namespace silica::code
