#include "base/hash.hpp"
#include "extract/sidecar.hpp"
#include "extract/unreadable.hpp"
#include "text/decode.hpp"
#include "tools/bounds.hpp"
#include "tools/outline.hpp"
#include "tools/slice.hpp"
#include "tools/tools.hpp"
#include "workspace/confine.hpp"

namespace silica {
namespace {

void check_numbers(const ReadRequest& request) {
  const int64_t start = request.start.value_or(1);
  k_start_bounds.check("start", start);
  k_end_bounds.check("end", request.end);
  k_start_bounds.check("column", request.column);
  k_size_bounds.check("max_chars", request.max_chars);
  if (request.end != 0 && request.end < start) {
    throw bad_argument(cat("end (", request.end, ") is before start (", start, "); 0 is the end of the file"));
  }
}

void set_version(uint64_t version, const ReadRequest& request, ReadReply& reply) {
  reply.version = version_text(version);
  if (request.expect_version.empty() || request.expect_version == reply.version) return;
  throw ChangedError(cat(reply.path, " has changed and is now version ", reply.version, "; search or read it again"),
                     reply.version);
}

Slicer slicer_for(const Document& document, const ReadRequest& request) {
  const auto size = static_cast<size_t>(request.max_chars);
  if (trim(request.section).empty()) {
    return {static_cast<uint64_t>(request.start.value_or(1)), static_cast<uint64_t>(request.end),
            static_cast<uint64_t>(request.column), size};
  }
  const LineSpan span = find_section(document, request.section, request.start.value_or(0));
  return {span.first, span.last, 1, size};
}

/// A text file beyond the limits is served in constant memory, without sections.
void read_large(const InputFile& file, const ReadRequest& request, ReadReply& reply) {
  check_servable(file);
  set_version(hash_file(file) >> 16, request, reply);
  Slicer slicer = slicer_for({}, request);
  decode_in_pieces(file, [&](std::string_view piece) {
    slicer.feed(piece);
    return slicer.wants_more();
  });
  slicer.finish(reply);
}

void describe_pages(const Document& document, ReadReply& reply) {
  uint32_t pages = 0;
  std::vector<PageStart> covered;
  for (const Section& section : document.sections) {
    if (section.kind != SectionKind::page) continue;
    ++pages;
    if (section.line <= reply.end && section.end_line >= reply.start) covered.push_back({pages, section.line});
  }
  if (pages == 0) return;
  reply.pages = pages;
  reply.page_map = std::move(covered);
}

void read_file(const Loader& loader, const ReadRequest& request, ReadReply& reply) {
  const InputFile file = loader.open(reply.path);
  const Format& format = format_of(reply.path);
  if (format.is_text() && !size_refusal(format, file.stamp().size, loader.workspace().config.limits).empty()) {
    return read_large(file, request, reply);
  }
  uint64_t content_hash = 0;
  const Document document = loader.load(reply.path, file, content_hash);
  set_version(version_of(document.text), request, reply);
  Slicer slicer = slicer_for(document, request);
  slicer.feed(document.text);
  slicer.finish(reply);
  reply.outline = outline_of(document, reply.start);
  describe_pages(document, reply);
  if (format.lane == Lane::document) {
    reply.source = reply.path;
    reply.extract_path = loader.cache().text_path(content_hash);
  }
}

}  // namespace

ReadReply run_read(const Loader& loader, const ReadRequest& request) {
  check_numbers(request);
  const std::string& root = loader.workspace().root;
  ReadReply reply{.root = root, .path = confine_file(root, request.path)};
  if (!format_of(reply.path).is_text() && has_sidecar(root, reply.path)) reply.path = sidecar_path(reply.path);
  try {
    read_file(loader, request, reply);
  } catch (const Unreadable& refusal) {
    const bool is_document = refusal.status() != FileStatus::excluded;
    throw Error(is_document ? ErrorCode::unconverted : ErrorCode::bad_argument, cat(reply.path, ": ", refusal.what()));
  } catch (const SystemError& error) {
    throw Error(error.number() == ENOENT ? ErrorCode::not_found : ErrorCode::bad_argument,
                cat(reply.path, ' ', unreadable_reason(error.number())));
  }
  if (const auto made = provenance_of(root, reply.path)) {
    reply.source = made->source;
    reply.source_state = made->state;
  }
  return reply;
}

}  // namespace silica
