#include "engine/engine.hpp"
#include "vectors/dense_retriever.hpp"

namespace silica::engine {

IndexReply run_index(indexer::Indexer& index, vectors::DenseRetriever& dense, const IndexRequest& request) {
  if (request.allow_remote && !request.embed) throw bad_argument("--allow-remote goes with --embed");
  IndexReply reply{.root = index.loader().workspace().root, .changed = index.update(request.rebuild, request.stop)};
  const auto scan = index.scan();
  const index::Snapshot& snapshot = *scan->snapshot;
  reply.index = scan->status();
  reply.unconverted = snapshot.stats().count(FileStatus::unconverted);
  for (const workspace::WalkEntry& failure : scan->changes.failures)
    reply.failed[failure.path + (failure.is_folder ? "/" : "")] = failure.reason;
  snapshot.for_each_file([&](index::FileRef ref) {
    if (snapshot.file(ref).status == FileStatus::failed)
      reply.failed[std::string(snapshot.path(ref))] = snapshot.note(ref);
  });
  try {
    if (request.embed) reply.embeddings = dense.embed(request);
  } catch (const Corrupt&) {
    throw;
  } catch (const Error& error) {
    reply.error = error;
  }
  return reply;
}

}  // namespace silica::engine
