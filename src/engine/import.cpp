#include "convert/sidecar_writer.hpp"
#include "engine/engine.hpp"
#include "extract/sidecar.hpp"
#include "extract/unreadable.hpp"
#include "util/hash.hpp"
#include "util/path.hpp"
#include "workspace/confine.hpp"

namespace silica::engine {
namespace {

void import_file(const extract::Loader& loader, Storage& storage, const std::string& path, const std::stop_token& stop,
                 ImportReply& reply) {
  convert::place_for_sidecar(loader.workspace().root, path);  // This refuses before the work, not after it.
  const InputFile file = loader.open(path);
  const convert::Source source{loader, path, file, stop};
  const std::string digest = sha256(file);
  convert::Conversion conversion = convert::convert(source);
  if (trim(conversion.text).empty()) throw bad_argument("no text was found in it");
  if (!conversion.warning.empty()) reply.warnings[path] = conversion.warning;
  const convert::WrittenSidecar written = convert::write_sidecar(storage, source, digest, std::move(conversion));
  reply.notes.push_back(written.path);
  if (written.previous_path) reply.previous_paths[written.path] = *written.previous_path;
}

/// Returns the files that no rule hides and that have no current sidecar. The figures of earlier imports are left
/// alone.
std::vector<std::string> importable_files(const extract::Loader& loader, const std::string& scope) {
  const workspace::Workspace& workspace = loader.workspace();
  std::vector<std::string> paths;
  for (const auto& folder : workspace::walk(workspace).folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      if (entry.is_folder && is_within(scope, entry.path))
        throw bad_argument(str_cat(entry.path, " is left out (", entry.reason, "); name its files one by one"));
      if (!entry.reason.empty() || !is_within(entry.path, scope) || !convert::can_convert(entry.path)) continue;
      if (extension_of(entry.path) == "canvas") continue;  // It is a note itself, and changes too often for a sidecar.
      if (extract::format_of(entry.path).category == extract::FormatCategory::image &&
          file_name(folder->path) == "Images" && folder->path != scope)
        continue;
      const auto sidecar = extract::find_sidecar(workspace.root, entry.path);
      if (!sidecar || extract::recorded_state(loader, entry.path, *sidecar) != SourceState::current)
        paths.push_back(entry.path);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

/// Every rejection of `import` is `bad_argument`, but for leaving the root.
std::string checked_file(const std::string& root, const std::string& given) {
  try {
    std::string path = workspace::confine_file(root, given);
    if (!convert::can_convert(path))
      throw bad_argument(str_cat(path, " is no document, image or recording; text and source need no import"));
    return path;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::not_found) throw bad_argument(error.what());
    throw;
  }
}

}  // namespace

ImportReply run_import(const extract::Loader& loader, Storage& storage, const ImportRequest& request) {
  const std::string& root = loader.workspace().root;
  ImportReply reply{.root = root,
                    .source = workspace::confine(root, request.path),
                    .next = "search or read as usual: each note now stands for its source"};
  const bool is_batch = !request.path.empty() && is_folder(join_path(root, reply.source));
  for (const std::string& path :
       is_batch ? importable_files(loader, reply.source) : std::vector{checked_file(root, request.path)}) {
    throw_if_stopped(request.stop);
    try {
      import_file(loader, storage, path, request.stop, reply);
    } catch (const std::runtime_error& rejection) {
      if (!is_batch) throw bad_argument(str_cat(path, " is not imported: ", rejection.what()));
      reply.failed[path] = rejection.what();
    }
  }
  return reply;
}

}  // namespace silica::engine
