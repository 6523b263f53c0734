#include "vectors/embedding_run.hpp"

#include <algorithm>
#include <atomic>

#include "util/hash.hpp"
#include "util/threads.hpp"
#include "vectors/passages.hpp"

namespace silica::vectors {
namespace {

using Clock = std::chrono::steady_clock;

/// Embeds files in waves of a limited number of passages, which bounds memory and keeps all threads busy.
class EmbeddingRun {
 public:
  EmbeddingRun(const EmbeddingStatus& vector_status, const EmbeddingJob& job)
      : vector_status_(vector_status),
        job_(job),
        traits_(job.embedder.traits()),
        dimensions_(vector_status.vectors->dimensions) {
    progress_ = {.files = vector_status.missing.size(), .activity = "embedding"};
    for (const index::FileRef ref : vector_status.missing) progress_.bytes += snapshot().file(ref).length;
  }

  size_t run() {
    try {
      for (std::span rest(vector_status_.missing); !rest.empty();) {
        size_t count = 0;
        for (size_t chunks = 0; count < rest.size() && chunks < wave_size(); ++count)
          chunks += snapshot().file(rest[count]).chunk_count;
        add_files(rest.first(count));
        finish_wave();
        rest = rest.subspan(count);
      }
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

  const index::Snapshot& snapshot() const { return vector_status_.reader->snapshot; }
  size_t wave_size() const { return traits_.is_static ? 8192 : std::max<size_t>(128, 32 * traits_.threads); }

  void add_files(std::span<const index::FileRef> refs) {
    std::vector<std::optional<std::vector<std::string>>> texts(refs.size());
    for_each_index(refs.size(), traits_.threads, [&](size_t i) {
      if (job_.stop.stop_requested()) throw Stopped();
      texts[i] = read_passages(snapshot(), refs[i], job_.loader, job_.prefix);
    });
    for (size_t i = 0; i < refs.size(); ++i) {
      auto& read = texts[i];
      if (!read) continue;
      files_.push_back(refs[i]);
      for (std::string& text : *read) {
        const uint64_t hash = hash_bytes(text);
        const bool is_empty = text.empty();
        passages_.push_back({std::move(text), {hash}, is_empty});
      }
    }
  }

  /// Reuses the stored rows whose text hash matches, and returns the passages that still need embedding.
  std::vector<Passage*> reuse_stored_rows() {
    std::unordered_multimap<uint64_t, Passage*> wanted;
    for (Passage& passage : passages_) {
      if (!passage.is_done && vector_status_.vectors->exists()) wanted.emplace(passage.row.text_hash, &passage);
    }
    for (const auto& [name, file] : vector_status_.vectors->files) {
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
    for_each_index((passages.size() + traits_.batch - 1) / traits_.batch, traits_.threads, [&](size_t batch) {
      if (job_.stop.stop_requested()) throw Stopped();
      const auto rest = passages.subspan(batch * traits_.batch);
      embed_batch(rest.first(std::min(traits_.batch, rest.size())));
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
        // A long file can take minutes, so save its rows now. A later run can reuse them by their text hashes.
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
    for (const index::FileRef ref : files_) {
      const index::FileRecord file = snapshot().file(ref);
      const std::span own(next, file.chunk_count);
      next += file.chunk_count;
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
    if (!builder_.is_full() && Clock::now() - saved_at_ < std::chrono::seconds(2)) return;
    job_.store.write(builder_);
    saved_at_ = Clock::now();
  }

  const EmbeddingStatus& vector_status_;
  const EmbeddingJob& job_;
  Embedder::Traits traits_;
  std::atomic<size_t> dimensions_;
  std::vector<index::FileRef> files_;
  std::vector<Passage> passages_;  ///< The passages of `files_`, in order.
  VectorFileBuilder builder_;
  Clock::time_point saved_at_ = Clock::now();
  Progress progress_;
  size_t embedded_ = 0;
};

}  // namespace

size_t embed_missing(const EmbeddingStatus& vector_status, const EmbeddingJob& job) {
  return EmbeddingRun(vector_status, job).run();
}

}  // namespace silica::vectors
