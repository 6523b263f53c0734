#include "code/findings.hpp"

#include <array>
#include <span>

#include "base/strings.hpp"
#include "code/query.hpp"

namespace silica {
namespace {

using Clock = std::chrono::steady_clock;

struct Deadline {
  Clock::time_point time;
  std::stop_token stop;

  bool has_passed() const { return stop.stop_requested() || Clock::now() > time; }
};

template <class State>
bool is_past_deadline(State* state) {
  return static_cast<const Deadline*>(state->payload)->has_passed();
}

const char* read_text(void* payload, uint32_t offset, TSPoint /*position*/, uint32_t* length) {
  const auto& text = *static_cast<const std::string_view*>(payload);
  const std::string_view rest = text.substr(std::min<size_t>(offset, text.size()));
  *length = static_cast<uint32_t>(rest.size());
  return rest.data();
}

struct Declared {
  TSNode name;
  bool is_function = false;
};

/// The name inside a declarator such as `*(*name(int))[3]`. Queries cannot recurse, so it is followed here.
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

std::string_view unquoted(std::string_view text) {
  const bool quoted =
      text.size() >= 2 && contains(std::string_view("\"'`"), text.front()) && text.back() == text.front();
  return quoted ? text.substr(1, text.size() - 2) : text;
}

/// The nodes of one match, by role.
class Match {
 public:
  Match(const SymbolQuery& query, const TSQueryMatch& match, std::string_view text) : text_(text) {
    for (const TSQueryCapture& capture : std::span(match.captures, match.capture_count)) {
      const Role role = query.role(capture.index);
      nodes_[static_cast<size_t>(role)] = &capture.node;
      if (role == Role::definition) kind_ = query.kind(capture.index);
    }
  }

  bool has(Role role) const { return nodes_[static_cast<size_t>(role)] != nullptr; }
  TSNode node(Role role) const { return *nodes_[static_cast<size_t>(role)]; }
  Range range(Role role) const { return has(role) ? range_of(node(role)) : Range{}; }
  std::string_view text(Role role) const { return range(role).of(text_).substr(0, k_longest_title); }
  uint32_t line(Role role) const { return ts_node_start_point(node(role)).row + 1; }
  SectionKind kind() const { return kind_; }

 private:
  std::string_view text_;
  std::array<const TSNode*, k_role_count> nodes_{};
  SectionKind kind_ = SectionKind::text;
};

void add_definition(const Match& match, uint16_t pattern, Findings& findings) {
  Range name = match.range(Role::name);
  if (match.has(Role::declarator)) {
    const Declared declared = follow_declarator(match.node(Role::declarator));
    if (match.kind() == SectionKind::prototype && !declared.is_function) return;
    name = range_of(declared.name);
  }
  if (name.size() == 0) return;
  const Range node = match.range(Role::definition);
  const uint32_t body = match.has(Role::body) ? match.range(Role::body).begin : node.end;
  findings.definitions.push_back({match.kind(), pattern, node, name, match.range(Role::scope), body});
}

/// An edge to the last part of a dotted name, with the rest as its `member`.
Edge edge_to_name(EdgeKind kind, uint32_t line, std::string_view receiver, std::string_view written) {
  Edge edge{kind, line, dotted_name(written)};
  if (const size_t dot = edge.target.rfind('.'); dot != std::string::npos) {
    edge.member = edge.target.substr(0, dot);
    edge.target.erase(0, dot + 1);
  } else if (!receiver.empty()) {
    // Of a receiver that is no plain name, it matters only that there is one.
    const auto is_plain = [](char c) { return is_word_char(c) || contains(std::string_view(".:$\\"), c); };
    edge.member = std::ranges::all_of(receiver, is_plain) ? dotted_name(receiver) : "?";
  }
  return edge;
}

void add_match(const Match& match, uint16_t pattern, Findings& findings) {
  if (match.has(Role::definition)) add_definition(match, pattern, findings);
  if (match.has(Role::comment)) findings.comments.push_back(match.range(Role::comment));
  if (match.has(Role::docstring)) findings.docstrings.push_back(match.range(Role::docstring));
  if (match.has(Role::decorator)) findings.decorators.push_back(match.range(Role::decorator));
  if (match.has(Role::base)) {
    findings.edges.push_back(edge_to_name(EdgeKind::base, match.line(Role::base), {}, match.text(Role::base)));
  }
  if (match.has(Role::call)) {
    findings.edges.push_back(
        edge_to_name(EdgeKind::call, match.line(Role::call), match.text(Role::receiver), match.text(Role::call)));
  }
  if (match.has(Role::import)) {
    findings.edges.push_back(
        {EdgeKind::import, match.line(Role::import), std::string(unquoted(match.text(Role::import))),
         std::string(match.text(Role::import_member)), std::string(match.text(Role::import_alias))});
  }
}

}  // namespace

std::optional<Findings> find_in_source(const Language& language, std::string_view text,
                                       std::chrono::milliseconds time_limit, const std::stop_token& stop) {
  thread_local const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  const SymbolQuery& query = SymbolQuery::of(language);
  Deadline deadline{Clock::now() + time_limit, stop};

  ts_parser_set_language(parser.get(), language.grammar());
  const std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree(
      ts_parser_parse_with_options(parser.get(), nullptr, {&text, read_text, TSInputEncodingUTF8},
                                   {&deadline, is_past_deadline<TSParseState>}),
      ts_tree_delete);
  if (!tree) return std::nullopt;

  const std::unique_ptr<TSQueryCursor, decltype(&ts_query_cursor_delete)> cursor(ts_query_cursor_new(),
                                                                                 ts_query_cursor_delete);
  const TSQueryCursorOptions options{&deadline, is_past_deadline<TSQueryCursorState>};
  ts_query_cursor_exec_with_options(cursor.get(), query.get(), ts_tree_root_node(tree.get()), &options);
  Findings findings;
  for (TSQueryMatch match; ts_query_cursor_next_match(cursor.get(), &match);) {
    if (query.accepts(match, text)) add_match(Match(query, match, text), match.pattern_index, findings);
  }
  if (deadline.has_passed()) return std::nullopt;
  return findings;
}

std::string dotted_name(std::string_view written) {
  constexpr std::string_view k_operator = "operator";
  written = unquoted(written);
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
    if (c == '<' || c == '[') {
      ++depth;
    } else if (depth > 0) {
      depth -= c == '>' || c == ']' ? 1 : 0;
    } else if (c == ':' || c == '.' || c == '\\') {
      if (!at_start) name += '.';
    } else if (!is_space(c) && c != '*' && c != '&') {
      name += c;
    }
  }
  return name.empty() ? collapse_spaces(written) : name;
}

}  // namespace silica
