#include "base/strings.hpp"
#include "notes/lint.hpp"
#include "notes/note_writer.hpp"
#include "notes/yaml_writer.hpp"
#include "text/decode.hpp"
#include "tools/bounds.hpp"
#include "tools/tools.hpp"

namespace silica {

WriteNoteReply run_write_note(LiveIndex& index, Storage& storage, const WriteNoteRequest& request) {
  const Workspace& workspace = index.loader().workspace();
  const NoteWrite write{confine_note(workspace.root, request.path),
                        front_matter_from_json(request.frontmatter) + request.body, request.expect_version,
                        request.create_only};
  if (write.content.size() > k_largest_note) throw bad_argument("the note is over the limit of 16 MiB; split it");
  if (looks_binary(std::string_view(write.content).substr(0, k_sniffed_bytes)))
    throw bad_argument("the body is not text, so the note could not be read back");
  const NoteWritten written = write_note(workspace, storage, write);
  std::string text = decode_text(write.content);
  const std::string version = version_text(version_of(text));
  return {workspace.root,
          write.path,
          version,
          written.created,
          written.through_obsidian ? "obsidian" : "disk",
          lint_note(index, write.path, std::move(text))};
}

}  // namespace silica
