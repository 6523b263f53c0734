#include "dense/embedding_run.hpp"

#include <algorithm>
#include <atomic>

#include "base/hash.hpp"
#include "base/threads.hpp"
#include "dense/passages.hpp"

namespace silica {
namespace {

using Clock = std::chrono::steady_clock;

/// Files are taken in waves of some passages, so that memory stays small and all threads have work.
class EmbeddingRun {
 public:
  EmbeddingRun(const Coverage& coverage, const EmbeddingJob& job)
      : coverage_(coverage), job_(job), traits_(job.embedder.traits()), dimensions_(coverage.vectors->dimensions) {
    progress_ = {.files = coverage.missing.size(), .activity = "embedding"};
    for (const FileRef ref : coverage.missing) progress_.bytes += snapshot().file(ref).length;
  }

  size_t run() {
    try {
      for (const FileRef ref : coverage_.missing) {
        if (job_.stop.stop_requested()) throw Stopped();
        add_file(ref);
        if (passages_.size() >= wave_size()) finish_wave();
      }
      finish_wave();
    } catch (...) {
      job_.store.write(builder_);
      throw;
    }
    job_.store.write(builder_);
    return embedded_;
  }

 private:
  struct Passage {
    std::string text;
    VectorRow row;
    bool is_done = false;
  };

  const Snapshot& snapshot() const { return coverage_.view->snapshot; }
  size_t wave_size() const { return traits_.is_static ? 8192 : std::max<size_t>(128, 32 * traits_.threads); }

  void add_file(FileRef ref) {
    auto texts = read_passages(snapshot(), ref, job_.loader, job_.prefix);
    if (!texts) return;
    files_.push_back(ref);
    for (std::string& text : *texts) {
      const uint64_t hash = hash_bytes(text);
      const bool is_empty = text.empty();
      passages_.push_back({std::move(text), {hash}, is_empty});
    }
  }

  /// The passages that no stored row stands for.
  std::vector<Passage*> reuse_stored_rows() {
    std::unordered_multimap<uint64_t, Passage*> wanted;
    for (Passage& passage : passages_) {
      if (!passage.is_done) wanted.emplace(passage.row.text_hash, &passage);
    }
    for (const auto& [name, file] : coverage_.vectors->files) {
      for (size_t row = 0; row < file->text_hashes().size() && !wanted.empty(); ++row) {
        while (const auto found = wanted.extract(file->text_hashes()[row]))
          *found.mapped() = {{}, file->row(row), true};
      }
    }
    std::vector<Passage*> rest;
    for (Passage& passage : passages_) {
      if (!passage.is_done) rest.push_back(&passage);
    }
    return rest;
  }

  void embed(std::span<Passage* const> passages) {
    std::atomic<size_t> next = 0;
    run_on_threads(std::min(traits_.threads, (passages.size() + traits_.batch - 1) / traits_.batch), [&] {
      for (size_t first = next.fetch_add(traits_.batch); first < passages.size();
           first = next.fetch_add(traits_.batch)) {
        if (job_.stop.stop_requested()) throw Stopped();
        embed_batch(passages.subspan(first, std::min(traits_.batch, passages.size() - first)));
      }
    });
    embedded_ += passages.size();
  }

  void embed_batch(std::span<Passage* const> batch) {
    std::vector<std::string> texts;
    for (Passage* passage : batch) texts.push_back(std::move(passage->text));
    const std::vector<Vector> vectors = job_.embedder.embed(texts, job_.stop);
    for (size_t i = 0; i < batch.size(); ++i) {
      size_t known = 0;
      const size_t size = vectors[i].size();
      if (size != 0 && !dimensions_.compare_exchange_strong(known, size) && known != size)
        throw other_dimensions(size, known);
      *batch[i] = {{}, quantize(batch[i]->row.text_hash, vectors[i]), true};
    }
  }

  void finish_wave() {
    const std::vector<Passage*> fresh = reuse_stored_rows();
    try {
      for (std::span rest(fresh); !rest.empty();) {
        const auto part = rest.first(rest.size() < 2 * wave_size() ? rest.size() : wave_size());
        rest = rest.subspan(part.size());
        embed(part);
        if (rest.empty() || traits_.is_static) continue;
        // A long file can take minutes. Its rows are saved meanwhile, for a later run to find by their texts.
        for (const Passage* passage : part) builder_.add_row(passage->row);
        save_if_due();
      }
    } catch (...) {
      collect_rows();
      throw;
    }
    collect_rows();
    save_if_due();
  }

  void collect_rows() {
    auto next = passages_.begin();
    for (const FileRef ref : files_) {
      const FileRecord file = snapshot().file(ref);
      const std::span own(next, file.unit_count);
      next += file.unit_count;
      for (Passage& passage : own) {
        if (passage.is_done) builder_.add_row(std::move(passage.row));
      }
      if (!std::ranges::all_of(own, &Passage::is_done)) continue;
      builder_.end_entry(passages_key(snapshot().path(ref), file), own.size());
      ++progress_.files_done;
      progress_.bytes_done += file.length;
    }
    files_.clear();
    passages_.clear();
  }

  void save_if_due() {
    if (job_.on_progress) job_.on_progress(progress_);
    if (!builder_.is_full() && Clock::now() - saved_at_ < std::chrono::seconds(5)) return;
    job_.store.write(builder_);
    saved_at_ = Clock::now();
  }

  const Coverage& coverage_;
  const EmbeddingJob& job_;
  Embedder::Traits traits_;
  std::atomic<size_t> dimensions_;
  std::vector<FileRef> files_;
  std::vector<Passage> passages_;  ///< Of `files_`, in order.
  VectorFileBuilder builder_;
  Clock::time_point saved_at_ = Clock::now();
  Progress progress_;
  size_t embedded_ = 0;
};

}  // namespace

size_t embed_missing(const Coverage& coverage, const EmbeddingJob& job) {
  return EmbeddingRun(coverage, job).run();
}

}  // namespace silica
