#include "analysis/decode.hpp"
#include "document/outline.hpp"
#include "engine/bounds.hpp"
#include "engine/engine.hpp"
#include "engine/fresh_view.hpp"
#include "engine/named_lock.hpp"
#include "engine/slice.hpp"
#include "engine/target.hpp"
#include "extract/isolated.hpp"
#include "extract/readers.hpp"
#include "extract/sidecar.hpp"
#include "extract/unreadable.hpp"
#include "notes/link_resolver.hpp"
#include "util/hash.hpp"
#include "workspace/confine.hpp"
#include "workspace/redaction.hpp"

namespace silica::engine {
namespace {

constexpr std::string_view k_partial_note_warning = "This is part of the note: writing it back would remove the rest.";

void check_numbers(const ReadRequest& request) {
  const int64_t start = request.start.value_or(1);
  k_start_bounds.check("start", start);
  k_end_bounds.check("end", request.end);
  k_start_bounds.check("column", request.column);
  k_size_bounds.check("max_chars", request.max_chars);
  if (request.end != 0 && request.end < start) {
    throw bad_argument(str_cat("end (", request.end, ") is before start (", start, "); 0 is the end of the file"));
  }
}

bool wants_image(const ReadRequest& request) {
  return request.image || !request.highlight.empty();
}

void set_version(uint64_t version, const ReadRequest& request, ReadReply& reply) {
  reply.version = version_text(version);
  if (request.expect_version.empty() || request.expect_version == reply.version) return;
  throw ChangedError(
      str_cat(reply.path, " has changed and is now version ", reply.version, "; search or read it again"),
      reply.version);
}

/// A PDF has pages, and the sidecar that `import` made of one has headings for them.
std::optional<uint32_t> page_of(const Section& section) {
  return section.title.starts_with("p. ") ? page_number(section.title) : std::nullopt;
}

void slice(const Document& document, uint64_t first, uint64_t last, const ReadRequest& request, ReadReply& reply) {
  // Thousands of blank pages fit in `max_chars`, but their rows of `page_map` would swamp the reply.
  int64_t pages_left = std::max<int64_t>(100, request.max_chars / 100);
  const auto beyond = std::ranges::find_if(document.sections, [&](const Section& section) {
    return section.line > first && page_of(section) && --pages_left == 0;
  });
  const bool stops_early = beyond != document.sections.end() && (last == 0 || beyond->line <= last);
  Slicer slicer(first, stops_early ? beyond->line - 1 : last, request.column, request.max_chars);
  slicer.feed(document.text);
  slicer.finish(reply);
  if (!stops_early || reply.next_start) return;
  reply.truncated = true;
  reply.next_start = beyond->line;
}

/// A section is served from its beginning, unless that would stop short of `start`. So `next_start` pages through it.
void slice_section(const Document& document, const ReadRequest& request, ReadReply& reply) {
  const uint64_t start = request.start.value_or(0);
  if (start > 1) slice(document, start, start, request, reply);  // refuses a start past the end
  const LineSpan span = find_section(document, request.section, start);
  const auto end = static_cast<uint64_t>(request.end);
  const uint64_t last = end >= span.first && end < span.last ? end : span.last;
  const bool holds_start = start >= span.first && start <= last;
  if (!holds_start || request.column == 1) slice(document, span.first, last, request, reply);
  if (holds_start && (request.column > 1 || reply.end < start)) slice(document, start, last, request, reply);
}

/// Serves a text file in constant memory and without sections: one beyond the limits, or a document's markup.
void read_raw(const InputFile& file, const ReadRequest& request, ReadReply& reply) {
  extract::check_servable(reply.path, file);
  set_version(version_of_hash(hash_file(file)), request, reply);
  if (!request.section.empty() || request.outline)
    throw bad_argument(str_cat(reply.path,
                               request.raw ? " has no sections when it is read raw" : " is too large to have sections",
                               "; read it by lines"));
  Slicer slicer(request.start.value_or(1), request.end, request.column, request.max_chars);
  extract::serve_in_pieces(file, [&](std::string_view piece) {
    slicer.feed(piece);
    return slicer.wants_more();
  });
  slicer.finish(reply);
}

void describe_pages(const Document& document, ReadReply& reply) {
  std::vector<PageStart> covered;
  for (const Section& section : document.sections) {
    const auto page = page_of(section);
    if (!page) continue;
    if (section.kind == SectionKind::page) reply.pages = page;
    if (section.line <= reply.start) covered.clear();
    if (section.line <= reply.end) covered.push_back({*page, section.line});
  }
  for (PageStart& start : covered) start.page_label = page_label(document, start.page);
  if (!covered.empty()) reply.page_map = std::move(covered);
}

void warn_of_missing_text(const Document& note, const InputFile& file, ReadReply& reply) {
  if (reply.text.size() + 1 < note.text.size()) {
    reply.warning = k_partial_note_warning;
  } else if (contains(reply.text, workspace::k_redaction) &&
             workspace::count_secrets(analysis::decode_text(file.read_all())) > 0) {
    reply.warning =
        str_cat("A key in this note is shown as ", workspace::k_redaction, ", so this text cannot be written back.");
  }
}

void give_outline(const Document& document, const ReadRequest& request, ReadReply& reply) {
  LineSpan span{static_cast<uint32_t>(std::min<int64_t>(request.start.value_or(1), UINT32_MAX)),
                request.end == 0 ? UINT32_MAX : static_cast<uint32_t>(std::min<int64_t>(request.end, UINT32_MAX))};
  if (!trim(request.section).empty()) span = find_section(document, request.section, request.start.value_or(0));
  reply.is_outline_only = true;
  reply.next_start = list_outline(document, span, request.max_chars, reply.outline);
  reply.truncated = reply.next_start.has_value();
  reply.start = span.first;
  describe_pages(document, reply);
}

/// `around` is the line of a target such as `path:12`, or 0.
void read_file(indexer::Indexer& index, const ReadRequest& request, uint32_t around, ReadReply& reply) {
  const extract::Loader& loader = index.loader();
  const InputFile file = loader.open(reply.path);
  const extract::Format& format = extract::format_of(reply.path);
  const bool extracted = extract::is_extracted(reply.path, file);
  if (request.raw && extracted) return read_raw(file, request, reply);
  const bool too_large =
      !extract::size_rejection(format, file.file_stat().size, loader.workspace().config.limits).empty();
  if (!extracted) {
    const analysis::TextStyle style = analysis::text_style(file.read(0, analysis::k_sniffed_bytes));
    reply.has_bom = style.has_bom;
    reply.has_crlf = style.has_crlf;
  }
  if (too_large && !extracted) return read_raw(file, request, reply);

  uint64_t content_hash = 0;
  auto document =
      format.category == extract::FormatCategory::code && !extracted ? index.stored_document(reply.path) : std::nullopt;
  if (!document) {
    // Calls for several pages of one document share one extraction: all but the first find its text in the cache.
    std::optional<NamedLock> turn;
    if (extracted) turn.emplace(str_cat(reply.root, '/', reply.path), request.stop);
    // A scan has no text to serve, but it has pages to show.
    const bool takes_scan = extracted && wants_image(request) && !too_large;
    document = takes_scan ? loader.extract(reply.path, file, content_hash, request.stop)
                          : loader.load(reply.path, file, content_hash, request.stop);
  }
  set_version(version_of(document->text), request, reply);
  reply.lines = count_newlines(document->text) + (document->text.empty() || document->text.ends_with('\n') ? 0 : 1);
  if (request.outline) return give_outline(*document, request, reply);
  if (around != 0) {
    const LineSpan span = lines_around(*document, around);
    slice(*document, span.first, span.last, request, reply);
    if (reply.end < around) slice(*document, around, span.last, request, reply);
  } else if (trim(request.section).empty()) {
    slice(*document, request.start.value_or(1), request.end, request, reply);
    reply.wants_outline = reply.truncated && !request.start && request.end == 0;
  } else {
    slice_section(*document, request, reply);
  }
  // Whoever asks for more text than the default has room for more of the outline.
  reply.outline = outline_of(*document, reply.start,
                             k_outline_rows * std::max<size_t>(1, request.max_chars / ReadRequest().max_chars));
  describe_pages(*document, reply);
  if (notes::is_note_path(reply.path) && !reply.truncated) warn_of_missing_text(*document, file, reply);
  if (extracted) {
    reply.source = reply.path;
    reply.extract_path = loader.cache().text_path(extract::text_key(reply.path, content_hash));
  }
}

void add_image(const extract::Loader& loader, const ReadRequest& request, ReadReply& reply) {
  const std::string path = workspace::confine_file(loader.workspace().root, reply.source.value_or(reply.path));
  const InputFile file = loader.open(path);
  if (!reply.source || !extract::starts_like_pdf(file.read(0, 1024)))
    throw bad_argument(str_cat(path, " is no PDF, and only a PDF's page can be shown"));
  if (!reply.page_map || reply.page_map->empty())
    throw bad_argument("name the page to show, with a section such as 'p. 3'");
  if (request.highlight.size() > k_max_query_length || contains(request.highlight, '\0'))
    throw bad_argument("highlight must be a few words");
  const uint32_t page = reply.page_map->front().page;
  uint64_t content_hash = 0;
  const Document document = loader.extract(path, file, content_hash, request.stop);
  if (page <= document.sections.size()) {
    const Section& shown = document.sections[page - 1];
    if (contains(Lines(document.text).range(shown.line, shown.end_line).of(document.text), workspace::k_redaction) &&
        document.properties.contains(extract::k_redacted_property))
      throw bad_argument(
          str_cat("p. ", page, " of ", path, " shows a key, and secrets are never served; read its text"));
  }
  extract::RenderedPage rendered =
      extract::render_isolated(file, {page, false, request.highlight}, loader.workspace().config.limits, request.stop);
  auto saved = loader.cache().store_image(extract::text_key(path, content_hash), page, rendered.png);
  reply.image = {
      page, rendered.width, rendered.height, rendered.highlighted, std::move(rendered.png), std::move(saved)};
}

/// A document is served from its sidecar, unless a page is to be shown that the sidecar has no heading for.
void read_or_sidecar(indexer::Indexer& index, const ReadRequest& request, uint32_t around, ReadReply& reply) {
  const std::string& root = index.loader().workspace().root;
  if (!extract::format_of(reply.path).is_text() && !request.raw)
    reply.path = extract::path_served_for(index.loader(), reply.path, request.stop);
  const auto made = provenance_of(index.loader(), reply.path, request.stop);
  try {
    read_file(index, request, around, reply);
  } catch (const SectionError&) {
    if (!made || !wants_image(request) || !page_number(request.section)) throw;
    reply.path = workspace::confine_file(root, made->source);
    return read_file(index, request, around, reply);
  }
  if (!made) return;
  reply.source = made->source;
  reply.source_state = made->state;
}

Target find_read_target(indexer::Indexer& index, const ReadRequest& request) {
  const std::string& root = index.loader().workspace().root;
  // `read` also works in the home folder, which must not be walked or indexed for a mistyped name.
  const bool may_look = !workspace::requires_explicit_root(root) || workspace::is_adopted(root);
  std::shared_ptr<const indexer::IndexReader> reader;
  std::optional<codegraph::Codebase> code;
  const auto files = [&] { return may_look ? index.scan()->folders : workspace::Folders(); };
  const auto symbols = [&]() -> codegraph::Codebase* {
    if (!may_look) return nullptr;
    reader = index.reader(request.stop);
    return &code.emplace(reader->snapshot, index.loader());
  };
  try {
    return TargetFinder(root, request.working_folder, files, symbols).find(request.path, false);
  } catch (const Error& error) {
    rethrow_with_pending(error, reader ? reader->status.pending : 0);
  }
}

/// Fills in what the arguments leave open, so that `start` pages through a target. Returns the line to read around, or
/// 0.
uint32_t take_place(const Target& target, ReadRequest& request) {
  const bool is_plain_line = target.name.empty() && !request.start && request.section.empty();
  if (request.section.empty()) request.section = target.name;
  if (is_plain_line && target.first_line != 0) request.start = target.first_line;
  if (request.end == 0 && request.line_count && request.section.empty()) {
    const auto count = static_cast<int64_t>(k_start_bounds.check("limit", *request.line_count));
    request.end = std::min<int64_t>(request.start.value_or(1), UINT32_MAX) + std::min<int64_t>(count, UINT32_MAX) - 1;
  }
  if (request.end == 0) request.end = target.last_line;
  return is_plain_line && request.end == 0 ? target.first_line : 0;
}

}  // namespace

ReadReply run_read(indexer::Indexer& index, const ReadRequest& given) {
  const extract::Loader& loader = index.loader();
  check_numbers(given);
  const Target target = find_read_target(index, given);
  ReadRequest request = given;
  const uint32_t around = take_place(target, request);
  check_numbers(request);
  // A hit in a growing log has the version of the part that is indexed, and its lines still stand.
  if (!request.expect_version.empty() && index.has_only_grown_since(target.path, request.expect_version))
    request.expect_version.clear();
  ReadReply reply{.root = loader.workspace().root, .path = target.path};

  try {
    read_or_sidecar(index, request, around, reply);
    if (notes::is_note_path(reply.path) && reply.truncated && !request.outline) reply.warning = k_partial_note_warning;
    if (wants_image(request)) add_image(loader, request, reply);
  } catch (const extract::Unreadable& rejection) {
    const bool is_document = rejection.status() != FileStatus::excluded;
    throw Error(is_document ? ErrorCode::unconverted : ErrorCode::bad_argument,
                str_cat(reply.path, ": ", rejection.what()));
  } catch (const SystemError& error) {
    throw Error(error.is_not_found() ? ErrorCode::not_found : ErrorCode::bad_argument,
                str_cat(reply.path, ' ', unreadable_reason(error.cause())));
  }

  return reply;
}

}  // namespace silica::engine
