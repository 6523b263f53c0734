#include "code/language.hpp"
#include "engine/engine.hpp"
#include "engine/scope.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/builtin_skips.hpp"

namespace silica::engine {
namespace {

constexpr std::string_view k_write_dir = "docs/silica";

constexpr std::string_view k_config_template =
    "# This file marks the folder as a silica-core root. Every key is optional:\n"
    "#   sources: [prose]    leave source code out of the index\n"
    "#   gitignore: false    index what .gitignore hides\n";

constexpr std::string_view k_ignore_template =
    "# What silica-core leaves out, beyond what git ignores. The syntax is that of .gitignore:\n"
    "#   drafts/     leaves a folder out\n"
    "#   !papers/    brings back a folder that another rule hides\n";

bool is_source_tree(const workspace::Workspace& workspace) {
  if (std::ranges::any_of(list_folder(workspace.root), workspace::is_project_manifest, &FolderEntry::name)) return true;
  int64_t lead_of_code = 0;
  for (const auto& folder : workspace::walk(workspace).folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      if (!entry.reason.empty()) continue;
      const extract::FormatCategory category = extract::format_of(entry.path).category;
      if (category == extract::FormatCategory::prose || category == extract::FormatCategory::document) --lead_of_code;
      if (category == extract::FormatCategory::code && code::language_of(entry.path) != nullptr) ++lead_of_code;
    }
  }
  return lead_of_code > 0;
}

bool create_if_missing(Storage& storage, const std::string& path, std::string_view content) {
  if (exists(path)) return false;
  try {
    write_file(storage, path, content, AtomicFile::Commit::create, k_users_file);
  } catch (const SystemError& error) {
    if (error.cause() == std::errc::file_exists) return false;
    throw;
  }
  return true;
}

}  // namespace

InitReply initialize(const workspace::Workspace& workspace, Storage& storage) {
  InitReply reply{
      .root = workspace.root,
      .next =
          "ask with `silica-core search \"your question\"`, or give it to an agent with `silica-core setup CLIENT`"};
  // Files of its own would cut a worktree off from the settings that it inherits.
  if (workspace::adopted_by(workspace.root).value_or(workspace.root) != workspace.root) return reply;
  const bool has_code = is_source_tree(workspace);
  const std::string config = str_cat(k_config_template, has_code ? str_cat("write_dir: ", k_write_dir, '\n') : "");
  if (create_if_missing(storage, join_path(workspace.root, workspace::k_config_file), config) && has_code)
    reply.write_dir = k_write_dir;
  const std::string ignore_path = join_path(workspace.root, workspace::k_ignore_file);
  if (has_code && workspace.config.inherited_ignore_rules.empty() &&
      create_if_missing(storage, ignore_path, k_ignore_template))
    reply.silicaignore = ignore_path;
  return reply;
}

void describe_left_out(indexer::Indexer& index, InitReply& reply) {
  std::vector<std::string>& names = reply.skipped;
  const auto scan = index.scan();
  for (const auto& folder : scan->folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      if (entry.is_folder && !contains(entry.path, '/') && entry.path != ".git") names.push_back(entry.path + '/');
    }
  }
  std::ranges::sort(names);
  reply.excluded = Scope().count(indexer::IndexReader{*scan->snapshot, {}, {}, {}, scan->changes.unsearched}).excluded;
}

}  // namespace silica::engine
