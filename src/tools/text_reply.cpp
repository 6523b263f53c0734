#include "tools/text_reply.hpp"

#include <map>
#include <span>

#include "tools/text_hits.hpp"
#include "util/error.hpp"
#include "util/lines.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::tools {

namespace {

/// Lists that have no pages stop here, well within the limit of a reply.
constexpr size_t k_unpaged_room = 12'000;

void print_some(Printer& out, const auto& items, Ink ink, const auto& text_of) {
  const size_t end = out.size() + k_unpaged_room;
  size_t left = items.size();
  for (auto item = items.begin(); left > 0 && out.size() < end; ++item, --left)
    out.line(shorten(text_of(*item), 1000), ink);
  if (left > 0) out.line(str_cat("and ", left, " more"), Ink::faint);
}

void print_failures(Printer& out, const std::map<std::string, std::string>& failed, size_t unconverted) {
  print_some(out, failed, Ink::warning,
             [](const auto& file) { return str_cat("failed: ", file.first, ": ", file.second); });
  if (unconverted > 0)
    out.line(
        str_cat("No text in ", count_of(unconverted, "document"), "; see `silica-core files --status unconverted`."),
        Ink::warning);
}

void print(Printer& out, const InitReply& reply) {
  out.line(str_cat("Indexed ", count_of(reply.index.docs, "file"), " in ", reply.root));
  if (!reply.skipped.empty()) out.line("Skipped: " + shorten(join(reply.skipped, " "), k_unpaged_room));
  print_failures(out, reply.failed, reply.unconverted);
  print_excluded(out, reply.excluded, 0);
  out.line("Next: " + reply.next, Ink::faint);
}

void print(Printer& out, const IndexReply& reply) {
  out.line(str_cat(count_of(reply.index.docs, "file"), " in the index, ", reply.changed, " changed"));
  print_failures(out, reply.failed, reply.unconverted);
  if (const auto& made = reply.embeddings)
    out.line(str_cat(count_of(made->sections, "vector"), " from ", made->model, ", ", made->embedded, " new"));
  if (reply.error) out.line(str_cat(name_of(reply.error->code()), ": ", reply.error->what()), Ink::warning);
}

/// A folder is named once, above its files.
void print(Printer& out, const FilesReply& reply) {
  if (!reply.hint.empty()) out.line("Note: " + reply.hint + '.', Ink::warning);
  if (reply.map) {
    for (const std::string_view line : split(*reply.map, '\n')) out.line(line);
    return print_pending(out, reply.index.pending);
  }
  if (reply.tags) {
    for (const TagCount& tag : *reply.tags) out.line(str_cat('#', tag.tag, ' ', tag.count));
    if (reply.total == 0) out.line("No tags.", Ink::faint);
    print_next_page(out, reply.next_cursor);
    return print_pending(out, reply.index.pending);
  }
  const auto folder_of = [](const FileRow& row) { return std::string(parent_path(without_final_slashes(row.path))); };
  std::map<std::string, std::vector<const FileRow*>> by_folder;
  for (const FileRow& row : reply.files) by_folder[folder_of(row)].push_back(&row);
  for (const auto& [folder, rows] : by_folder) {
    const bool has_heading = !folder.empty() && rows.size() > 1;
    if (has_heading) out.line(folder + '/', Ink::path);
    for (const FileRow* row : rows) {
      out.put(has_heading ? "  " + row->path.substr(folder.size() + 1) : row->path);
      const bool is_cold = reply.index.state == IndexStatus::State::cold;
      if (row->status != (is_cold ? FileStatus::changed : FileStatus::indexed))
        out.put(str_cat("  ", name_of(row->status), row->reason.empty() ? "" : ":"), Ink::warning);
      if (!row->reason.empty())
        out.put(str_cat(row->status == FileStatus::indexed ? "  " : " ", row->reason), Ink::faint);
      out.line(row->source_state ? str_cat("  (sidecar ", name_of(*row->source_state), ')') : "", Ink::faint);
    }
  }
  std::vector<std::string> counts;
  for (size_t status = 0; status < k_file_status_count; ++status) {
    if (reply.counts[status] > 0)
      counts.push_back(str_cat(reply.counts[status], ' ', name_of(static_cast<FileStatus>(status))));
  }
  if (reply.total == 0) out.put(counts.empty() ? "No files." : "No such files, of ", Ink::faint);
  out.line(join(counts, ", "), Ink::faint);
  print_next_page(out, reply.next_cursor);
  // A file that has not been read yet may turn out to have the status that was asked for.
  const size_t unread = reply.total == 0 ? reply.counts[static_cast<size_t>(FileStatus::changed)] : 0;
  print_pending(out, reply.is_from_index ? reply.index.pending : unread);
}

/// A member is indented under its type, so it needs only its own name.
void print_outline(Printer& out, std::span<const OutlineRow> rows) {
  std::vector<const OutlineRow*> above;
  for (const OutlineRow& row : rows) {
    while (!above.empty() && above.back()->level >= row.level) above.pop_back();
    std::string_view title = row.title;
    if (!above.empty() && row.end_line && title.starts_with(above.back()->title + '.'))
      title.remove_prefix(above.back()->title.size() + 1);
    out.put(std::string(2 * std::min<size_t>(above.size(), 8), ' '));
    out.put(row.end_line && row.end_line != row.line ? str_cat(row.line, '-', *row.end_line) : str_cat(row.line),
            Ink::number);
    out.line(
        str_cat(' ', title, row.kind.empty() || has_word("function method", row.kind) ? "" : " (" + row.kind + ')'));
    above.push_back(&row);
  }
}

void print_lines(Printer& out, const ReadReply& reply) {
  std::string_view rest = reply.text;
  const std::vector<PageStart> pages = reply.page_map.value_or(std::vector<PageStart>());
  auto page = pages.begin();
  for (uint64_t number = reply.start; number <= reply.end; ++number) {
    for (; page != pages.end() && page->line <= number; ++page)
      out.line(str_cat("p. ", page->page, page->page_label ? " (printed " + *page->page_label + ")" : ""), Ink::title);
    out.put(str_cat(number, ':'), Ink::number);
    out.line(take_line(rest));
  }
}

void print(Printer& out, const ReadReply& reply) {
  out.put(reply.path, Ink::path);
  if (!reply.is_outline_only && reply.end > 0) out.put(str_cat(' ', reply.start, '-', reply.end), Ink::faint);
  if (reply.lines)
    out.put(
        reply.is_outline_only || reply.end == 0 ? ' ' + count_of(*reply.lines, "line") : str_cat(" of ", *reply.lines),
        Ink::faint);
  out.line(str_cat(reply.pages ? ", " + count_of(*reply.pages, "page") : "", ", version ", reply.version,
                   reply.has_crlf ? ", CRLF" : "", reply.has_bom ? ", BOM" : ""),
           Ink::faint);
  if (reply.source && reply.source_state)
    out.line(str_cat("stands for ", *reply.source, " (", name_of(*reply.source_state), ')'), Ink::faint);
  if (reply.is_outline_only) {
    print_outline(out, reply.outline.rows);
    if (reply.outline.rows.empty()) out.line("No headings or symbols.");
  }
  print_lines(out, reply);
  if (reply.next_column)
    out.line(str_cat("The rest of that line: ", out.argument("start", str_cat(reply.end)), ' ',
                     out.argument("column", str_cat(*reply.next_column))),
             Ink::warning);
  if (reply.image && reply.image->path) out.line("Image: " + *reply.image->path);
  if (reply.next_start) out.line("More: " + out.argument("start", str_cat(*reply.next_start)), Ink::warning);
  if (reply.wants_outline) {
    const std::vector<OutlineRow>& rows = reply.outline.rows;
    print_outline(out, {std::ranges::upper_bound(rows, reply.end, {}, &OutlineRow::line), rows.end()});
    if (reply.outline.truncated) out.line("The whole outline: " + out.argument("outline"), Ink::warning);
  }
  // Only someone who read from the top could take the text for the whole note.
  if (!reply.warning.empty() && (reply.start == 1 || reply.truncated)) out.line(reply.warning, Ink::warning);
}

void print(Printer& out, const CodePackReply& reply) {
  for (std::string_view rest = reply.text; !rest.empty();) {
    const bool is_cut_short = !contains(rest, '\n');
    const std::string_view text = take_line(rest);
    const size_t digits = std::min(text.find_first_not_of("0123456789-"), text.size());
    out.put(text.substr(0, digits), Ink::number);
    out.put(text.substr(digits), text.starts_with("## ") ? Ink::title : Ink::plain);
    if (!is_cut_short) out.line();
  }
}

void print(Printer& out, const ImportReply& reply) {
  print_some(out, reply.notes, Ink::plain, [](const std::string& note) { return "wrote " + note; });
  print_some(out, reply.previous_paths, Ink::faint,
             [](const auto& kept) { return str_cat("the old ", kept.first, " is kept in ", kept.second); });
  print_some(out, reply.warnings, Ink::warning,
             [](const auto& file) { return str_cat(file.first, ": ", file.second); });
  print_failures(out, reply.failed, 0);
  if (reply.notes.empty() && reply.failed.empty()) out.line("Nothing to import.");
}

void print(Printer& out, const WriteNoteReply& reply) {
  out.line(str_cat(reply.created       ? "Created "
                   : reply.edited_line ? "Edited "
                                       : "Replaced ",
                   reply.path, reply.edited_line && !reply.created ? str_cat(':', *reply.edited_line) : "",
                   reply.via == "obsidian" ? " through Obsidian" : "", ", version ", reply.version));
  if (reply.previous_path) {
    std::vector<std::string> runs;
    runs.reserve(reply.removed.size());
    for (const auto [first, last] : reply.removed)
      runs.push_back(first == last ? str_cat(first) : str_cat(first, '-', last));
    out.line(str_cat(count_of(reply.lines_removed, "line"), " removed",
                     runs.empty() ? "" : str_cat(" (", join(runs, ", "), ')'), ". The old note is kept in ",
                     *reply.previous_path),
             Ink::warning);
  }
  print_some(out, reply.lint, Ink::warning, [&](const LintEntry& entry) {
    return str_cat(reply.path, ':', entry.line, ": ",
                   entry.kind == "structure"  ? ""
                   : entry.kind == "excluded" ? "not searched: "
                                              : "dead link: ",
                   entry.target);
  });
}

void print_page_end(Printer& out, const Page& page) {
  if (page.total == 0) out.line("None.", Ink::faint);
  if (page.next_cursor) out.line(str_cat(page.total, " in all."), Ink::faint);
  print_next_page(out, page.next_cursor);
}

void print(Printer& out, const LinksReply& reply) {
  for (const std::string& path : reply.paths) out.line(path);
  print_page_end(out, reply.page.value_or(Page{.total = reply.paths.size()}));
}

void print(Printer& out, const OrphansReply& reply) {
  print(out, LinksReply{reply.orphans, Page{reply.root, reply.total, reply.next_cursor}});
}

void print(Printer& out, const UnresolvedReply& reply) {
  for (const UnresolvedLink& link : reply.links) out.line(str_cat(link.source, ": ", shorten(link.target, 1000)));
  print_page_end(out, reply.page.value_or(Page{.total = reply.links.size()}));
}

}  // namespace

std::string to_text(const Reply& reply, TextStyle style, const std::vector<std::string>& ignored_arguments) {
  Printer out(style);
  std::visit([&](const auto& typed) { print(out, typed); }, reply);
  if (!ignored_arguments.empty()) out.line("Ignored arguments: " + join(ignored_arguments, ", "), Ink::warning);
  return out.take();
}

std::string error_to_text(const std::exception& error, TextStyle style) {
  Printer out({.over_mcp = style.over_mcp});
  out.line(str_cat(style.over_mcp ? "" : "silica-core: ", name_of(code_of(error)), ": ",
                   shorten(repair_utf8(error.what()), k_max_error_length / 2)));
  if (const auto* section = dynamic_cast<const SectionError*>(&error)) {
    const Outline& outline = section->outline();
    for (const OutlineRow& row : outline.nearest) print_outline(out, {&row, 1});
    if (outline.nearest.size() < outline.rows.size() && section->code() == ErrorCode::not_found)
      out.line("The whole outline: " + out.argument("outline"));
  }
  return out.take();
}

}  // namespace silica::tools
