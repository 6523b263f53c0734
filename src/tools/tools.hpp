#pragma once

#include "index/live_index.hpp"
#include "silica/vault.hpp"

// The tools behind Vault, a source file each.
namespace silica {

class DenseLeg;

/// Writes vault.yaml and .silicaignore where they are missing; `index` and `skipped` are left to fill in.
InitReply adopt(const Workspace& workspace, Storage& storage);
std::vector<std::string> skipped_top_folders(LiveIndex& index);

IndexReply run_index(LiveIndex& index, DenseLeg& dense, const IndexRequest& request);
FilesReply run_files(LiveIndex& index, const FilesRequest& request);
SearchReply run_search(LiveIndex& index, DenseLeg& dense, const SearchRequest& request);
ReadReply run_read(LiveIndex& index, const ReadRequest& request);
CodePackReply run_code_pack(LiveIndex& index, const CodePackRequest& request);
WriteNoteReply run_write_note(LiveIndex& index, Storage& storage, const WriteNoteRequest& request);
ImportReply run_import(const Loader& loader, Storage& storage, const ImportRequest& request);

}  // namespace silica
