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
  if (!format.is_text()) {
    const std::string sidecar = sidecar_path(entry.path);
    if (is_walked(folder, sidecar) && has_sidecar(workspace.root, entry.path)) {
      return {FileStatus::excluded, "converted: " + sidecar, true};
    }
  }
  if (format.lane == Lane::binary) return excluded(cat("not text: ", format.name));
  if (format.lane == Lane::data) return excluded("a data file: it can be read, but is not searched");
  if (format.lane == Lane::code && !workspace.config.index_code) {
    return excluded("the code lane is off (`sources` in vault.yaml, or SILICA_INDEX_CODE)");
  }
  std::string refusal = size_refusal(format, entry.stamp.size, workspace.config.limits);
  return refusal.empty() ? Selection{} : excluded(std::move(refusal));
}

}  // namespace silica
