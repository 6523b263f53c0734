#pragma once

#include "index/live_index.hpp"
#include "silica/vault.hpp"

// The tools behind Vault, a source file each.
namespace silica {

class DenseLeg;

/// Writes vault.yaml and .silicaignore where they are missing; what indexing finds is left to fill in.
InitReply adopt(const Workspace& workspace, Storage& storage);
/// Fills in `skipped` and `excluded`.
void describe_left_out(LiveIndex& index, InitReply& reply);

IndexReply run_index(LiveIndex& index, DenseLeg& dense, const IndexRequest& request);
FilesReply run_files(LiveIndex& index, const FilesRequest& request);
SearchReply run_search(LiveIndex& index, DenseLeg& dense, const SearchRequest& request);
ReadReply run_read(LiveIndex& index, const ReadRequest& request);
CodePackReply run_code_pack(LiveIndex& index, const CodePackRequest& request);
WriteNoteReply run_write_note(LiveIndex& index, Storage& storage, const WriteNoteRequest& request);
ImportReply run_import(const Loader& loader, Storage& storage, const ImportRequest& request);

}  // namespace silica
