#include "code/findings.hpp"

#include <array>
#include <span>

#include "base/strings.hpp"
#include "code/names.hpp"
#include "code/parse_arena.hpp"
#include "code/query.hpp"
#include "text/utf8.hpp"

namespace silica {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t k_longest_import = 4000;

struct Deadline {
  Clock::time_point time;
  std::stop_token stop;

  bool has_passed() const { return stop.stop_requested() || Clock::now() > time; }
};

template <class State>
bool is_past_deadline(State* state) {
  return static_cast<const Deadline*>(state->payload)->has_passed();
}

/// Supplies a last line end where the text has none: grammars expect one, and Swift's reads astray without it.
const char* read_text(void* payload, uint32_t offset, TSPoint /*position*/, uint32_t* length) {
  const auto& text = *static_cast<const std::string_view*>(payload);
  const bool lacks_line_end = offset == text.size() && !text.ends_with('\n');
  const std::string_view rest = lacks_line_end ? "\n" : text.substr(std::min<size_t>(offset, text.size()));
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
  Range range(TSNode node) const { return range_of(node, text_); }
  Range range(Role role) const { return has(role) ? range(node(role)) : Range{}; }
  std::string_view text(Role role, size_t most = k_longest_title) const {
    return first_characters(range(role).of(text_), most);
  }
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
    name = match.range(declared.name);
  }
  if (name.size() == 0) return;
  const Range node = match.range(Role::definition);
  const uint32_t body = match.has(Role::body) ? match.range(Role::body).begin : node.end;
  findings.definitions.push_back(
      {match.kind(), pattern, node, name, match.range(Role::scope), body, match.has(Role::clause)});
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

using Calls = std::vector<std::pair<uint32_t, Edge>>;  ///< With where the called name ends.

/// The call at a name among tokens that the grammar leaves unparsed, where only the text around it can tell.
std::optional<Edge> call_among_tokens(const Match& match, std::string_view text) {
  const Range name = match.range(Role::call_token);
  if (!text.substr(name.end).starts_with('(')) return std::nullopt;
  const std::string_view before = text.substr(0, name.begin);
  if (before.ends_with("fn ") || before.ends_with("struct ")) return std::nullopt;
  std::string_view receiver;
  if (before.ends_with('.') || before.ends_with("::")) {
    const size_t end = before.size() - (before.ends_with('.') ? 1 : 2);
    size_t begin = end;
    while (begin > 0 && end - begin < k_longest_title && (is_word_char(text[begin - 1]) || text[begin - 1] == ':'))
      --begin;
    const bool is_plain = begin < end && (begin == 0 || text[begin - 1] != '.');
    receiver = is_plain ? text.substr(begin, end - begin) : "?";
  }
  return edge_to_name(EdgeKind::call, match.line(Role::call_token), receiver, match.text(Role::call_token));
}

/// An object's name is not kept, since it could be taken for a namespace's.
std::string_view receiver_of(const Match& match) {
  if (!match.has(Role::object)) return match.text(Role::receiver);
  return match.text(Role::object) == "this" ? "this" : "?";
}

/// Some grammars take a function's head for a call of it.
void add_calls(Calls calls, Findings& findings) {
  std::vector<uint32_t> heads;
  heads.reserve(findings.definitions.size());
  for (const Definition& definition : findings.definitions) heads.push_back(definition.name.end);
  std::ranges::sort(heads);
  for (auto& [end, edge] : calls) {
    if (!std::ranges::binary_search(heads, end)) findings.edges.push_back(std::move(edge));
  }
}

void add_match(const Match& match, uint16_t pattern, Findings& findings) {
  if (match.has(Role::definition)) add_definition(match, pattern, findings);
  if (match.has(Role::comment)) findings.comments.push_back(match.range(Role::comment));
  if (match.has(Role::docstring)) findings.docstrings.push_back(match.range(Role::docstring));
  if (match.has(Role::decorator)) findings.decorators.push_back(match.range(Role::decorator));
  if (match.has(Role::items)) findings.items.push_back(match.range(Role::items));
  if (match.has(Role::package)) {
    // Scala may write a package in several clauses.
    const bool continues = !findings.package.empty() && findings.definitions.empty() && findings.edges.empty();
    if (findings.package.empty() || continues)
      findings.package += (continues ? "." : "") + dotted_name(match.text(Role::package));
  }
  if (match.has(Role::import_list)) {
    for (ImportedName& name : expand_import_list(match.text(Role::import_list, k_longest_import))) {
      findings.edges.push_back(
          {EdgeKind::import, match.line(Role::import_list), std::move(name.path), "", std::move(name.alias)});
    }
  }
  if (match.has(Role::base)) {
    findings.edges.push_back(edge_to_name(EdgeKind::base, match.line(Role::base), {}, match.text(Role::base)));
  }
  if (match.has(Role::export_name)) {
    findings.edges.push_back({EdgeKind::import, match.line(Role::export_name), std::string(k_own_module),
                              std::string(match.text(Role::export_name)),
                              std::string(match.has(Role::import_alias) ? match.text(Role::import_alias) : "default")});
  }
  if (match.has(Role::import)) {
    const bool is_default = match.has(Role::import_default);
    findings.edges.push_back({EdgeKind::import, match.line(Role::import),
                              std::string(unquoted(match.text(Role::import))),
                              std::string(is_default ? "default" : match.text(Role::import_member)),
                              std::string(match.text(is_default ? Role::import_default : Role::import_alias))});
  }
}

}  // namespace

std::optional<Findings> find_in_source(const Language& language, std::string_view text,
                                       std::chrono::milliseconds time_limit, const std::stop_token& stop) {
  const SymbolQuery& query = SymbolQuery::of(language);
  Deadline deadline{Clock::now() + time_limit, stop};

  const ParseArena arena;
  // The parser is deleted all the same, since a grammar's scanner has memory of its own.
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), language.grammar());
  const TSTree* tree = ts_parser_parse_with_options(parser.get(), nullptr, {&text, read_text, TSInputEncodingUTF8},
                                                    {&deadline, is_past_deadline<TSParseState>});
  if (tree == nullptr) return std::nullopt;

  TSQueryCursor* cursor = ts_query_cursor_new();
  const TSQueryCursorOptions options{&deadline, is_past_deadline<TSQueryCursorState>};
  ts_query_cursor_exec_with_options(cursor, query.get(), ts_tree_root_node(tree), &options);
  Findings findings;
  Calls calls;
  for (TSQueryMatch match; ts_query_cursor_next_match(cursor, &match);) {
    if (!query.accepts(match, text)) continue;
    const Match found(query, match, text);
    if (found.has(Role::call))
      calls.emplace_back(found.range(Role::call).end, edge_to_name(EdgeKind::call, found.line(Role::call),
                                                                   receiver_of(found), found.text(Role::call)));
    if (auto call = found.has(Role::call_token) ? call_among_tokens(found, text) : std::nullopt)
      calls.emplace_back(found.range(Role::call_token).end, std::move(*call));
    add_match(found, match.pattern_index, findings);
  }
  add_calls(std::move(calls), findings);
  if (deadline.has_passed()) return std::nullopt;
  return findings;
}

}  // namespace silica
