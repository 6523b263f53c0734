#pragma once

#include "indexer/indexer.hpp"
#include "silica/vault.hpp"

// The tools behind Vault, a source file each.
namespace silica {

class DenseRetriever;

/// Writes vault.yaml and .silicaignore where they are missing; what indexing finds is left to fill in.
InitReply initialize(const Workspace& workspace, Storage& storage);
/// Fills in `skipped` and `excluded`.
void describe_left_out(Indexer& index, InitReply& reply);

IndexReply run_index(Indexer& index, DenseRetriever& dense, const IndexRequest& request);
FilesReply run_files(Indexer& index, const FilesRequest& request);
SearchReply run_search(Indexer& index, DenseRetriever& dense, const SearchRequest& request);
ReadReply run_read(Indexer& index, const ReadRequest& request);
CodePackReply run_code_pack(Indexer& index, const CodePackRequest& request);
WriteNoteReply run_write_note(Indexer& index, Storage& storage, const WriteNoteRequest& request);
ImportReply run_import(const Loader& loader, Storage& storage, const ImportRequest& request);

}  // namespace silica
