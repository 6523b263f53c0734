#pragma once

#include <optional>
#include <set>
#include <span>

#include "extract/loader.hpp"
#include "index/writer_lock.hpp"
#include "indexer/planner.hpp"

namespace silica::indexer {

/// The documents whose extraction took too long for an update to wait for. Each has a mark under the root's state,
/// which all processes share. One of them extracts these documents into the text cache, and does not hold the index's
/// lock meanwhile. Until then they are pending, and cost nothing.
class SlowDocuments {
 public:
  explicit SlowDocuments(const extract::Loader& loader);

  /// Returns the names of the marks that wait for an extraction.
  std::set<std::string> waiting() const;
  /// A document that changes gets another name.
  static std::string mark_of(const ChangeSet::Job& job);

  /// Returns false if the mark cannot be written.
  bool put_off(const ChangeSet::Job& job) const;

  /// One endless document must not hold back the others.
  static size_t background_threads();
  /// Extracts all that waits. Returns false if another thread or process is still doing so after `timeout`. Throws
  /// Stopped.
  bool finish(std::chrono::milliseconds timeout, size_t threads, const std::stop_token& stop) const;
  /// A shell command ends too soon to finish them, so it leaves that to a process that outlives it.
  void finish_in_another_process() const;

 private:
  std::optional<index::WriterLock> take_turn(std::chrono::milliseconds timeout, const std::stop_token& stop) const;
  void extract(const std::string& mark, const std::stop_token& stop) const;

  const extract::Loader& loader_;
  std::string folder_;
};

/// That process's entry point. Returns its exit code, or nothing if these are not its arguments.
std::optional<int> run_slow_documents_child(std::span<char* const> arguments);

}  // namespace silica::indexer
