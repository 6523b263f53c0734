#include "extract/selection.hpp"

#include "extract/format.hpp"
#include "extract/sidecar.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// Skips sidecars that a rule excludes, since those must not hide their document too.
std::vector<std::string> walked_sidecar_candidates(const workspace::Folder& folder, const std::string& document) {
  std::vector<std::string> notes;
  for (std::string& path : sidecar_paths(document)) {
    const auto found = std::ranges::lower_bound(folder.entries, path, {}, &workspace::WalkEntry::path);
    if (found != folder.entries.end() && found->path == path && found->reason.empty()) notes.push_back(std::move(path));
  }
  return notes;
}

Selection excluded(std::string reason) {
  return {FileStatus::excluded, std::move(reason)};
}

}  // namespace

Selection select_file(const workspace::Workspace& workspace, const workspace::Folder& folder,
                      const workspace::WalkEntry& entry) {
  if (!entry.reason.empty()) return {entry.failed ? FileStatus::failed : FileStatus::excluded, entry.reason};
  const Format& format = format_of(entry.path);
  if (auto notes = format.is_text() ? std::vector<std::string>() : walked_sidecar_candidates(folder, entry.path);
      !notes.empty()) {
    if (format.category == FormatCategory::document) return {FileStatus::indexed, "", std::move(notes)};
    if (const auto sidecar = find_sidecar(workspace.root, entry.path); sidecar && contains(notes, *sidecar))
      return {FileStatus::excluded, str_cat(k_converted_reason, *sidecar), std::move(notes)};
  }
  if (format.category == FormatCategory::image)
    return excluded("an image: `silica-core import` reads its text with OCR");
  if (format.category == FormatCategory::recording) return excluded("a recording: `silica-core import` transcribes it");
  if (format.category == FormatCategory::binary) return excluded(str_cat("not text: ", format.name));
  if (format.category == FormatCategory::data && entry.path != workspace.named)
    return excluded("a data file: `read` and `find` see it, but `search` does not");
  if (format.category == FormatCategory::code && !workspace.config.index_code) {
    return excluded("the code lane is off (`sources` in vault.yaml, or SILICA_INDEX_CODE)");
  }
  std::string rejection = size_rejection(format, entry.file_stat.size, workspace.config.limits);
  return rejection.empty() ? Selection{} : excluded(std::move(rejection));
}

bool is_left_to_find(const workspace::Workspace& workspace, const workspace::WalkEntry& entry) {
  const Format& format = format_of(entry.path);
  return (entry.reason.empty() || entry.is_generated) && format.is_text() &&
         (format.category != FormatCategory::code || workspace.config.index_code);
}

bool is_unsearched_text(const workspace::WalkEntry& entry) {
  const std::string_view name = file_name(entry.path);
  return !entry.is_folder && !entry.failed && entry.is_regular && entry.path != workspace::k_config_file &&
         name != workspace::k_ignore_file && name != ".git" &&
         format_of(entry.path).category <= FormatCategory::document;
}

}  // namespace silica::extract
