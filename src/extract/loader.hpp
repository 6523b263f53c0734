#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "extract/format.hpp"
#include "extract/text_cache.hpp"
#include "platform/file.hpp"
#include "workspace/workspace.hpp"

namespace silica::extract {

/// Turns the root's files into documents. It can be used from several threads at once.
class Loader {
 public:
  Loader(std::shared_ptr<const workspace::Workspace> workspace, Storage& storage);

  const workspace::Workspace& workspace() const { return *workspace_; }
  const TextCache& cache() const { return cache_; }
  Storage& storage() const { return storage_; }

  InputFile open(const std::string& path) const { return {workspace_->root, path}; }

  /// Sets `content_hash`, that of the file's bytes, as soon as it is known. Throws Unreadable, SystemError or Stopped.
  Document load(const std::string& path, const InputFile& file, uint64_t& content_hash,
                const std::stop_token& stop = {}) const;

  /// This is like `load`, for a file that `is_extracted`, but a scan gives blank pages and is no error.
  Document extract(const std::string& path, const InputFile& file, uint64_t& content_hash,
                   const std::stop_token& stop = {}) const;

  /// Returns the served text of a file that had this FileStat and hash, without parsing it; nothing if it has changed
  /// since. `is_verbatim` says that its bytes were its text. With `may_have_grown`, a text file that has only gained
  /// bytes at its end gives the text that it had.
  std::optional<std::string> text_if_unchanged(const std::string& path, const FileStat& file_stat,
                                               uint64_t content_hash, bool is_verbatim,
                                               bool may_have_grown = false) const;

  using Patience = std::function<std::chrono::milliseconds()>;
  /// Returns a loader that throws Stopped if an extraction takes longer than `patience` says as it begins.
  Loader with_patience(Patience patience) const;

 private:
  Document load_text(const Format& format, const std::string& path, const InputFile& file, uint64_t& content_hash,
                     const std::stop_token& stop) const;

  std::shared_ptr<const workspace::Workspace> workspace_;
  Storage& storage_;
  TextCache cache_;
  Patience patience_;
};

/// Whether the file is served as extracted text, by its name or its content.
bool is_extracted(const std::string& path, const InputFile& file);

/// Throws Unreadable if a text file's first bytes show it to be binary or a secret.
void check_servable(const std::string& path, const InputFile& file);

/// Returns a text file's bytes as the tools serve them: decoded, and with any key redacted.
std::string served_text(std::string bytes);
/// Gives that text in pieces, for a file too large to hold, for as long as `consume` returns true.
void serve_in_pieces(const InputFile& file, const std::function<bool(std::string_view)>& consume);

}  // namespace silica::extract
