#include "tools/text_hits.hpp"

#include <cmath>
#include <set>
#include <span>

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::tools {

namespace {

std::string percent(double share) {
  return str_cat(std::lround(100 * share), '%');
}

/// A pasted log can have thousands of absent words.
std::string some_of(const std::vector<std::string>& words) {
  constexpr size_t k_most = 12;
  const std::string first = shorten(join(std::span(words).first(std::min(words.size(), k_most)), ", "), 400);
  return words.size() > k_most ? str_cat(first, " and ", words.size() - k_most, " more") : first;
}

void print_unread(Printer& out, const SearchScope& scope) {
  if (const size_t unread = scope.unconverted + scope.failed; unread > 0)
    out.line(str_cat(count_of(unread, "file"), " could not be searched; `", out.command("files"), "` says why."),
             Ink::warning);
}

void print_explanation(Printer& out, const Hit& hit) {
  for (const auto& [signal, part] : hit.explanation)
    out.put(str_cat("  ", signal, ' ', percent(part / std::max(hit.score, 1e-6))), Ink::faint);
  if (!hit.explanation.empty()) out.line();
}

void print_understood(Printer& out, const UnderstoodReport& understood) {
  std::vector<std::string> counts;
  counts.reserve(understood.lines.size());
  for (const auto& [part, count] : understood.lines) counts.push_back(str_cat(count, ' ', part));
  out.line("Read as a report, with these lines: " + join(counts, ", "), Ink::faint);
  const auto list = [&](std::string_view label, const std::vector<std::string>& items) {
    if (!items.empty()) out.line(str_cat("  ", label, ": ", join(items, ", ")), Ink::faint);
  };
  if (!understood.title.empty()) list("title", {understood.title});
  list("words", understood.words);
  list("symbols", understood.symbols);
  list("files", understood.files);
  list("frames", understood.frames);
  for (const std::string& error : understood.errors) list("error", {error});
}

void print_staleness(Printer& out, const Hit& hit) {
  if (hit.source) out.put(str_cat(" (stale: ", *hit.source, " has changed since)"), Ink::warning);
}

void print_section(Printer& out, const Hit& hit) {
  if (!hit.section.empty()) out.put(' ' + hit.section, Ink::title);
  if (hit.page_label) out.put(str_cat(" (printed ", *hit.page_label, ')'), Ink::title);
}

/// `shown` has the lines of this file that earlier hits have printed.
void print_hit(Printer& out, const Hit& hit, bool is_first_of_file,
               std::set<std::pair<uint32_t, std::string_view>>& shown) {
  out.put(is_first_of_file ? hit.path : "…", Ink::path);
  print_section(out, hit);
  if (const auto& span = hit.section_span) out.put(str_cat(' ', (*span)[0], '-', (*span)[1]), Ink::faint);
  out.put(str_cat(", coverage ", percent(hit.coverage), hit.dense ? ", similarity " + percent(*hit.dense) : "",
                  is_first_of_file ? ", version " + hit.version : ""),
          Ink::faint);
  if (is_first_of_file) print_staleness(out, hit);
  out.line();
  print_explanation(out, hit);
  if (const auto& header = hit.header; header && !hit.excerpt.empty() && header->line < hit.excerpt.front().line) {
    if (shown.emplace(header->line, header->text).second) out.numbered(*header);
  }
  for (const SourceLine& line : hit.excerpt) {
    if (!trim(line.text).empty() && shown.emplace(line.line, line.text).second) out.numbered(line);
  }
}

void print_minor_hit(Printer& out, const Hit& hit) {
  const SourceLine line = hit.excerpt.empty() ? SourceLine{hit.line} : hit.excerpt.front();
  out.put(str_cat(hit.path, ':', line.line), Ink::path);
  print_section(out, hit);
  print_staleness(out, hit);
  out.put(": ");
  out.source_text(line);
  print_explanation(out, hit);
}

void print_hits(Printer& out, const std::vector<Hit>& hits) {
  std::set<std::string_view> printed;
  for (const Hit& first : hits) {
    if (first.is_minor || !printed.insert(first.path).second) continue;
    if (out.size() > 0) out.line();
    std::set<std::pair<uint32_t, std::string_view>> shown;
    for (const Hit& hit : hits) {
      if (hit.path == first.path && !hit.is_minor) print_hit(out, hit, &hit == &first, shown);
    }
  }
  if (std::ranges::any_of(hits, &Hit::is_minor)) {
    out.line();
    out.line("Weaker:", Ink::faint);
  }
  for (const Hit& hit : hits) {
    if (hit.is_minor) print_minor_hit(out, hit);
  }
}

void print_absence(Printer& out, const SearchReply& reply) {
  const std::vector<std::string> elsewhere = reply.terms_absent_in_scope.value_or(std::vector<std::string>());
  if (reply.hits.empty()) out.line(str_cat("No hits in ", count_of(reply.scope.docs, "file"), '.'), Ink::warning);
  for (const std::string& phrase : reply.phrases_absent)
    out.line(str_cat("No searched text says \"", shorten(phrase, 200), '"'), Ink::warning);
  if (reply.phrases_truncated)
    out.line("Too many files have a quoted phrase's words for all to be checked.", Ink::warning);
  if (!reply.terms_absent.empty()) out.line("Not in the indexed text: " + some_of(reply.terms_absent), Ink::warning);
  for (const auto& [term, words] : reply.suggestions)
    out.line(str_cat("Near ", term, ": ", some_of(words)), Ink::warning);
  if (!elsewhere.empty()) out.line("Found only elsewhere: " + some_of(elsewhere), Ink::warning);
  // Most reports have words that the code lacks, and they are no reason to look further.
  if (reply.is_report && !reply.hits.empty()) return;
  if (reply.hits.empty() || !reply.terms_absent.empty() || !elsewhere.empty() || !reply.phrases_absent.empty())
    print_excluded(out, reply.scope.excluded, reply.scope.excluded_dirs);
}

/// Prints the rows of `find`. A row that is indented lies in the same section as the one before it.
class MatchPrinter {
 public:
  explicit MatchPrinter(Printer& out) : out_(out) {}

  void print(const Match& match, const Match* next) {
    if (match.proven == false && (previous_ == nullptr || previous_->proven != false)) {
      out_.line("Unproven, by name only:", Ink::warning);
      previous_ = nullptr;
    }
    if (previous_ == nullptr || previous_->path != match.path) {
      out_.line(match.path, Ink::path);
      previous_ = nullptr;
      last_line_ = 0;
    }
    if (match.context.empty()) {
      print_row(match);
    } else {
      // A label inside the row would push the line out of step with its neighbours.
      if (match.section != (previous_ != nullptr ? previous_->section : ""))
        out_.line(trim_right("… " + shorten(match.section, k_title_width)), Ink::title);
      print_context(match, match.source.line);
      out_.numbered(match.source);
      last_line_ = match.source.line;
      const bool has_next = next != nullptr && next->path == match.path && next->source.line > last_line_;
      print_context(match, has_next ? next->source.line : UINT32_MAX);
    }
    previous_ = &match;
  }

 private:
  static constexpr size_t k_title_width = 80;

  void print_row(const Match& match) {
    const bool goes_on = previous_ != nullptr && !match.section.empty() && previous_->section == match.section;
    const bool is_definition = match.role == "definition";
    out_.put(str_cat(goes_on ? "  " : "", match.source.line), Ink::number);
    if (is_definition) out_.put(" def", Ink::faint);
    if (match.role == "implementation") out_.put(" impl", Ink::faint);
    // A top-level definition has its section's name in its line.
    if (!goes_on && !match.section.empty() && (!is_definition || contains(match.section, '.')))
      out_.put(' ' + shorten(match.section, k_title_width), Ink::title);
    out_.put(": ");
    out_.source_text(match.source, match.source.text.size() - trim_left(match.source.text).size());
  }

  void print_context(const Match& match, uint32_t before) {
    for (const SourceLine& near : match.context) {
      if (near.line <= last_line_ || near.line >= before) continue;
      out_.put(str_cat(last_line_ = near.line, '-'), Ink::faint);
      out_.line(near.text);
    }
  }

  Printer& out_;
  const Match* previous_ = nullptr;
  uint32_t last_line_ = 0;
};

}  // namespace

void print_excluded(Printer& out, size_t files, size_t folders) {
  if (files + folders == 0) return;
  out.line(
      str_cat("Not searched: ", files > 0 ? count_of(files, "text file") : "", files > 0 && folders > 0 ? " and " : "",
              folders > 0 ? count_of(folders, "folder") : "", "; see `", out.command("files"), ' ',
              out.argument("status", "excluded"), "`, and name one in ", out.argument("folder", "PATH"), '.'),
      Ink::warning);
}

void print_pending(Printer& out, size_t files) {
  if (files > 0) out.line(str_cat(count_of(files, "file"), " still to be indexed."), Ink::warning);
}

void print_next_page(Printer& out, const std::optional<std::string>& cursor) {
  if (cursor) out.line("More: " + out.argument("cursor", *cursor), Ink::warning);
}

void print(Printer& out, const SearchReply& reply) {
  if (reply.understood) print_understood(out, *reply.understood);
  print_hits(out, reply.hits);
  if (reply.query_truncated) out.line("The query was too long, so its middle was left out.", Ink::warning);
  if (!reply.hint.empty()) out.line(reply.hint + '.', Ink::warning);
  print_absence(out, reply);
  print_unread(out, reply.scope);
  if (!reply.dense.hint.empty()) out.line("Without vectors: " + reply.dense.hint, Ink::warning);
  print_pending(out, reply.index.pending);
}

void print(Printer& out, const FindReply& reply) {
  if (reply.total == 0) {
    out.line(
        str_cat("No match in ", count_of(reply.scope.docs, "file"), reply.hint.empty() ? "" : "; ", reply.hint, '.'),
        Ink::warning);
    print_excluded(out, reply.scope.excluded, reply.scope.excluded_dirs);
  } else {
    const size_t others = reply.ruled_out.value_or(0);
    out.line(str_cat(reply.total, " in ", count_of(reply.files, "file"),
                     others > 0 ? str_cat(", ", others, " of the same name ruled out") : "",
                     reply.hint.empty() ? "" : "; ", reply.hint),
             Ink::faint);
  }
  MatchPrinter rows(out);
  for (size_t i = 0; i < reply.matches.size(); ++i)
    rows.print(reply.matches[i], i + 1 < reply.matches.size() ? &reply.matches[i + 1] : nullptr);
  for (const FileCount& file : reply.counts.value_or(std::vector<FileCount>())) {
    out.put(file.path, Ink::path);
    out.line(str_cat(": ", file.count));
  }
  print_next_page(out, reply.next_cursor);
  print_unread(out, reply.scope);
  print_pending(out, reply.unread);
}

}  // namespace silica::tools
