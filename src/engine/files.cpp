#include <set>

#include "codegraph/project_map.hpp"
#include "engine/bounds.hpp"
#include "engine/cursor.hpp"
#include "engine/engine.hpp"
#include "engine/filter.hpp"
#include "engine/named_index.hpp"
#include "engine/target.hpp"
#include "extract/selection.hpp"
#include "extract/sidecar.hpp"
#include "util/path.hpp"
#include "workspace/confine.hpp"

namespace silica::engine {
namespace {

struct Listed {
  const workspace::WalkEntry* entry;
  extract::Selection selection;
  std::optional<index::FileRef> ref;  ///< This is set if the index is up to date on the file.
};

std::optional<FileStatus> wanted_status(const std::string& name) {
  if (name.empty()) return std::nullopt;
  for (size_t status = 0; status < k_file_status_count; ++status) {
    if (name_of(static_cast<FileStatus>(status)) == name) return static_cast<FileStatus>(status);
  }
  throw bad_argument("status must be indexed, changed, excluded, failed or unconverted");
}

std::vector<Listed> list_files(const workspace::Workspace& workspace, const indexer::ScanResult& scan,
                               const std::string& scope) {
  std::set<std::string_view> changed(scan.changes.slow_documents.begin(), scan.changes.slow_documents.end());
  for (const indexer::ChangeSet::Job& job : scan.changes.jobs) changed.insert(job.path);
  std::vector<Listed> all;
  for (const auto& folder : scan.folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      // If the place asked for is inside a skipped folder, the answer is that folder and its reason.
      if (!is_within(entry.path, scope) && !(entry.is_folder && is_within(scope, entry.path))) continue;
      Listed& listed = all.emplace_back(Listed{&entry, extract::select_file(workspace, *folder, entry)});
      if (listed.selection.status != FileStatus::indexed) continue;
      if (!changed.contains(entry.path)) listed.ref = scan.snapshot->find(entry.path);
      listed.selection.status = listed.ref ? scan.snapshot->file(*listed.ref).status : FileStatus::changed;
      if (listed.ref) continue;
      if (const auto error = check_readable(join_path(workspace.root, entry.path)))
        listed.selection = {FileStatus::failed, unreadable_reason(error)};
    }
  }
  return all;
}

/// The index has already compared a document with a note that records no hash, so a listing extracts nothing.
std::optional<SourceState> listed_state(const extract::Loader& loader, const index::Snapshot& snapshot,
                                        const std::string& document, const std::string& note) {
  const SourceState state = extract::recorded_state(loader, document, note, extract::Caching::off);
  if (state != SourceState::unverifiable ||
      extract::format_of(document).category != extract::FormatCategory::document ||
      !contains(extract::sidecar_paths(document), note) || !exists(join_path(loader.workspace().root, document)))
    return state;
  const auto ref = snapshot.find(document);
  return ref && snapshot.note(*ref) == str_cat(extract::k_converted_reason, note) ? std::optional(state) : std::nullopt;
}

FileRow row_of(const extract::Loader& loader, const index::Snapshot& snapshot, const Listed& listed) {
  const std::string& root = loader.workspace().root;
  const workspace::WalkEntry& entry = *listed.entry;
  FileRow row{entry.path, entry.file_stat.size, listed.selection.status,
              listed.ref ? snapshot.note(*listed.ref) : listed.selection.reason};
  if (entry.is_folder) {
    row.path += '/';
  } else if (!entry.reason.empty()) {
    row.bytes = file_info(join_path(root, entry.path)).value_or(FileInfo{}).file_stat.size;
  } else if (const auto source = extract::named_source(root, entry.path)) {
    row.source_state = listed_state(loader, snapshot, *source, entry.path);
    if (row.source_state) row.source = source;
  } else if (const auto note =
                 listed.selection.sidecar_candidates.empty() ? std::nullopt : extract::find_sidecar(root, entry.path)) {
    row.source_state = listed_state(loader, snapshot, entry.path, *note);
  }
  return row;
}

std::string draw_map(indexer::Indexer& index, const std::string& folder, size_t budget, const std::stop_token& stop) {
  const auto reader = index.reader(stop);
  if (is_left_out(index.loader().workspace(), *reader, folder))
    return with_named_index(
        index, folder, [&](indexer::Indexer& named) -> std::string { return draw_map(named, folder, budget, stop); });
  codegraph::Codebase code(reader->snapshot, index.loader());
  return codegraph::project_map(code, reader->snapshot, folder, budget);
}

/// Lists the files that pass a filter on their text. Only the index knows these.
std::vector<Listed> list_passing(const indexer::IndexReader& reader, const Filter& filter, const std::string& scope) {
  const index::FileSet passing = filter.select(reader.snapshot);
  std::vector<Listed> all;
  for (const auto& folder : reader.folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      const auto ref = is_within(entry.path, scope) ? reader.snapshot.find(entry.path) : std::nullopt;
      if (ref && passing.contains(*ref) && reader.snapshot.file(*ref).status == FileStatus::indexed)
        all.push_back({&entry, {}, ref});
    }
  }
  return all;
}

void keep_by_time(const std::string& root, const Filter& filter, std::vector<Listed>& all) {
  std::erase_if(all, [&](const Listed& listed) {
    const workspace::WalkEntry& entry = *listed.entry;
    if (entry.reason.empty()) return !filter.accepts_time(entry.file_stat);
    const auto info = entry.is_folder ? std::nullopt : file_info(join_path(root, entry.path));
    return !info || !filter.accepts_time(info->file_stat);
  });
}

void add_tags(const index::Snapshot& snapshot, const std::vector<Listed>& all, const FilesRequest& request,
              FilesReply& reply) {
  index::FileSet wanted(snapshot, false);
  for (const Listed& listed : all) {
    if (listed.ref) wanted.add(*listed.ref);
  }
  const std::vector<TagCount> tags = count_tags(snapshot, wanted);
  const PageRange range = page_of_list(reply.root, tags.size(), {request.limit, request.cursor});
  reply.tags.emplace(tags.begin() + static_cast<ptrdiff_t>(range.begin),
                     tags.begin() + static_cast<ptrdiff_t>(range.end));
  reply.total = tags.size();
  reply.next_cursor = range.page.next_cursor;
}

}  // namespace

FilesReply run_files(indexer::Indexer& index, const FilesRequest& request) {
  const workspace::Workspace& workspace = index.loader().workspace();
  const size_t limit = k_limit_bounds.check("limit", request.limit);
  const auto status = wanted_status(request.status);
  const std::string after = Cursor::parse(request.cursor).path;
  const std::string scope =
      workspace::confine_folder(workspace.root, from_root(workspace.root, request.folder, request.working_folder));
  const Filter filter(request.filters);
  if (request.map && (request.list_tags || !filter.empty()))
    throw bad_argument("the map takes no filter, and has no tags");
  FilesReply reply{.root = workspace.root};
  if (request.map)
    reply.map = draw_map(index, scope, k_size_bounds.check("budget_chars", request.budget_chars), request.stop);

  const auto reader = filter.needs_text() || request.list_tags ? index.reader(request.stop) : nullptr;
  if (reader && is_left_out(workspace, *reader, scope))
    return with_named_index(index, scope,
                            [&](indexer::Indexer& named) -> FilesReply { return run_files(named, request); });
  const auto scan = reader ? nullptr : index.scan();
  const index::Snapshot& snapshot = reader ? reader->snapshot : *scan->snapshot;
  reply.index = reader ? reader->status : scan->status();
  reply.is_from_index = reader || request.map;
  if (filter.needs_note() || request.list_tags) reply.hint = hint_for_unparsed_notes(snapshot);
  std::vector<Listed> all = reader ? list_passing(*reader, filter, scope) : list_files(workspace, *scan, scope);
  if (filter.needs_time()) keep_by_time(workspace.root, filter, all);

  std::vector<Listed> rows;
  for (Listed& listed : all) {
    const bool is_skipped_folder = listed.entry->is_folder && listed.selection.status == FileStatus::excluded;
    ++reply.counts[static_cast<size_t>(listed.selection.status)];
    reply.excluded_dirs += is_skipped_folder ? 1 : 0;
    if (status ? *status != listed.selection.status : is_skipped_folder) continue;
    ++reply.total;
    if (listed.entry->path > after && !request.map && !request.list_tags) rows.push_back(std::move(listed));
  }
  if (request.list_tags) add_tags(snapshot, all, request, reply);
  std::ranges::sort(rows, {}, [](const Listed& listed) -> const std::string& { return listed.entry->path; });

  // Long paths and reasons end a page early, so that the default reply stays within a client's limit.
  constexpr size_t k_bytes_per_row = 200;
  size_t room = k_bytes_per_row * std::max<size_t>(limit, FilesRequest{}.limit);
  for (size_t i = 0; i < rows.size() && i < limit && room > 0; ++i) {
    const FileRow& row = reply.files.emplace_back(row_of(index.loader(), snapshot, rows[i]));
    room -= std::min(room, row.path.size() + row.reason.size());
  }
  if (reply.files.size() < rows.size()) reply.next_cursor = Cursor{rows[reply.files.size() - 1].entry->path}.text();
  return reply;
}

}  // namespace silica::engine
