#include "tools/table.hpp"

#include <array>
#include <memory>

#include "platform/file.hpp"
#include "platform/stream.hpp"

namespace silica::tools {
namespace {

template <class Request>
const Request& with_stop(Request& request, const std::stop_token& stop) {
  request.stop = stop;
  return request;
}

constexpr std::string_view k_about_folder = "Only this folder, as a path from the root.";

Call prepare_init() {
  return {{}, [](Vault& vault, const std::stop_token& stop) { return vault.init(stop); }};
}

Call prepare_index() {
  const auto request = std::make_shared<IndexRequest>();
  return {
      {{"rebuild", "--rebuild", &request->rebuild, "Read every file again, changed or not."},
       {"embed", "--embed", &request->embed, "Also store vectors, from SILICA_EMBEDDING_MODEL or the model used last."},
       {"allow_remote", "--allow-remote", &request->allow_remote,
        "Consent to sending text to the embedding endpoint's host."}},
      [request](Vault& vault, const std::stop_token& stop) { return vault.index(with_stop(*request, stop)); }};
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
              {"limit", "--limit", &request->limit, "Rows in one page.", engine::k_limit_bounds},
              {"cursor", "--cursor", &request->cursor, "The next_cursor of the page before."},
          },
          [request](Vault& vault, const std::stop_token& stop) { return vault.files(with_stop(*request, stop)); }};
}

Call prepare_search() {
  const auto request = std::make_shared<SearchRequest>();
  return {{
              {"query", "QUERY", &request->query,
               "A question, some words or an identifier. Exact occurrences of a \"quoted phrase\" come first."},
              {"folder", "--folder", &request->folder, k_about_folder},
              {"k", "-k", &request->k, "How many hits.", engine::k_hit_bounds},
              {"per_doc", "--per-doc", &request->per_doc, "Most hits from one file.", engine::k_per_doc_bounds},
              {"width", "--width", &request->width, "Most characters in a hit's window.", engine::k_width_bounds},
              {"queries", "--also", &request->queries,
               "Other wordings of the question. Each is ranked alone, and the lists are fused."},
              {"glob", "--glob", &request->globs,
               "Only files that match one of these patterns, such as *.py or src/**. One that starts with ! excludes."},
              {"kind", "--kind", &request->kind, "Only files of this kind.", {}, "code docs tests"},
              {"explain", "--explain", &request->explain, "Show each signal's part of a hit's score."},
          },
          [request](Vault& vault, const std::stop_token& stop) { return vault.search(with_stop(*request, stop)); }};
}

Call prepare_read() {
  const auto request = std::make_shared<ReadRequest>();
  return {{
              {"path", "PATH", &request->path, "The file, as a path from the root."},
              {"start", "--start", &request->start,
               "The first line, 1 if left out. Beside a section, it picks the one that holds this line.",
               engine::k_start_bounds},
              {"end", "--end", &request->end, "The last line; 0 is the end of the file.", engine::k_end_bounds},
              {"column", "--column", &request->column,
               "The character of the first line to begin at: a reply's next_column.", engine::k_start_bounds},
              {"section", "--section", &request->section,
               "A heading, a symbol such as Pen.feed, or a page such as p. 8. A unique prefix will do."},
              {"max_chars", "--max-chars", &request->max_chars, "Most characters of text.", engine::k_size_bounds},
              {"expect_version",
               "--expect-version",
               &request->expect_version,
               "A hit's version. If the file has changed since, the reply is the error changed.",
               {},
               {},
               Parameter::Trait::guard},
              {"image", "--image", &request->image, "Also render the PDF page that the text begins on, as a PNG."},
              {"highlight", "--highlight", &request->highlight, "Words to mark on that image."},
          },
          [request](Vault& vault, const std::stop_token& stop) { return vault.read(with_stop(*request, stop)); }};
}

Call prepare_code_pack() {
  const auto request = std::make_shared<CodePackRequest>();
  return {{
              {"target", "TARGET", &request->target,
               "path, path#Class.member, path#L120, path:120, or a symbol's name alone."},
              {"budget_chars", "--budget", &request->budget_chars, "Most characters of text.", engine::k_size_bounds},
              {"sections", "--sections", &request->sections,
               "Only these, of hierarchy, callers, neighborhood, external and importers."},
          },
          [request](Vault& vault, const std::stop_token& stop) { return vault.code_pack(with_stop(*request, stop)); }};
}

Call prepare_import() {
  const auto request = std::make_shared<ImportRequest>();
  return {{{"path", "PATH", &request->path, "A document, scan, image or recording, or a folder of them."}},
          [request](Vault& vault, const std::stop_token& stop) { return vault.import(with_stop(*request, stop)); }};
}

std::string read_body(const std::string& path) {
  try {
    return read_stream(path == "-" ? "" : path, engine::k_max_note_size + 1);
  } catch (const SystemError& error) {
    throw Error(error.is_not_found() ? ErrorCode::not_found : ErrorCode::bad_argument, error.what());
  }
}

Call prepare_write_note() {
  struct Arguments {
    WriteNoteRequest request;
    std::optional<std::string> body;
    std::string body_file;
  };
  const auto given = std::make_shared<Arguments>();
  WriteNoteRequest& request = given->request;
  return {{
              {"path", "PATH", &request.path, "The note, as a path from the root. .md is added if it is missing."},
              {"body", "--body", &given->body, "The whole text of the note, in Markdown. It is written as it is."},
              {"", "--body-file", &given->body_file, "Take the body from this file; - is stdin."},
              {"frontmatter",
               "--frontmatter",
               &request.frontmatter,
               "A JSON object, to go on top as YAML.",
               {},
               {},
               Parameter::Trait::object},
              {"expect_version",
               "--expect-version",
               &request.expect_version,
               "The version that was read. If the note has changed since, nothing is written.",
               {},
               {},
               Parameter::Trait::guard},
              {"create_only", "--create-only", &request.create_only, "Write only if there is no such note yet."},
          },
          [given](Vault& vault, const std::stop_token& stop) {
            if (given->body.has_value() != given->body_file.empty())
              throw UsageError("give either --body or --body-file");
            given->request.body = given->body ? *given->body : read_body(given->body_file);
            return vault.write_note(with_stop(given->request, stop));
          }};
}

template <LinksReply (Vault::*tool)(const LinksRequest&)>
Call prepare_links() {
  const auto request = std::make_shared<LinksRequest>();
  return {{{"name", "NAME", &request->name, "A note's name, path or alias, as a link would give it."}},
          [request](Vault& vault, const std::stop_token& stop) { return (vault.*tool)(with_stop(*request, stop)); }};
}

Call prepare_orphans() {
  return {{}, [](Vault& vault, const std::stop_token& stop) { return vault.orphans(stop); }};
}

Call prepare_unresolved() {
  return {{}, [](Vault& vault, const std::stop_token& stop) { return vault.unresolved(stop); }};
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
        "grep whenever you do not know the file or the exact name: ask in plain words, or give identifiers. It matches "
        "word forms and "
        "the parts of camelCase and snake_case names. Use grep only for every occurrence of an exact string.\n\n"
        "A hit has path, section (heading, page or symbol), line, version and a verbatim window that is on disk now. "
        "Often the window is enough: cite path and line. For more, call silica_read with the hit's path and "
        "section.\n\n"
        "Reading the numbers: coverage (0 to 1) is the share of the query's informative words that the hit holds. "
        "Above about 0.6 the hit is probably on topic; under about 0.4 it probably is not. terms_absent are words that "
        "are not in the indexed text: reword without them (suggestions has near spellings). phrases_absent are quoted "
        "phrases that no searched text holds, so do not cite a hit for them. Before you say that something is not "
        "here, look at scope: excluded (such as CSV and ignored files), excluded_dirs, unconverted and failed count "
        "what "
        "was NOT searched, and silica_files names it. A hit with source_state stale is the old text of a document that "
        "has changed. A hit with dense (a cosine) may have been found by meaning alone, with coverage 0. score only "
        "orders the hits of one query. If index.pending is above 0, files are still being indexed: ask again "
        "shortly.\n\n"
        "When the hits are weak, rephrase once, with several wordings in queries.",
        "search \"where are retries backed off\"\nsearch \"stragglers\" --also \"slow workers\" --folder papers -k 10\n"
        "search parse_header --format text",
        prepare_search, Tool::Use::always_loaded},
    Tool{"read", "silica_read", "Read a section, a page or a range of lines",
         "Read part of a file under the root: a section (a heading with its subsections, a symbol such as Pen.feed, or "
         "a PDF page such as 'p. 8'), or the lines from start to end. It serves documents as text, with the same line "
         "numbers as search. Pass a hit's path, section and version (as expect_version) to read exactly what was "
         "cited; add the hit's line as start if the title occurs twice. The reply's outline lists the file's headings "
         "or symbols with their lines. If truncated is true, call again with start=next_start. To see a figure, a "
         "table or a scanned page of a PDF, add image=true.",
         "read README.md --section Limits\nread paper.pdf --section \"p. 8\"\nread src/main.cpp --start 40 --end 80",
         prepare_read, Tool::Use::always_loaded},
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
    Tool{
        "write-note", "silica_write_note", "Write a Markdown note",
        "Create a Markdown note under the root, or replace one WHOLE: whatever the body lacks is removed. Use it only "
        "when the user asks for something to be saved. Pass create_only for a new note. To change one, read all of it "
        "first (truncated must be false) and pass its version as expect_version, so that no one's edit is lost; on the "
        "error changed, read it again. If the reply has lines_removed, check that you meant that; previous_path is a "
        "copy of the old note. The note is searchable at once. lint lists dead links and unclosed blocks with their "
        "lines; the note is written all the same.",
        "write-note ideas/plan --body \"Start with [[Budget]].\" --create-only\n"
        "write-note minutes --body-file - --frontmatter '{\"tags\":[\"meeting\"]}'",
        prepare_write_note, Tool::Use::writes},
    Tool{"links", "silica_links", "List the files that a note links to",
         "The paths of the notes and attachments that a Markdown note links to or embeds, in the order of its text. "
         "Dead links are in silica_unresolved. An unknown name gives an empty list.",
         "links \"Project plan\"", prepare_links<&Vault::links>, Tool::Use::extended},
    Tool{
        "backlinks", "silica_backlinks", "List the notes that link to a note or a file",
        "The paths of the Markdown notes that link to or embed this note or file. An unknown name gives an empty list.",
        "backlinks ideas/plan.md", prepare_links<&Vault::backlinks>, Tool::Use::extended},
    Tool{"orphans", "silica_orphans", "List the notes that nothing links to",
         "How many Markdown notes have no incoming link, and the paths of the first 200.", "orphans", prepare_orphans,
         Tool::Use::extended},
    Tool{"unresolved", "silica_unresolved", "List the links that lead nowhere",
         "Each link in a Markdown note that leads to no file, as its source note and its target.",
         "unresolved --format text", prepare_unresolved, Tool::Use::extended},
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
  if (!choices.empty()) text += str_cat(" One of: ", join(split(choices, ' '), ", "), '.');
  if (bounds) text += str_cat(" Range: ", bounds->describe(), '.');
  if (const auto* number = std::get_if<int64_t*>(&slot)) text += str_cat(" Default: ", **number, '.');
  return text;
}

std::span<const Tool> all_tools() {
  return k_tools;
}

std::string_view agent_guidance() {
  return "silica-core searches this project's code, notes and documents. When you do not know where something is, call "
         "silica_search before grep or opening files: one call gives ranked passages and symbols, always current. Cite "
         "path and line (and the page, in a PDF). Use silica_read for more of a hit, and silica_code_pack for a symbol "
         "with its callers. Low coverage or terms_absent means that your words are not the project's: rephrase once, "
         "and then say that it is not in the searched files, rather than guess.";
}

}  // namespace silica::tools
