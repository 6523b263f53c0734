#include "analysis/decode.hpp"
#include "engine/bounds.hpp"
#include "engine/engine.hpp"
#include "extract/markup/front_matter.hpp"
#include "extract/readers.hpp"
#include "notes/lint.hpp"
#include "notes/note_writer.hpp"
#include "notes/yaml_writer.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/redaction.hpp"
#include "workspace/secrets.hpp"

namespace silica::engine {
namespace {

/// The body stays as it is, unless it could not stand below UTF-8 front matter.
std::string content_of(const WriteNoteRequest& request) {
  const std::string front_matter = notes::front_matter_from_json(request.frontmatter);
  if (front_matter.empty()) return request.body;
  const std::string text = analysis::decode_text(request.body);
  if (contains(extract::front_matter_block(text), ':'))
    throw bad_argument("the body begins with front matter of its own; give it there or as frontmatter, not both");
  return front_matter +
         (is_valid_utf8(request.body) && !request.body.starts_with(k_byte_order_mark) ? request.body : text);
}

}  // namespace

WriteNoteReply run_write_note(indexer::Indexer& index, Storage& storage, const WriteNoteRequest& request) {
  const workspace::Workspace& workspace = index.loader().workspace();
  const notes::NoteWrite write{notes::confine_note(workspace.root, request.path), content_of(request),
                               request.expect_version, request.create_only};
  if (write.content.size() > k_max_note_size) throw bad_argument("the note is over the limit of 16 MiB; split it");
  if (analysis::looks_binary(write.content))
    throw bad_argument("the body is not text, so the note could not be read back");
  std::string text = analysis::decode_text(write.content);
  if (extract::starts_like_document(std::string_view(write.content).substr(0, extract::k_document_head)) ||
      workspace::is_private_key(text))
    throw bad_argument("the body begins as a PDF, an office file or a private key does, so it could not be read back");
  notes::NoteWritten written = notes::write_note(workspace, storage, write);
  text = workspace::redact_secrets(std::move(text));
  WriteNoteReply reply{.root = workspace.root,
                       .path = write.path,
                       .version = version_text(version_of(text)),
                       .created = written.created,
                       .via = written.through_obsidian ? "obsidian" : "disk",
                       .removed = std::move(written.removed),
                       .previous_path = std::move(written.previous_path)};
  constexpr size_t k_max_runs = 20;
  for (const auto [first, last] : reply.removed) reply.lines_removed += last - first + 1;
  reply.removed.resize(std::min(reply.removed.size(), k_max_runs));
  reply.lint = notes::lint_note(index, write.path, std::move(text));
  return reply;
}

}  // namespace silica::engine
