#include "tools/text_reply.hpp"

#include <cmath>

#include "util/error.hpp"
#include "util/lines.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::tools {
namespace {

constexpr std::string_view k_plain;
constexpr std::string_view k_path = "\x1b[1;35m";
constexpr std::string_view k_title = "\x1b[1m";
constexpr std::string_view k_match = "\x1b[1;31m";
constexpr std::string_view k_number = "\x1b[32m";
constexpr std::string_view k_faint = "\x1b[2m";
constexpr std::string_view k_warning = "\x1b[33m";

std::string padded(std::string_view text, size_t width) {
  return str_cat(std::string(width - std::min(width, text.size()), ' '), text);
}

class Printer {
 public:
  explicit Printer(bool color) : color_(color) {}

  std::string take() { return std::move(out_); }

  void put(std::string_view text, std::string_view style = k_plain) {
    const bool styled = color_ && !style.empty() && !text.empty();
    if (styled) out_ += style;
    out_ += without_controls(replace_all(text, "\n", "\uFFFD"));
    if (styled) out_ += "\x1b[0m";
  }

  void line(std::string_view text = {}, std::string_view style = k_plain) {
    put(text, style);
    out_ += '\n';
  }

  void print(const InitReply& reply) {
    line(str_cat("Indexed ", count_of(reply.index.docs, "file"), " in ", reply.root));
    if (!reply.skipped.empty()) line("Skipped: " + join(reply.skipped, " "));
    print_failures(reply.failed);
    print_unconverted(reply.unconverted);
    print_excluded(reply.excluded, 0);
    line("Next: " + reply.next, k_faint);
  }

  void print(const IndexReply& reply) {
    line(str_cat(count_of(reply.index.docs, "file"), " in the index, ", reply.changed, " changed"));
    print_failures(reply.failed);
    print_unconverted(reply.unconverted);
    if (const auto& made = reply.embeddings)
      line(str_cat(count_of(made->sections, "vector"), " from ", made->model, ", ", made->embedded, " new"));
    if (reply.error) line(str_cat(name_of(reply.error->code()), ": ", reply.error->what()), k_warning);
  }

  void print(const FilesReply& reply) {
    for (const FileRow& row : reply.files) {
      put(padded(name_of(row.status), 11) + "  ", row.status == FileStatus::indexed ? k_number : k_warning);
      put(row.path);
      if (!row.reason.empty()) put("  " + row.reason, k_faint);
      line(row.source_state ? str_cat("  (sidecar ", name_of(*row.source_state), ')') : "", k_faint);
    }
    std::vector<std::string> counts;
    for (size_t status = 0; status < k_file_status_count; ++status) {
      if (reply.counts[status] > 0)
        counts.push_back(str_cat(reply.counts[status], ' ', name_of(static_cast<FileStatus>(status))));
    }
    line(counts.empty() ? "No files." : join(counts, ", "), k_faint);
    if (reply.next_cursor) line("More: --cursor " + *reply.next_cursor, k_faint);
  }

  void print(const SearchReply& reply) {
    for (const Hit& hit : reply.hits) print(hit);
    line(reply.hits.empty() ? str_cat("No hits in ", count_of(reply.scope.docs, "file"), '.')
                            : str_cat(reply.candidates, " of ", count_of(reply.scope.docs, "file"), " matched."),
         k_faint);
    for (const std::string& phrase : reply.phrases_absent)
      line(str_cat("No searched text says \"", phrase, '"'), k_warning);
    if (reply.phrases_truncated) line("Too many files have a quoted phrase's words for all to be checked.", k_warning);
    if (!reply.terms_absent.empty()) line("Not in the indexed text: " + join(reply.terms_absent, ", "), k_warning);
    for (const auto& [term, words] : reply.suggestions)
      line(str_cat("Near ", term, ": ", join(words, ", ")), k_warning);
    if (reply.terms_absent_in_scope && !reply.terms_absent_in_scope->empty()) {
      line("Found only elsewhere: " + join(*reply.terms_absent_in_scope, ", "), k_warning);
    }
    const bool lacks_words =
        !reply.terms_absent.empty() || !reply.terms_absent_in_scope.value_or(std::vector<std::string>()).empty();
    if (reply.hits.empty() || lacks_words || !reply.phrases_absent.empty())
      print_excluded(reply.scope.excluded, reply.scope.excluded_dirs);
    if (const size_t unread = reply.scope.unconverted + reply.scope.failed; unread > 0) {
      line(str_cat(count_of(unread, "file"), " could not be searched; `silica-core files` says why."), k_warning);
    }
    if (!reply.dense.hint.empty()) line("Without vectors: " + reply.dense.hint, k_warning);
    if (reply.index.pending > 0)
      line(str_cat(count_of(reply.index.pending, "file"), " still to be indexed."), k_warning);
  }

  void print(const ReadReply& reply) {
    put(reply.path, k_path);
    line(str_cat("  lines ", reply.start, '-', reply.end, "  version ", reply.version), k_faint);
    if (reply.source && reply.source_state)
      line(str_cat("stands for ", *reply.source, " (", name_of(*reply.source_state), ')'), k_faint);
    std::string_view rest = reply.text;
    for (uint64_t number = reply.start; number <= reply.end; ++number) {
      if (reply.page_map) {
        const auto page = std::ranges::find(*reply.page_map, number, &PageStart::line);
        if (page != reply.page_map->end()) line(str_cat("p. ", page->page), k_title);
      }
      put_number(number);
      line(take_line(rest));
    }
    if (reply.next_column)
      line(str_cat("The rest of that line: --start ", reply.end, " --column ", *reply.next_column), k_faint);
    if (reply.image && reply.image->path) line("Image: " + *reply.image->path);
    if (reply.next_start) line(str_cat("More: --start ", *reply.next_start), k_faint);
    if (!reply.warning.empty()) line(reply.warning, k_warning);
  }

  void print(const CodePackReply& reply) {
    for (std::string_view rest = reply.text; !rest.empty();) {
      const std::string_view text = take_line(rest);
      line(text, text.starts_with("## ") ? k_title : k_plain);
    }
    if (!reply.dropped.empty()) line("Left out: " + join(reply.dropped, "; "), k_faint);
  }

  void print(const ImportReply& reply) {
    for (const std::string& note : reply.notes) line("wrote " + note);
    for (const auto& [note, copy] : reply.previous_paths)
      line(str_cat("the old ", note, " is kept in ", copy), k_faint);
    print_failures(reply.failed);
    if (reply.notes.empty() && reply.failed.empty()) line("Nothing to import.");
  }

  void print(const WriteNoteReply& reply) {
    line(str_cat(reply.created ? "Created " : "Replaced ", reply.path,
                 reply.via == "obsidian" ? " through Obsidian" : "", ", version ", reply.version));
    if (reply.previous_path) {
      std::vector<std::string> runs;
      runs.reserve(reply.removed.size());
      for (const auto [first, last] : reply.removed)
        runs.push_back(first == last ? str_cat(first) : str_cat(first, '-', last));
      line(str_cat(count_of(reply.lines_removed, "line"), " removed",
                   runs.empty() ? "" : str_cat(" (", join(runs, ", "), ')'), ". The old note is kept in ",
                   *reply.previous_path),
           k_warning);
    }
    for (const LintEntry& entry : reply.lint)
      line(str_cat(reply.path, ':', entry.line, ": ",
                   entry.kind == "structure"  ? ""
                   : entry.kind == "excluded" ? "not searched: "
                                              : "dead link: ",
                   entry.target),
           k_warning);
  }

  void print(const LinksReply& reply) {
    for (const std::string& path : reply.paths) line(path);
  }

  void print(const OrphansReply& reply) {
    print(LinksReply{reply.orphans});
    if (reply.total > reply.orphans.size()) line(str_cat("and ", reply.total - reply.orphans.size(), " more"), k_faint);
  }

  void print(const UnresolvedReply& reply) {
    for (const UnresolvedLink& link : reply.links) line(str_cat(link.source, ": ", link.target));
  }

  void print(const Outline& outline) {
    for (const OutlineRow& row : outline.rows) {
      put_number(row.line);
      line(std::string(size_t{2} * (row.level - 1), ' ') + row.title);
    }
  }

 private:
  void print_failures(const std::map<std::string, std::string>& failed) {
    for (const auto& [path, reason] : failed) line(str_cat("failed: ", path, ": ", reason), k_warning);
  }

  void print_unconverted(size_t count) {
    if (count > 0)
      line(str_cat("No text in ", count_of(count, "document"), "; see `silica-core files --status unconverted`."),
           k_warning);
  }

  void print_excluded(size_t files, size_t folders) {
    if (files + folders == 0) return;
    line(str_cat("Not searched: ", files > 0 ? count_of(files, "text file") : "",
                 files > 0 && folders > 0 ? " and " : "", folders > 0 ? count_of(folders, "folder") : "",
                 "; see `silica-core files --status excluded`."),
         k_warning);
  }

  void put_number(uint64_t number) { put(padded(str_cat(number), 5) + "  ", k_number); }

  void print(const Hit& hit) {
    put(str_cat(hit.path, ':', hit.line), k_path);
    if (!hit.section.empty()) put("  " + hit.section, k_title);
    if (hit.source) put(str_cat("  stale: ", *hit.source, " has changed since"), k_warning);
    put(str_cat("  coverage ", std::lround(100 * hit.coverage), '%'), k_faint);
    line(hit.dense ? str_cat("  similarity ", std::lround(100 * *hit.dense), '%') : "", k_faint);
    for (const auto& [signal, part] : hit.explanation)
      put(str_cat("  ", signal, ' ', std::lround(100 * part / std::max(hit.score, 1e-6)), '%'), k_faint);
    if (!hit.explanation.empty()) line();
    std::vector<bool> marked(hit.window.size());
    for (const auto [begin, end] : hit.marks) std::fill(marked.begin() + begin, marked.begin() + end, true);
    const Lines lines(hit.window);
    for (uint32_t number = 1; number <= lines.count(); ++number) {
      put_number(hit.line + number - 1);
      const size_t begin = lines.range(number, number).begin;
      const size_t end = begin + lines[number].size();
      for (size_t from = begin, to = begin; from < end; from = to) {
        while (to < end && marked[to] == marked[from]) ++to;
        put(std::string_view(hit.window).substr(from, to - from), marked[from] ? k_match : k_plain);
      }
      line();
    }
    line();
  }

  bool color_;
  std::string out_;
};

}  // namespace

std::string to_text(const Reply& reply, bool color) {
  Printer printer(color);
  std::visit([&](const auto& typed) { printer.print(typed); }, reply);
  return printer.take();
}

std::string error_to_text(const std::exception& error) {
  Printer printer(false);
  printer.line(str_cat("silica-core: ", name_of(code_of(error)), ": ", error.what()));
  if (const auto* section = dynamic_cast<const SectionError*>(&error)) printer.print(section->outline());
  return printer.take();
}

}  // namespace silica::tools
