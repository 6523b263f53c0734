#include "analysis/decode.hpp"
#include "analysis/unicode.hpp"
#include "engine/bounds.hpp"
#include "engine/engine.hpp"
#include "extract/markup/front_matter.hpp"
#include "extract/readers.hpp"
#include "notes/edit.hpp"
#include "notes/lint.hpp"
#include "notes/note_writer.hpp"
#include "notes/yaml_writer.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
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

void check_readable_back(const std::string& content) {
  if (content.size() > k_max_note_size) throw bad_argument("the note is over the limit of 16 MiB; split it");
  if (analysis::looks_binary(content)) throw bad_argument("the body is not text, so the note could not be read back");
  if (extract::starts_like_document(std::string_view(content).substr(0, extract::k_document_head)) ||
      workspace::is_private_key(analysis::decode_text(content)))
    throw bad_argument("the body begins as a PDF, an office file or a private key does, so it could not be read back");
}

/// Returns the lines of `after` between the start and the end that it shares with `before`.
LineSpan changed_lines(std::string_view before, std::string_view after) {
  const size_t start = common_prefix_length(before, after);
  size_t end = after.size();
  for (size_t old_end = before.size(); std::min(end, old_end) > start && before[old_end - 1] == after[end - 1];
       --old_end)
    --end;
  const bool starts_below = start == before.size() && after.substr(start).starts_with('\n') && !before.ends_with('\n');
  return {count_newlines(after.substr(0, start)) + (starts_below ? 2 : 1), count_newlines(after.substr(0, end)) + 1};
}

/// Whoever edits a note by its name alone does not mean a new note, which would also take over the links to it.
void refuse_namesake(indexer::Indexer& index, const std::string& path) {
  const std::string ending = '/' + analysis::lower_case(path);
  const auto scan = index.scan();
  for (const auto& folder : scan->folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      if (entry.path == path || !entry.reason.empty() ||
          !('/' + analysis::lower_case(repair_utf8(entry.path))).ends_with(ending))
        continue;
      throw Error(ErrorCode::not_found, str_cat(path, " does not exist, but ", entry.path,
                                                " does; give that path, or write the new note whole"));
    }
  }
}

}  // namespace

WriteNoteReply run_write_note(indexer::Indexer& index, Storage& storage, const WriteNoteRequest& request) {
  const workspace::Workspace& workspace = index.loader().workspace();
  notes::NoteWrite write{notes::confine_note(workspace.root, request.path), content_of(request), request.expect_version,
                         request.create_only};
  write.stop = request.stop;
  check_readable_back(write.content);
  std::string content = write.content;
  std::string before;
  if (request.is_edit()) {
    notes::check_edit(request);
    if (!exists(join_path(workspace.root, write.path))) refuse_namesake(index, write.path);
    write.edit = [&](const std::optional<std::string>& bytes) {
      content = notes::edit_note(write.path, bytes, request);
      check_readable_back(content);
      before = extract::served_text(bytes.value_or(""));
      return content;
    };
  }
  notes::NoteWritten written = notes::write_note(workspace, storage, write);
  std::string text = extract::served_text(std::move(content));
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
  const LineSpan changed = changed_lines(before, text);
  if (request.is_edit()) reply.edited_line = changed.first;
  reply.lint = notes::lint_note(index, write.path, std::move(text), changed);
  return reply;
}

}  // namespace silica::engine
