#include "notes/lint.hpp"

#include "extract/markup/front_matter.hpp"
#include "extract/markup/markdown.hpp"
#include "extract/markup/wikilinks.hpp"
#include "notes/link_resolver.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"

namespace silica::notes {
namespace {

using Offset = std::optional<size_t>;

/// Blanks out each `$$` block, and returns the offset of one that is left open.
Offset blank_math(std::string& prose) {
  Offset open;
  for (size_t at = prose.find("$$"); at != std::string::npos; at = prose.find("$$", at + 2)) {
    if (at > 0 && prose[at - 1] == '\\') continue;
    if (open) prose.replace(*open, at + 2 - *open, at + 2 - *open, ' ');
    open = open ? Offset() : at;
  }
  return open;
}

/// Returns the offset of an unclosed highlight. One opens before a word and closes after a word in the same paragraph,
/// so `a == b` and `a==b` open none.
Offset open_highlight(std::string_view prose) {
  Offset open;
  size_t paragraph_end = 0;
  for (size_t at = prose.find("=="); at < prose.size(); at = prose.find("==", at)) {
    const size_t begin = std::exchange(at, std::min(prose.find_first_not_of('=', at), prose.size()));
    if (at - begin != 2) continue;
    if (open && paragraph_end < begin) return open;
    if (paragraph_end <= begin) paragraph_end = prose.find("\n\n", begin);
    const char before = begin == 0 ? ' ' : prose[begin - 1];
    if (open && !is_space(before)) {
      open.reset();
    } else if (!open && at < prose.size() && !is_space(prose[at]) && !is_word_char(before) && before != '\\') {
      open = begin;
    }
  }
  return open;
}

/// Finds a line with an unclosed `[[` or an unopened `]]`. `[[1], [2]]` counts as balanced.
Offset unbalanced_wikilink(std::string_view prose) {
  for (size_t offset = 0; !prose.empty();) {
    const std::string_view line = take_line(prose);
    const auto excess = std::ranges::count(line, '[') - std::ranges::count(line, ']');
    if (excess != 0 && contains(line, excess > 0 ? "[[" : "]]")) return offset;
    offset += line.size() + 1;
  }
  return std::nullopt;
}

std::vector<LintEntry> structure_errors(std::string_view text, extract::MarkdownProse prose) {
  std::vector<LintEntry> entries;
  const Lines lines(text);
  const auto add = [&](const char* failure, Offset offset) {
    if (offset) entries.push_back({"structure", failure, lines.line_at(*offset)});
  };
  if (!prose.front_matter_error.empty())
    entries.push_back({"structure", str_cat("front matter that does not parse (", prose.front_matter_error, ')'), 1});
  if (prose.open_fence_line != 0) entries.push_back({"structure", "unclosed code fence", prose.open_fence_line});
  std::fill_n(prose.text.begin(), extract::front_matter_block(text).size(), ' ');
  add("unbalanced $$ block", blank_math(prose.text));
  add("unbalanced == highlight", open_highlight(prose.text));
  add("unbalanced [[wikilink]]", unbalanced_wikilink(prose.text));
  return entries;
}

/// Returns why the walk skips the note, or an empty string if it does not.
std::string exclusion_of(const workspace::Folders& folders, const std::string& path) {
  for (const auto& folder : folders) {
    if (!is_within(path, folder->path)) continue;
    for (const workspace::WalkEntry& entry : folder->entries) {
      if (is_within(path, entry.path)) return entry.reason;
    }
  }
  return {};
}

void keep_dead_links(indexer::Indexer& index, const workspace::Folders& folders, const std::string& path,
                     std::vector<Edge>& edges) {
  std::erase_if(edges, [](const Edge& edge) {
    return edge.kind != EdgeKind::link || edge.member == extract::k_decision_mention;
  });
  if (edges.empty()) return;
  LinkResolver resolver(index.loader().workspace().root);
  resolver.update(folders);
  const auto resolves = [&](const Edge& edge) {
    return resolver.resolve(path, edge.target, edge.member) || resolver.leads_to_hidden(path, edge.target, edge.member);
  };
  std::erase_if(edges, resolves);
  if (edges.empty()) return;
  // Only aliases need the index.
  const auto reader = index.reader();
  reader->snapshot.for_each_file([&](index::FileRef ref) {
    const std::string_view note = reader->snapshot.path(ref);
    if (const auto id = is_note_path(note) ? resolver.id_of(note) : std::nullopt)
      resolver.set_aliases(*id, stored_edges(reader->snapshot, ref));
  });
  std::erase_if(edges, resolves);
}

}  // namespace

std::vector<LintEntry> lint_note(indexer::Indexer& index, const std::string& path, std::string text, LineSpan changed) {
  Document document{std::move(text)};
  extract::MarkdownProse prose = extract::read_markdown(document);
  std::erase_if(document.edges,
                [&](const Edge& edge) { return edge.line < changed.first || edge.line > changed.last; });
  std::vector<LintEntry> entries = structure_errors(document.text, std::move(prose));
  try {
    const auto scan = index.with_recovery([&] { return index.scan(); });
    if (std::string reason = exclusion_of(scan->folders, path); !reason.empty())
      entries.push_back({"excluded", std::move(reason), 1});
    index.with_recovery([&] { keep_dead_links(index, scan->folders, path, document.edges); });
  } catch (const Error& error) {
    log_warning(str_cat("the note is written, but its links are not checked: ", error.what()));
    return entries;
  }
  constexpr size_t k_max_entries = 200;
  for (const Edge& edge : document.edges) {
    if (entries.size() < k_max_entries) entries.push_back({"unresolved_link", edge.target, edge.line});
  }
  return entries;
}

}  // namespace silica::notes
