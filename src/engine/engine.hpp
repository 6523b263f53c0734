#pragma once

#include "indexer/indexer.hpp"
#include "silica/vault.hpp"
#include "vectors/dense_retriever.hpp"

// The tools behind Vault, a source file each.
namespace silica::engine {

/// Writes vault.yaml and .silicaignore where they are missing; what indexing finds is left to fill in.
InitReply initialize(const workspace::Workspace& workspace, Storage& storage);
/// Fills in `skipped` and `excluded`.
void describe_left_out(indexer::Indexer& index, InitReply& reply);

IndexReply run_index(indexer::Indexer& index, vectors::DenseRetriever& dense, const IndexRequest& request);
FilesReply run_files(indexer::Indexer& index, const FilesRequest& request);
SearchReply run_search(indexer::Indexer& index, vectors::DenseRetriever& dense, const SearchRequest& request);
FindReply run_find(indexer::Indexer& index, const FindRequest& request);
ReadReply run_read(indexer::Indexer& index, const ReadRequest& request);
CodePackReply run_code_pack(indexer::Indexer& index, const CodePackRequest& request);
WriteNoteReply run_write_note(indexer::Indexer& index, Storage& storage, const WriteNoteRequest& request);
ImportReply run_import(const extract::Loader& loader, Storage& storage, const ImportRequest& request);

}  // namespace silica::engine
