#include "tools/table.hpp"

#include <array>
#include <memory>
#include <utility>

#include "analysis/decode.hpp"
#include "platform/file.hpp"
#include "platform/stream.hpp"

namespace silica::tools {
namespace {

using Trait = Parameter::Trait;

template <class Request>
const Request& from_caller(Request& request, const Caller& caller) {
  request.stop = caller.stop;
  if constexpr (requires { request.working_folder; }) request.working_folder = caller.working_folder;
  return request;
}

Parameter habitual(std::string_view name, std::string_view flag, Slot slot) {
  return {name, flag, slot, "", {}, {}, Trait::habitual};
}

Parameter limit_parameter(Slot slot) {
  return {"limit", "--limit", slot, "Rows in one page.", engine::k_limit_bounds, {}, Trait::size};
}

Parameter cursor_parameter(std::string& cursor) {
  return {"cursor", "--cursor", &cursor, "From the page before."};
}

std::vector<Parameter> with_filters(Filters& filters, std::vector<Parameter> parameters) {
  parameters.insert(parameters.end(),
                    {{"tags", "--tag", &filters.tags, "Notes with these tags."},
                     habitual("tag", "", &filters.tags),
                     {"where", "--where", &filters.where, "Property tests, as year >= 2000."},
                     {"modified_after", "--modified-after", &filters.modified_after, "A date, or as 7d."},
                     {"modified_before", "--modified-before", &filters.modified_before, "A date."},
                     {"without", "--without", &filters.without, "Files without these words."}});
  return parameters;
}

/// `search` and `find` are limited in the same ways.
template <class Request>
std::vector<Parameter> with_scope(Request& request, std::vector<Parameter> parameters) {
  parameters.insert(parameters.end(),
                    {habitual("path", "--path", &request.folder),
                     {"folder", "--folder", &request.folder, "Only this folder or file, even if ignored."},
                     {"glob", "--glob", &request.globs, "Only files like *.py; ! excludes."},
                     {"kind", "--kind", &request.kind, "Only this kind.", {}, "code docs tests"}});
  return with_filters(request.filters, std::move(parameters));
}

Call prepare_init() {
  return {{}, [](Vault& vault, const Caller& caller) { return vault.init(caller.stop); }};
}

Call prepare_index() {
  const auto request = std::make_shared<IndexRequest>();
  return {
      {{"rebuild", "--rebuild", &request->rebuild, "Read every file again, changed or not."},
       {"embed", "--embed", &request->embed, "Also store vectors, from SILICA_EMBEDDING_MODEL or the model used last."},
       {"allow_remote", "--allow-remote", &request->allow_remote,
        "Consent to sending text to the embedding endpoint's host."}},
      [request](Vault& vault, const Caller& caller) { return vault.index(from_caller(*request, caller)); }};
}

Call prepare_files() {
  const auto request = std::make_shared<FilesRequest>();
  return {with_filters(request->filters,
                       {
                           habitual("path", "--path", &request->folder),
                           {"folder", "--folder", &request->folder, "Only this folder."},
                           {"map", "--map", &request->map, "Give an overview."},
                           {"budget_chars", "--budget", &request->budget_chars, "Most characters of the map.",
                            engine::k_size_bounds},
                           {"status",
                            "--status",
                            &request->status,
                            "Only this status.",
                            {},
                            "indexed changed excluded failed unconverted"},
                           limit_parameter(&request->limit),
                           cursor_parameter(request->cursor),
                           {"list_tags", "--tags", &request->list_tags, "List tags with counts."},
                       }),
          [request](Vault& vault, const Caller& caller) { return vault.files(from_caller(*request, caller)); }};
}

Call prepare_search() {
  const auto request = std::make_shared<SearchRequest>();
  const auto per_doc = std::make_shared<std::optional<int64_t>>();
  return {with_scope(*request,
                     {
                         {"query", "QUERY", &request->query,
                          "A question, identifiers or a pasted issue. A \"quoted phrase\" is exact."},
                         {"k", "-k", &request->k, "How many hits.", engine::k_hit_bounds},
                         {"per_doc", "--per-doc", per_doc.get(),
                          "Most hits from one file. Default: 2, or any for an issue.", engine::k_per_doc_bounds},
                         {"width", "--width", &request->width, "Characters in a hit's window.", engine::k_width_bounds},
                         {"queries", "--also", &request->queries, "Other wordings, ranked apart and fused."},
                         {"explain", "--explain", &request->explain, "Show why each hit ranks."},
                     }),
          [request, per_doc](Vault& vault, const Caller& caller) {
            request->per_doc = per_doc->value_or(request->per_doc);
            request->lift_per_doc = !per_doc->has_value();
            request->excerpts = caller.reads_text;
            return vault.search(from_caller(*request, caller));
          }};
}

Call prepare_find() {
  const auto request = std::make_shared<FindRequest>();
  return {
      with_scope(*request,
                 {
                     {"pattern", "PATTERN", &request->pattern, "A literal, matched as whole words and in its case."},
                     habitual("", "[PATH]", &request->folder),
                     {"symbol", "--symbol", &request->symbol,
                      "The pattern is a symbol such as Cache.get or path:120; list its uses."},
                     {"role",
                      "--role",
                      &request->role,
                      "Only this role.",
                      {},
                      "definition call reference import implementation"},
                     {"substring", "--substring", &request->substring, "Also match inside words."},
                     {"regex", "--regex", &request->regex, "The pattern is a regex, within one line."},
                     {"ignore_case", "-i", &request->ignore_case, "Match in any case."},
                     habitual("-i", "--ignore-case", &request->ignore_case),
                     habitual("-C", "--context", &request->context),
                     {"context", "-C", &request->context, "Lines on each side of a match.", engine::k_context_bounds},
                     {"count", "--count", &request->count, "Give only a count for each file."},
                     habitual("head_limit", "--head-limit", &request->limit),
                     limit_parameter(&request->limit),
                     cursor_parameter(request->cursor),
                 }),
      [request](Vault& vault, const Caller& caller) { return vault.find(from_caller(*request, caller)); }};
}

Call prepare_read() {
  struct Arguments {
    ReadRequest request;
    std::optional<int64_t> offset;
  };
  const auto given = std::make_shared<Arguments>();
  ReadRequest& request = given->request;
  return {{
              {"path", "PATH", &request.path, "A path or its end, path:120, path:10-40, a symbol, or a note's name."},
              {"start", "--start", &request.start, "The first line, or a line in the section meant.",
               engine::k_start_bounds},
              {"end", "--end", &request.end, "The last line; 0 is the end.", engine::k_end_bounds},
              habitual("offset", "--offset", &given->offset),
              habitual("limit", "--limit", &request.line_count),
              {"column", "--column", &request.column, "Where in the first line to begin.", engine::k_start_bounds},
              {"section", "--section", &request.section, "A heading, a symbol, p. 8 or p. 3-5."},
              {"outline", "--outline", &request.outline, "Give only the headings or symbols."},
              {"raw", "--raw", &request.raw, "Give HTML or a notebook as it is on disk."},
              {"max_chars",
               "--max-chars",
               &request.max_chars,
               "Most characters of text.",
               engine::k_size_bounds,
               {},
               Trait::size},
              {"expect_version",
               "--expect-version",
               &request.expect_version,
               "Fail unless still at this version.",
               {},
               {},
               Trait::guard},
              {"image", "--image", &request.image, "Also render the PDF page as a PNG."},
              {"highlight", "--highlight", &request.highlight, "Words to mark on that image."},
          },
          [given](Vault& vault, const Caller& caller) {
            ReadRequest& asked = given->request;
            if (given->offset && !asked.start) asked.start = *given->offset == 0 ? 1 : *given->offset;
            return vault.read(from_caller(asked, caller));
          }};
}

std::string read_body(const std::string& path) {
  try {
    return read_stream(path == "-" ? "" : path, engine::k_max_note_size + 1);
  } catch (const SystemError& error) {
    throw Error(error.is_not_found() ? ErrorCode::not_found : ErrorCode::bad_argument, error.what());
  }
}

/// Windows PowerShell saves a command's output as UTF-16.
std::string read_text(const std::string& path) {
  return analysis::decode_text(read_body(path));
}

Call prepare_code_pack() {
  struct Arguments {
    CodePackRequest request;
    std::optional<std::string> target;
    std::string trace_file;
    std::string diff_file;
  };
  const auto given = std::make_shared<Arguments>();
  CodePackRequest& request = given->request;
  return {
      {
          {"target", "[TARGET]", &given->target, "A symbol such as Session.send, path#Symbol, path:120, or a path."},
          {"trace", "", &request.trace, "Or a pasted stack trace or compiler errors."},
          {"diff", "", &request.diff, "Or a unified diff that is applied."},
          {"", "--trace", &given->trace_file,
           "Show the frames of the stack trace in this file; - is stdin. Over MCP, trace takes the text."},
          {"", "--diff", &given->diff_file,
           "Show what the applied diff in this file touches; - is stdin. Over MCP, diff takes the text."},
          {"budget_chars",
           "--budget",
           &request.budget_chars,
           "Most characters of text.",
           engine::k_size_bounds,
           {},
           Trait::size},
          {"sections", "--sections", &request.sections,
           "Only these, of hierarchy, callers, neighborhood, external and importers."},
      },
      [given](Vault& vault, const Caller& caller) {
        CodePackRequest& asked = given->request;
        // A line break keeps an empty file from passing for no argument, and stdin can be read only once.
        if (!given->trace_file.empty()) asked.trace = read_text(std::exchange(given->trace_file, "")) + '\n';
        if (!given->diff_file.empty()) asked.diff = read_text(std::exchange(given->diff_file, "")) + '\n';
        if (!given->target && asked.trace.empty() && asked.diff.empty())
          throw UsageError("give a target, a trace or a diff");
        asked.target = given->target.value_or("");
        asked.focused = caller.reads_text;
        return vault.code_pack(from_caller(asked, caller));
      }};
}

Call prepare_import() {
  const auto request = std::make_shared<ImportRequest>();
  return {{{"path", "PATH", &request->path, "A document, scan, image or recording, or a folder of them."}},
          [request](Vault& vault, const Caller& caller) { return vault.import(from_caller(*request, caller)); }};
}

Call prepare_write_note() {
  struct Arguments {
    WriteNoteRequest request;
    std::optional<std::string> body;
    std::string body_file;
    std::optional<std::string> section;
    std::optional<std::string> replace;
    std::optional<std::string> set;
  };
  const auto given = std::make_shared<Arguments>();
  WriteNoteRequest& request = given->request;
  return {{
              {"path", "PATH", &request.path, "From the root; .md is added if missing."},
              {"body", "--body", &given->body, "The whole note, or an edit's new text."},
              {"", "--body-file", &given->body_file, "Take the body from this file; - is stdin."},
              {"append", "--append", &request.append, "Add the body to the note's or section's end."},
              {"section", "--section", &given->section, "Replace what is under this heading."},
              {"replace", "--replace", &given->replace, "Replace this text, which must occur once."},
              {"set",
               "--set",
               &given->set,
               "JSON to merge into the front matter; null removes a key.",
               {},
               {},
               Trait::object},
              {"frontmatter",
               "--frontmatter",
               &request.frontmatter,
               "A whole note's front matter, as JSON.",
               {},
               {},
               Trait::object},
              {"expect_version",
               "--expect-version",
               &request.expect_version,
               "Fail unless still at this version.",
               {},
               {},
               Trait::guard},
              {"create_only", "--create-only", &request.create_only, "Fail if the note exists."},
          },
          [given](Vault& vault, const Caller& caller) {
            WriteNoteRequest& asked = given->request;
            asked.section = given->section.value_or("");
            asked.replace = given->replace.value_or("");
            asked.set = given->set.value_or("");
            const bool has_body = given->body || !given->body_file.empty();
            const bool only_sets =
                !asked.set.empty() && !asked.append && asked.section.empty() && asked.replace.empty();
            if (given->body && !given->body_file.empty()) throw UsageError("give either --body or --body-file");
            if (!has_body && !only_sets) throw UsageError("body is required; in the shell, give --body or --body-file");
            // A script's unset variable must not turn an edit into a write of the whole note.
            if ((given->section || given->replace || given->set) && !asked.is_edit())
              throw UsageError(str_cat(given->section   ? "section"
                                       : given->replace ? "replace"
                                                        : "set",
                                       " is empty, so nothing was written"));
            if (has_body) asked.body = given->body ? *given->body : read_body(given->body_file);
            return vault.write_note(from_caller(asked, caller));
          }};
}

/// JSON without a limit or a cursor is a bare list, which has no way to say that it was cut. Text always has.
template <class Request>
const Request& paged_for(Request& request, const Caller& caller) {
  if (!request.limit && (caller.reads_text || !request.cursor.empty())) request.limit = engine::k_default_limit;
  return from_caller(request, caller);
}

template <LinksReply (Vault::*tool)(const LinksRequest&)>
Call prepare_links() {
  const auto request = std::make_shared<LinksRequest>();
  return {{{"name", "NAME", &request->name, "A note's name, path or alias."},
           limit_parameter(&request->limit),
           cursor_parameter(request->cursor)},
          [request](Vault& vault, const Caller& caller) { return (vault.*tool)(paged_for(*request, caller)); }};
}

Call prepare_orphans() {
  const auto request = std::make_shared<PageRequest>(PageRequest{engine::k_default_limit});
  return {{limit_parameter(&request->limit), cursor_parameter(request->cursor)},
          [request](Vault& vault, const Caller& caller) { return vault.orphans_page(from_caller(*request, caller)); }};
}

Call prepare_unresolved() {
  const auto request = std::make_shared<PageRequest>();
  return {{limit_parameter(&request->limit), cursor_parameter(request->cursor)},
          [request](Vault& vault, const Caller& caller) { return vault.unresolved_page(paged_for(*request, caller)); }};
}

// An agent pays for these descriptions in every request, so each says only which need the tool serves.
constexpr std::array k_tools{
    Tool{"init", "", "Adopt the working folder as a root, and index it", "", "init\ninit --vault ~/papers",
         prepare_init},
    Tool{"index", "", "Bring the index up to date", "", "index\nindex --rebuild\nindex --embed", prepare_index},
    Tool{"files", "silica_files", "List files, and why any is not searchable",
         "With map, a first look at a project: its folders, entry points, tests and most used symbols. Else a folder's "
         "files and why any is not searched, or all notes with a tag or a property.",
         "files --map -t\nfiles --folder docs\nfiles --status excluded -t\nfiles --tag draft --where \"year >= 2000\"",
         prepare_files},
    Tool{
        "search", "silica_search", "Find the passages and symbols that answer a question",
        "The best few passages and symbols for a question, from code, notes, PDFs and office files. Paste a whole "
        "issue or log to get the functions to change. Use it before grep when you do not know the file or the exact "
        "name. The lines are verbatim and current: cite path and line. coverage is the share of the query's words in "
        "a hit. Under 0.4 a document is as often wrong as right, so rephrase once; in code it says little. "
        "terms_absent are in no indexed file.",
        "search \"where are retries backed off\"\nsearch \"stragglers\" --also \"slow workers\" --folder papers -k 10\n"
        "search parse_header -t",
        prepare_search, Tool::Use::always_loaded},
    Tool{"find", "silica_find", "List every occurrence of a word, a string or a regex",
         "Every line with a word, string or regex, each with its enclosing symbol, heading or page. Use it in place of "
         "grep: it is quicker and shorter, and sees inside PDFs and office files. With symbol, only the real uses and "
         "implementations of one symbol; unproven rows only match its name.",
         "find MAX_RETRIES -t\nfind --symbol Session.send --role call -t\nfind \"timed out\" -i -C 2 --glob "
         "\"*.py\"\nfind --regex \"retr(y|ies)_\\w+\" --count",
         prepare_find, Tool::Use::always_loaded},
    Tool{"read", "silica_read", "Read a section, a page or a range of lines",
         "Read a symbol, a section, a PDF page or some lines of any file, with the line numbers of search and find. "
         "path:120 gives the symbol around that line.",
         "read README.md --section Limits\nread paper.pdf --section \"p. 8\"\nread src/main.cpp:40-80 -t\nread "
         "main.cpp --outline -t",
         prepare_read, Tool::Use::always_loaded},
    Tool{"code-pack", "silica_code_pack", "Show a symbol or a file with its uses and what it depends on",
         "A symbol's source with its uses, its hierarchy and the signatures that it names, or a file with its imports "
         "and importers. Use it before you change or explain code. It also shows a trace's frames, or what a diff "
         "touches and the tests that reach it.",
         "code-pack Session.send -t\ncode-pack src/client.py#Session.send\ncode-pack src/client.py:120 --sections "
         "callers",
         prepare_code_pack},
    Tool{"write-note", "silica_write_note", "Write or edit a Markdown note",
         "Create or edit a Markdown note, when the user asks. append, section, replace and set change only their part. "
         "Without them the body replaces the WHOLE note: read all of it first, and pass its version as expect_version.",
         "write-note ideas/plan --body \"Start with [[Budget]].\" --create-only\n"
         "write-note ideas/plan --append --body \"- Ask Ada\" --set '{\"status\":\"open\"}'\n"
         "write-note minutes --body-file - --frontmatter '{\"tags\":[\"meeting\"]}'",
         prepare_write_note, Tool::Use::writes},
    Tool{"links", "silica_links", "List the files that a note links to", "The files that a note links to or embeds.",
         "links \"Project plan\"", prepare_links<&Vault::links>, Tool::Use::extended},
    Tool{"backlinks", "silica_backlinks", "List the notes that link to a note or a file",
         "The notes that link to or embed a note or a file.", "backlinks ideas/plan.md",
         prepare_links<&Vault::backlinks>, Tool::Use::extended},
    Tool{"orphans", "silica_orphans", "List the notes that nothing links to", "The notes that nothing links to.",
         "orphans", prepare_orphans, Tool::Use::extended},
    Tool{"unresolved", "silica_unresolved", "List the links that lead nowhere",
         "The links that lead to no file, with their notes.", "unresolved -t", prepare_unresolved, Tool::Use::extended},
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
  return "silica-core serves this project's code, notes and documents, always current, in fewer characters than grep "
         "and whole files. Use silica_search when you do not know where something is, or with a whole issue, "
         "silica_find for every "
         "occurrence of a name or a regex, or with symbol for its real uses, silica_read for a symbol, a section or "
         "lines, and silica_code_pack for a symbol with its context, a stack trace or a diff. silica_files with map "
         "gives a first look. Cite path and line, and the page in a PDF. If no hit answers, rephrase once, and then "
         "say that it is not in the searched files.";
}

}  // namespace silica::tools
