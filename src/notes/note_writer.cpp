#include "notes/note_writer.hpp"

#include <thread>

#include "analysis/decode.hpp"
#include "extract/loader.hpp"
#include "notes/link_resolver.hpp"
#include "notes/relay.hpp"
#include "notes/removed_lines.hpp"
#include "platform/lock.hpp"
#include "silica/read.hpp"
#include "util/hash.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/backups.hpp"
#include "workspace/confine.hpp"
#include "workspace/redaction.hpp"
#include "workspace/secrets.hpp"

namespace silica::notes {
namespace {

using namespace std::chrono_literals;

class NoteWriter {
 public:
  NoteWriter(const workspace::Workspace& workspace, Storage& storage, NoteWrite write)
      : workspace_(workspace),
        storage_(storage),
        write_(std::move(write)),
        file_(join_path(workspace.root, write_.path)),
        folder_(parent_path(file_)) {}

  NoteWritten run() {
    // Retry only if another writer has created a folder or written the note in the meantime.
    for (int rounds = 0; rounds < 20; ++rounds) {
      if (try_once()) return std::move(written_);
    }
    throw Error(ErrorCode::io_error, str_cat(write_.path, " keeps being changed by another program; try again"));
  }

 private:
  /// Returns false if another writer got there first.
  bool try_once() {
    // Lock the note's folder, or its nearest existing ancestor, so that writers with a different root or SILICA_HOME
    // take the same lock.
    const std::string locked = nearest_existing(folder_);
    const auto lock = FolderLock::acquire(locked, 60s, write_.stop);
    throw_if_stopped(write_.stop);
    if (!lock) throw Error(ErrorCode::io_error, str_cat("another program keeps ", locked, " locked"));
    const auto old = file_info_with_attributes(file_);
    if (nearest_existing(folder_) != locked) return false;
    check_guards(old);
    written_ = {.created = !old};
    if (write_.edit) write_.content = write_.edit(old ? std::optional(bytes_to_edit()) : std::nullopt);
    if (old) keep_old_text(*old);
    if (old && has_changed_since(*old)) return false;

    const RelayOutcome relayed = relay_write(file_, write_.content, !old);
    switch (relayed.kind) {
      case RelayOutcome::Kind::written: return written_.through_obsidian = true;
      case RelayOutcome::Kind::overtaken: return false;
      case RelayOutcome::Kind::dropped: return after_drop(old);
      case RelayOutcome::Kind::stalled:
        // A write to the disk now could be undone by Obsidian's later one.
        throw Error(ErrorCode::io_error, str_cat("Obsidian does not answer, and may yet change ", write_.path,
                                                 "; once it responds or is closed, read the note and try again",
                                                 written_.previous_path ? ". Its old text is in " : "",
                                                 written_.previous_path.value_or("")));
      case RelayOutcome::Kind::refused:
        if (!old && exists(file_)) return false;
        throw bad_argument(str_cat("Obsidian refused to write ", write_.path, ": ", shorten(relayed.reason, 300)));
      default: return write_to_disk(old);
    }
  }

  /// Handles a connection that ended without a reply. Obsidian may have written all or part of the note, or still do
  /// so.
  bool after_drop(const std::optional<FileInfo>& old) {
    const auto on_disk = [&] {
      return exists(file_) ? std::optional(InputFile(file_).read(0, write_.content.size() + 1)) : std::nullopt;
    };
    for (const auto end = deadline_in(3s); std::chrono::steady_clock::now() < end; std::this_thread::sleep_for(20ms)) {
      if (on_disk() == write_.content) return written_.through_obsidian = true;
    }
    // Check again, since the user may have edited the note during the wait.
    const auto now = file_info_with_attributes(file_);
    if (const auto left = on_disk(); !left || !write_.content.starts_with(*left)) {
      check_guards(now);
      if (write_.edit && now && (!old || now->file_stat != old->file_stat)) return false;
      if (now && (!old || now->file_stat != old->file_stat)) keep_old_text(*now);
    }
    return write_to_disk(now);
  }

  /// Editors take no lock, so the note is checked again right before it is replaced.
  bool has_changed_since(const FileInfo& old) const {
    return file_info(file_).value_or(FileInfo{}).file_stat != old.file_stat;
  }

  bool is_large(const FileStat& file_stat) const {
    return file_stat.size > workspace_.config.limits.prose_mib * k_mebibyte;
  }

  std::string bytes_to_edit() const {
    const InputFile file(workspace_.root, write_.path);
    if (is_large(file.file_stat())) throw bad_argument(str_cat(write_.path, " is too large to edit"));
    return file.read_all();
  }

  void keep_old_text(const FileInfo& old) {
    const InputFile file(workspace_.root, write_.path);
    if (is_large(old.file_stat)) {
      // The old note is too large to compare, so all of its lines count as removed.
      uint32_t lines = 0;
      file.for_each_piece([&](std::string_view piece) { lines += count_newlines(piece); });
      written_.removed = {{1, lines + (file.read(old.file_stat.size - 1, 1) == "\n" ? 0 : 1)}};
    } else {
      std::string bytes = file.read_all();
      if (only_adds_lines(bytes, write_.content)) return;
      const std::string before = analysis::decode_text(std::move(bytes));
      const std::string after = analysis::decode_text(write_.content);
      if (write_.edit && only_adds_lines(before, after)) return;
      if (contains(after, workspace::k_redaction) &&
          workspace::count_secrets(after) < workspace::count_secrets(before)) {
        throw bad_argument(str_cat(write_.path, " holds a key that is served as ", workspace::k_redaction,
                                   ", and this body would put that mark in its place; change the note in an editor"));
      }
      written_.removed = removed_lines(before, after);
    }
    written_.previous_path = workspace::back_up(workspace_.settings, storage_, file_);
  }

  void check_guards(const std::optional<FileInfo>& old) const {
    const std::string& path = write_.path;
    if (old && old->type != FileType::regular)
      throw bad_argument(str_cat(path, " is a folder or a special file, not a note"));
    if (old && write_.create_only)
      throw bad_argument(str_cat(path, " exists already; choose another name, or drop create_only"));
    if (old && check_writable(file_)) throw bad_argument(str_cat(path, " is read-only"));
    if (write_.expect_version.empty()) return;
    if (!old) throw ChangedError(str_cat(path, " no longer exists; drop expect_version to make it anew"), "");
    if (const std::string version = version_on_disk(); version != write_.expect_version)
      throw ChangedError(str_cat(path, " has changed and is now version ", version, "; read it again"), version);
  }

  /// Returns the note's version, as `read` reports it.
  std::string version_on_disk() const {
    const InputFile file(workspace_.root, write_.path);
    return version_text(is_large(file.file_stat()) ? version_of_hash(hash_file(file))
                                                   : version_of(extract::served_text(file.read_all())));
  }

  bool replace_on_disk(const FileInfo& old) {
    remove_abandoned_files(storage_, folder_);
    AtomicFile file(storage_, file_);
    file.append(write_.content);
    file.copy_permissions(old);
    file.sync();
    if (has_changed_since(old)) return false;
    file.commit();
    return true;
  }

  /// Returns false if another writer created or changed the note first.
  bool write_to_disk(const std::optional<FileInfo>& old) {
    if (old) return replace_on_disk(*old);
    std::vector<std::string> new_folders;
    for (std::string_view folder = folder_; !exists(std::string(folder)); folder = parent_path(folder))
      new_folders.emplace_back(folder);
    try {
      storage_.make_folders(folder_, k_users_folder);
      for (const std::string& folder : new_folders) storage_.sync_folder(std::string(parent_path(folder)));
      write_file(storage_, file_, write_.content, AtomicFile::Commit::create, k_users_file);
      return true;
    } catch (const SystemError& error) {
      if (error.cause() == std::errc::file_exists) return false;
      for (const std::string& folder : new_folders) {
        if (is_folder(folder)) discard(storage_, folder);
      }
      throw;
    }
  }

  const workspace::Workspace& workspace_;
  Storage& storage_;
  NoteWrite write_;
  std::string file_;
  std::string folder_;
  NoteWritten written_;
};

}  // namespace

std::string confine_note(const std::string& root, std::string_view name) {
  if (!is_valid_utf8(name) || name.find_first_of("\n\r") != std::string_view::npos)
    throw bad_argument("a note's path must be UTF-8, on one line");
  std::string path = workspace::confine(root, str_cat(name, is_note_path(name) ? "" : ".md"));
  if (trim(name).empty() || name.ends_with('/'))
    throw bad_argument("the path names no note; give one such as ideas/plan.md");
  if (path.starts_with('.') || contains(path, "/."))
    throw bad_argument(str_cat(path, " is a dot file or lies in a dot folder, where no note is written"));
  if (!is_note_path(path) || workspace::is_secret_path(path))
    throw bad_argument(str_cat(shorten(name, 200), " leads to ", path, ", which is no note"));
  for (std::string_view folder = parent_path(path); !folder.empty(); folder = parent_path(folder)) {
    const auto info = file_info(join_path(root, folder));
    if (info && info->type != FileType::folder) throw bad_argument(str_cat(folder, " is a file, not a folder"));
  }
  return path;
}

NoteWritten write_note(const workspace::Workspace& workspace, Storage& storage, const NoteWrite& write) {
  return NoteWriter(workspace, storage, write).run();
}

}  // namespace silica::notes
