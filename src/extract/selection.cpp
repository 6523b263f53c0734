#include "extract/selection.hpp"

#include "base/strings.hpp"
#include "extract/format.hpp"
#include "extract/sidecar.hpp"

namespace silica {
namespace {

/// A sidecar that a rule hides must not hide its document too.
bool is_walked(const Folder& folder, const std::string& path) {
  const auto found = std::ranges::lower_bound(folder.entries, path, {}, &Entry::path);
  return found != folder.entries.end() && found->path == path && found->reason.empty();
}

Selection excluded(std::string reason) {
  return {FileStatus::excluded, std::move(reason)};
}

}  // namespace

Selection select_file(const Workspace& workspace, const Folder& folder, const Entry& entry) {
  if (!entry.reason.empty()) return {entry.failed ? FileStatus::failed : FileStatus::excluded, entry.reason};
  const Format& format = format_of(entry.path);
  if (!format.is_text() &&
      std::ranges::any_of(sidecar_paths(entry.path), [&](const auto& path) { return is_walked(folder, path); })) {
    const auto sidecar = find_sidecar(workspace.root, entry.path);
    if (sidecar && is_walked(folder, *sidecar)) return {FileStatus::excluded, "converted: " + *sidecar, *sidecar};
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

}  // namespace silica
