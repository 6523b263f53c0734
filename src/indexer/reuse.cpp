#include "indexer/reuse.hpp"

#include "index/merge.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"
#include "workspace/state_folders.hpp"

namespace silica::indexer {
namespace {

/// Fewer files are indexed sooner than other roots are looked through.
constexpr size_t k_fewest_for_other_roots = 32;

/// A segment whose entries may serve again, even those that are deleted.
struct Donor {
  std::shared_ptr<const index::Segment> segment;
  std::optional<uint32_t> position = {};      ///< It is set if the snapshot has the segment.
  const extract::TextCache* cache = nullptr;  ///< It is set if another root has the extracted text.
};

/// A job's file, as a donor has it.
struct Offer {
  size_t donor = 0;
  uint32_t file = 0;
  FileStat file_stat;
};

std::optional<uint32_t> entry_for(const index::Segment& segment, const ChangeSet::Job& job) {
  const auto file = segment.find_file(job.path, hash_bytes(job.path));
  if (!file) return std::nullopt;
  const index::FileRecord record = segment.file(*file);
  return record.status == FileStatus::indexed && record.file_stat.size == job.size ? file : std::nullopt;
}

/// Returns whether our cache has the document's text, after taking it from the donor's.
bool has_text(const extract::Loader& loader, const Donor& donor, const std::string& path,
              const index::FileRecord& record) {
  const uint64_t key = extract::text_key(path, record.content_hash);
  if (record.is_verbatim() || record.kind == index::ContentKind::code || loader.cache().text_path(key)) return true;
  if (const auto document = donor.cache != nullptr ? donor.cache->find(key) : std::nullopt) {
    loader.cache().store(key, *document);
    return true;
  }
  return !extract::is_extracted(path, loader.open(path));
}

std::optional<Offer> find_offer(const extract::Loader& loader, const std::vector<Donor>& donors,
                                const ChangeSet::Job& job) try {
  // Whether a document is indexed depends on the notes beside it too.
  if (!job.sidecar_candidates.empty()) return std::nullopt;
  std::optional<InputFile> file;
  uint64_t content_hash = 0;
  for (size_t number = 0; number < donors.size(); ++number) {
    const Donor& donor = donors[number];
    const auto entry = entry_for(*donor.segment, job);
    if (!entry || (donor.position && job.outdated == index::FileRef{*donor.position, *entry})) continue;
    if (!file) content_hash = hash_file(file.emplace(loader.open(job.path)));
    const index::FileRecord record = donor.segment->file(*entry);
    if (record.content_hash == content_hash && has_text(loader, donor, job.path, record))
      return Offer{number, *entry, file->file_stat()};
  }
  return std::nullopt;
} catch (const Error& error) {
  log_debug(str_cat(job.path, " is not reused: ", error.what()));
  return std::nullopt;
}

struct OtherRoot {
  workspace::Workspace workspace;
  std::shared_ptr<const index::Snapshot> snapshot;
};

/// Returns the root whose index has most of a sample of the jobs' files.
std::optional<OtherRoot> most_similar_root(const extract::Loader& loader, const std::vector<ChangeSet::Job>& jobs) {
  constexpr size_t k_most_roots = 48;
  const workspace::Workspace& own = loader.workspace();
  std::optional<OtherRoot> best;
  size_t best_count = k_fewest_for_other_roots / 4;
  for (const workspace::StateFolder& state : workspace::last_used_states(own.settings, k_most_roots)) {
    if (state.root == own.root) continue;
    // The store gives nothing that was made under other limits or by another version.
    OtherRoot other{own};
    other.workspace.root = state.root;
    other.workspace.state_folder = state.path;
    try {
      other.snapshot = index::IndexStore(other.workspace, loader.storage()).load();
      size_t count = 0;
      for (size_t sample = 0; sample < k_fewest_for_other_roots; ++sample) {
        const ChangeSet::Job& job = jobs[sample * jobs.size() / k_fewest_for_other_roots];
        const auto has_it = [&](const index::LiveSegment& segment) { return entry_for(*segment, job).has_value(); };
        count += std::ranges::any_of(other.snapshot->segments, has_it) ? 1 : 0;
      }
      if (count <= best_count) continue;
      best = std::move(other);
      best_count = count;
    } catch (const Error& error) {
      log_debug(error.what());
    }
  }
  return best;
}

/// Copies the offered entries into a segment of our own. Returns null if that would cost more than indexing them, or
/// if the donor is damaged.
std::shared_ptr<const index::Segment> copy_entries(index::IndexStore& store, const Donor& donor,
                                                   const std::vector<Offer>& offers, const std::stop_token& stop) try {
  constexpr uint64_t k_copying_is_quicker_by = 10;
  uint64_t bytes = 0;
  for (const Offer& offer : offers) bytes += offer.file_stat.size;
  if (offers.empty() || bytes * k_copying_is_quicker_by < donor.segment->size()) return nullptr;
  index::LiveSegment wanted(donor.segment);
  for (uint32_t file = 0; file < donor.segment->file_count(); ++file) wanted.remove(file);
  for (const Offer& offer : offers) wanted.restore(offer.file, offer.file_stat);
  return store.write_segment(
      [&](uint64_t id, const index::ByteSink& sink) { index::merge_segments({&wanted, 1}, id, sink, stop); });
} catch (const Corrupt& error) {
  log_debug(error.what());
  return nullptr;
}

}  // namespace

std::vector<ChangeSet::Job> reuse_earlier_work(index::IndexStore& store, const extract::Loader& loader,
                                               index::Snapshot& snapshot, std::vector<ChangeSet::Job> jobs,
                                               const std::stop_token& stop) {
  std::vector<Donor> donors;
  for (uint32_t position = 0; position < snapshot.segments.size(); ++position) {
    if (snapshot.segments[position].deleted_count() > 0)
      donors.push_back({snapshot.segments[position].shared(), position});
  }
  if (jobs.size() >= index::k_fewest_for_branch) {
    for (auto& segment : store.retired_segments()) donors.push_back({std::move(segment)});
  }
  std::optional<extract::TextCache> other_cache;
  if (const auto other = jobs.size() >= k_fewest_for_other_roots && loader.workspace().named.empty()
                             ? most_similar_root(loader, jobs)
                             : std::nullopt) {
    other_cache.emplace(loader.storage(), other->workspace.state_folder);
    for (const index::LiveSegment& segment : other->snapshot->segments)
      donors.push_back({segment.shared(), {}, &*other_cache});
  }
  if (donors.empty()) return jobs;

  std::vector<std::optional<Offer>> offers(jobs.size());
  for_each_index(jobs.size(), std::min<size_t>(core_count(), jobs.size() / k_fewest_for_other_roots), [&](size_t i) {
    throw_if_stopped(stop);
    offers[i] = find_offer(loader, donors, jobs[i]);
  });
  std::vector<std::vector<Offer>> by_donor(donors.size());
  for (const auto& offer : offers) {
    if (offer) by_donor[offer->donor].push_back(*offer);
  }
  std::vector<std::shared_ptr<const index::Segment>> copies(donors.size());
  for_each_index(donors.size(), jobs.size() < index::k_fewest_for_branch ? 1 : core_count(), [&](size_t i) {
    if (!donors[i].position) copies[i] = copy_entries(store, donors[i], by_donor[i], stop);
  });

  std::vector<ChangeSet::Job> left;
  for (size_t i = 0; i < jobs.size(); ++i) {
    const std::optional<Offer>& offer = offers[i];
    const auto position = offer ? donors[offer->donor].position : std::nullopt;
    if (!position && !(offer && copies[offer->donor])) {
      left.push_back(std::move(jobs[i]));
      continue;
    }
    if (const auto& outdated = jobs[i].outdated) snapshot.segments[outdated->segment].remove(outdated->file);
    if (offer && position) snapshot.segments[*position].restore(offer->file, offer->file_stat);
  }
  for (auto& copy : copies) {
    if (copy) snapshot.segments.emplace_back(std::move(copy));
  }
  log_debug(str_cat("reused the earlier work on ", count_of(jobs.size() - left.size(), "file")));
  return left;
}

}  // namespace silica::indexer
