#include "tools/table.hpp"

#include <array>
#include <memory>

namespace silica {
namespace {

constexpr std::string_view k_about_folder = "Only this folder, as a path from the root.";

Call prepare_init() {
  return {{}, [](Vault& vault) { return vault.init(); }};
}

Call prepare_index() {
  const auto request = std::make_shared<IndexRequest>();
  return {
      {{"rebuild", "--rebuild", &request->rebuild, "Read every file again, changed or not."},
       {"embed", "--embed", &request->embed, "Also store vectors, from SILICA_EMBEDDING_MODEL or the model used last."},
       {"allow_remote", "--allow-remote", &request->allow_remote,
        "Consent to sending text to the embedding endpoint's host."}},
      [request](Vault& vault) { return vault.index(*request); }};
}

Call prepare_files() {
  const auto request = std::make_shared<FilesRequest>();
  return {{
              {"folder", "--folder", &request->folder, k_about_folder},
              {"status",
               "--status",
               &request->status,
               "Only files with this status.",
               {},
               "indexed changed excluded failed unconverted"},
              {"limit", "--limit", &request->limit, "Rows in one page.", k_limit_bounds},
              {"cursor", "--cursor", &request->cursor, "The next_cursor of the page before."},
          },
          [request](Vault& vault) { return vault.files(*request); }};
}

Call prepare_search() {
  const auto request = std::make_shared<SearchRequest>();
  return {{
              {"query", "QUERY", &request->query,
               "A question, some words or an identifier. Exact occurrences of a \"quoted phrase\" come first."},
              {"folder", "--folder", &request->folder, k_about_folder},
              {"k", "-k", &request->k, "How many hits.", k_hit_bounds},
              {"per_doc", "--per-doc", &request->per_doc, "Most hits from one file.", k_per_doc_bounds},
              {"width", "--width", &request->width, "Most characters in a hit's window.", k_width_bounds},
              {"queries", "--also", &request->queries,
               "Other wordings of the question. Each is ranked alone, and the lists are fused."},
              {"glob", "--glob", &request->globs,
               "Only files that match one of these patterns, such as *.py or src/**. One that starts with ! excludes."},
              {"kind", "--kind", &request->kind, "Only files of this kind.", {}, "code docs tests"},
              {"explain", "--explain", &request->explain, "Show each signal's part of a hit's score."},
          },
          [request](Vault& vault) { return vault.search(*request); }};
}

Call prepare_read() {
  const auto request = std::make_shared<ReadRequest>();
  return {
      {
          {"path", "PATH", &request->path, "The file, as a path from the root."},
          {"start", "--start", &request->start,
           "The first line, 1 if left out. Beside a section, it picks the one that holds this line.", k_start_bounds},
          {"end", "--end", &request->end, "The last line; 0 is the end of the file.", k_end_bounds},
          {"column", "--column", &request->column,
           "The character of the first line to begin at: a reply's next_column.", k_start_bounds},
          {"section", "--section", &request->section,
           "A heading, a symbol such as Pen.feed, or a page such as p. 8. A unique prefix will do."},
          {"max_chars", "--max-chars", &request->max_chars, "Most characters of text.", k_size_bounds},
          {"expect_version", "--expect-version", &request->expect_version,
           "A hit's version. If the file has changed since, the reply is the error changed."},
          {"image", "--image", &request->image, "Also render the PDF page that the text begins on, as a PNG."},
          {"highlight", "--highlight", &request->highlight, "Words to mark on that image."},
      },
      [request](Vault& vault) { return vault.read(*request); }};
}

Call prepare_code_pack() {
  const auto request = std::make_shared<CodePackRequest>();
  return {{
              {"target", "TARGET", &request->target,
               "path, path#Class.member, path#L120, path:120, or a symbol's name alone."},
              {"budget_chars", "--budget", &request->budget_chars, "Most characters of text.", k_size_bounds},
              {"sections", "--sections", &request->sections,
               "Only these, of hierarchy, callers, neighborhood, external and importers."},
          },
          [request](Vault& vault) { return vault.code_pack(*request); }};
}

Call prepare_import() {
  const auto request = std::make_shared<ImportRequest>();
  return {{{"path", "PATH", &request->path, "A document, scan, image or recording, or a folder of them."}},
          [request](Vault& vault) { return vault.import(*request); }};
}

constexpr std::array k_tools{
    Tool{"init", "", "Adopt the working folder as a root, and index it", "", "init\ninit --vault ~/papers",
         prepare_init},
    Tool{"index", "", "Bring the index up to date", "", "index\nindex --rebuild\nindex --embed", prepare_index},
    Tool{"files", "silica_files", "List files, and why any is not searchable",
         "List the files under the root with their status: indexed, changed (not caught up with yet), excluded, failed "
         "or unconverted (a document with no text, such as a scan). The last three carry a reason. Use it to see what "
         "a folder holds, or to learn why a search missed a file that you expected. status=excluded also lists the "
         "folders that are not entered.",
         "files --folder docs\nfiles --status excluded --format text", prepare_files},
    Tool{
        "search", "silica_search", "Find the passages and symbols that answer a question",
        "Ranked search over the code, notes and documents (PDF, Office, HTML, notebooks) under the root. Use it BEFORE "
        "grep whenever you "
        "do not know the file or the exact name: ask in plain words, or give identifiers. It matches word forms and "
        "the parts of camelCase and snake_case names. Use grep only for every occurrence of an exact string.\n\n"
        "A hit has path, section (heading, page or symbol), line, version and a verbatim window that is on disk now. "
        "Often the window is enough: cite path and line. For more, call silica_read with the hit's path and "
        "section.\n\n"
        "Reading the numbers: coverage (0 to 1) is the share of the query's informative words that the hit holds. "
        "Above about 0.6 the hit is probably on topic; under about 0.4 it probably is not. terms_absent are words "
        "found nowhere in the root: reword without them (suggestions has near spellings), or conclude that the subject "
        "is not here. A hit with dense (a cosine) may have been found by meaning alone, with coverage 0. score only "
        "orders "
        "the hits of one query. If index.pending is above 0, files are still being indexed: ask again shortly. If "
        "scope.unconverted or scope.failed is above 0, some files could not be searched; silica_files names them.\n\n"
        "When the hits are weak, rephrase once, with several wordings in queries.",
        "search \"where are retries backed off\"\nsearch \"stragglers\" --also \"slow workers\" --folder papers -k 10\n"
        "search parse_header --format text",
        prepare_search, true},
    Tool{"read", "silica_read", "Read a section, a page or a range of lines",
         "Read part of a file under the root: a section (a heading with its subsections, a symbol such as Pen.feed, or "
         "a PDF page such as 'p. 8'), or the lines from start to end. It serves documents as text, with the same line "
         "numbers as search. Pass a hit's path, section and version (as expect_version) to read exactly what was "
         "cited; add the hit's line as start if the title occurs twice. The reply's outline lists the file's headings "
         "or symbols with their lines. If truncated is true, call again with start=next_start. To see a figure, a "
         "table or a scanned page of a PDF, add image=true.",
         "read README.md --section Limits\nread paper.pdf --section \"p. 8\"\nread src/main.cpp --start 40 --end 80",
         prepare_read, true},
    Tool{"code-pack", "silica_code_pack", "Show a file or a symbol with its callers and what it depends on",
         "Everything needed to change a piece of code, in one call and within a budget: the source of a symbol (or a "
         "file, or its outline if that is too long), its type hierarchy, its callers, the signatures of what it uses, "
         "its external dependencies and the files that import it. Use it before editing or explaining code, instead of "
         "opening files one by one. The target can be a search hit's path#section, a traceback's file:line, or just a "
         "name such as Session.send. Callers marked (name match) are not proven by an import, and may call something "
         "else of that name. dropped lists what did not fit.",
         "code-pack src/client.py#Session.send\ncode-pack src/client.py:120 --sections callers\ncode-pack Session.send "
         "--format text",
         prepare_code_pack},
    Tool{"import", "", "Write a searchable Markdown note beside a scan, a recording or a document", "",
         "import scans/contract.pdf\nimport meetings", prepare_import},
};

}  // namespace

bool Parameter::is_number() const {
  return std::holds_alternative<int64_t*>(slot) || std::holds_alternative<std::optional<int64_t>*>(slot);
}

void Parameter::set_number(int64_t value) const {
  if (const auto* plain = std::get_if<int64_t*>(&slot)) {
    **plain = value;
  } else {
    *std::get<std::optional<int64_t>*>(slot) = value;
  }
}

std::string Parameter::description() const {
  std::string text(about);
  if (!choices.empty()) text += cat(" One of: ", join(split(choices, ' '), ", "), '.');
  if (bounds) text += cat(" Range: ", bounds->describe(), '.');
  if (const auto* number = std::get_if<int64_t*>(&slot)) text += cat(" Default: ", **number, '.');
  return text;
}

std::span<const Tool> tools() {
  return k_tools;
}

std::string_view agent_guidance() {
  return "silica-core searches this project's code, notes and documents. When you do not know where something is, call "
         "silica_search before grep or opening files: one call gives ranked passages and symbols, always current. Cite "
         "path and line (and the page, in a PDF). Use silica_read for more of a hit, and silica_code_pack for a symbol "
         "with its callers. Low coverage or terms_absent "
         "means "
         "that your words are not the project's: rephrase once, and then say that it was not found rather than guess.";
}

}  // namespace silica
