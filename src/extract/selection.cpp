#include "extract/selection.hpp"

#include "base/path.hpp"
#include "base/strings.hpp"
#include "extract/format.hpp"
#include "extract/sidecar.hpp"

namespace silica {
namespace {

/// A sidecar that a rule hides must not hide its document too.
std::vector<std::string> walked_namesakes(const Folder& folder, const std::string& document) {
  std::vector<std::string> notes;
  for (std::string& path : sidecar_paths(document)) {
    const auto found = std::ranges::lower_bound(folder.entries, path, {}, &Entry::path);
    if (found != folder.entries.end() && found->path == path && found->reason.empty()) notes.push_back(std::move(path));
  }
  return notes;
}

Selection excluded(std::string reason) {
  return {FileStatus::excluded, std::move(reason)};
}

}  // namespace

Selection select_file(const Workspace& workspace, const Folder& folder, const Entry& entry) {
  if (!entry.reason.empty()) return {entry.failed ? FileStatus::failed : FileStatus::excluded, entry.reason};
  const Format& format = format_of(entry.path);
  if (auto notes = format.is_text() ? std::vector<std::string>() : walked_namesakes(folder, entry.path);
      !notes.empty()) {
    if (format.lane == Lane::document) return {FileStatus::indexed, "", std::move(notes)};
    if (const auto sidecar = find_sidecar(workspace.root, entry.path); sidecar && contains(notes, *sidecar))
      return {FileStatus::excluded, cat(k_converted_reason, *sidecar), std::move(notes)};
  }
  if (format.lane == Lane::image) return excluded("an image: `silica-core import` reads its text with OCR");
  if (format.lane == Lane::recording) return excluded("a recording: `silica-core import` transcribes it");
  if (format.lane == Lane::binary) return excluded(cat("not text: ", format.name));
  if (format.lane == Lane::data) return excluded("a data file: it can be read, but is not searched");
  if (format.lane == Lane::code && !workspace.config.index_code) {
    return excluded("the code lane is off (`sources` in vault.yaml, or SILICA_INDEX_CODE)");
  }
  std::string refusal = size_refusal(format, entry.stamp.size, workspace.config.limits);
  return refusal.empty() ? Selection{} : excluded(std::move(refusal));
}

bool is_unsearched_text(const Entry& entry) {
  const std::string_view name = file_name(entry.path);
  return !entry.is_folder && !entry.failed && entry.is_regular && entry.path != k_config_file &&
         name != k_ignore_file && name != ".git" && format_of(entry.path).lane <= Lane::document;
}

}  // namespace silica
