#include "dense/dense_leg.hpp"
#include "tools/tools.hpp"

namespace silica {

IndexReply run_index(LiveIndex& index, DenseLeg& dense, const IndexRequest& request) {
  if (request.allow_remote && !request.embed) throw bad_argument("--allow-remote goes with --embed");
  IndexReply reply{.root = index.loader().workspace().root, .changed = index.update(request.rebuild)};
  const auto survey = index.survey();
  const Snapshot& snapshot = *survey->snapshot;
  reply.index = survey->status();
  reply.unconverted = snapshot.totals().count(FileStatus::unconverted);
  for (const Entry& fault : survey->plan.faults) reply.failed[fault.path + (fault.is_folder ? "/" : "")] = fault.reason;
  snapshot.for_each_file([&](FileRef ref) {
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

}  // namespace silica
