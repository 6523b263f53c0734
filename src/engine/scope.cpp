#include "engine/scope.hpp"

#include "engine/bounds.hpp"
#include "extract/sidecar.hpp"
#include "extract/unreadable.hpp"
#include "indexer/file_role.hpp"
#include "util/path.hpp"
#include "util/utf8.hpp"

namespace silica::engine {
namespace {

/// A pattern that matches a folder matches all that is in it.
bool any_glob_matches(const std::vector<workspace::Glob>& globs, std::string_view path) {
  for (; !path.empty(); path = parent_path(path)) {
    if (std::ranges::any_of(globs, [&](const workspace::Glob& glob) { return glob.matches(path); })) return true;
  }
  return false;
}

}  // namespace

Scope::Scope(std::string folder, const std::vector<std::string>& globs, std::string kind, const Filters& filters)
    : folder_(std::move(folder)), kind_(std::move(kind)), filter_(filters) {
  if (!kind_.empty() && !has_word("code docs tests", kind_)) throw bad_argument("kind must be code, docs or tests");
  if (character_count(join(globs, " ")) > k_max_query_length)
    throw bad_argument(str_cat("the globs are over the limit of ", k_max_query_length, " characters"));
  for (const std::string& given : globs) {
    const std::string slashed = with_forward_slashes(given);
    std::string_view pattern = slashed;
    const bool excludes = pattern.starts_with('!');
    pattern.remove_prefix(excludes ? 1 : 0);
    if (pattern.starts_with("./")) pattern.remove_prefix(1);
    if (pattern.ends_with('/')) pattern.remove_suffix(1);
    if (pattern.empty()) continue;
    for (const std::string& spelt : workspace::expand_braces(pattern))
      (excludes ? excluded_ : included_).emplace_back(spelt);
  }
}

Scope Scope::in(const index::Snapshot& snapshot, const std::string& root) const {
  Scope applied = *this;
  applied.root_ = root;
  if (!filter_.empty()) applied.passing_ = filter_.select(snapshot);
  return applied;
}

bool Scope::contains(const index::Snapshot& snapshot, index::FileRef ref) const {
  if (passing_ && !passing_->contains(ref)) return false;
  if (takes_any_path()) return true;
  const index::FileRecord file = snapshot.file(ref);
  return contains(snapshot.path(ref), file.kind == index::ContentKind::code, file.role);
}

bool Scope::contains(std::string_view path, bool is_code, index::FileRole role) const {
  const std::string_view kind = !is_code ? "docs" : role == index::FileRole::test ? "tests" : "code";
  return is_within(path, folder_) && (kind_.empty() || kind == kind_) &&
         (included_.empty() || any_glob_matches(included_, path)) && !any_glob_matches(excluded_, path);
}

bool Scope::contains_unread(std::string_view path) const {
  if (filter_.needs_note() && !extract::is_markdown(path)) return false;
  if (filter_.needs_time() && !filter_.accepts_time(file_info(join_path(root_, path)).value_or(FileInfo{}).file_stat))
    return false;
  const bool is_code = !kind_.empty() && extract::format_of(path).category == extract::FormatCategory::code;
  return contains(path, is_code, is_code ? indexer::role_of(path, {.is_code = true}) : index::FileRole::source);
}

/// These are the text files that were left out only once they had been opened, such as minified ones.
size_t Scope::count_refused(const index::Snapshot& snapshot) const {
  return std::ranges::count_if(snapshot.excluded_files(), [&](index::FileRef ref) {
    const std::string reason = snapshot.note(ref);
    return reason != extract::k_binary_reason && !reason.starts_with(extract::k_converted_reason) &&
           contains_unread(snapshot.path(ref));
  });
}

SearchScope Scope::count(const indexer::IndexReader& reader) const {
  const index::Snapshot& snapshot = reader.snapshot;
  auto counts = is_everything() ? snapshot.stats().by_status : index::CorpusStats().by_status;
  for (uint32_t position = 0; position < snapshot.segments.size() && !is_everything(); ++position) {
    const index::LiveSegment& segment = snapshot.segments[position];
    const std::span<const index::FileNorms> norms = segment->norms();
    for (index::FileRef ref{position, 0}; ref.file < norms.size(); ++ref.file) {
      if (segment.is_deleted(ref.file)) continue;
      const FileStatus status = norms[ref.file].chunk_count > 0 ? FileStatus::indexed : snapshot.file(ref).status;
      if (status == FileStatus::indexed ? contains(snapshot, ref) : contains_unread(snapshot.path(ref)))
        ++counts[static_cast<size_t>(status)];
    }
  }
  const auto count_with = [&](FileStatus status) { return counts[static_cast<size_t>(status)]; };
  SearchScope scope{folder_, count_with(FileStatus::indexed), count_with(FileStatus::unconverted),
                    count_with(FileStatus::failed), count_refused(snapshot)};
  const auto overlaps = [&](const workspace::WalkEntry& entry) {
    return is_within(entry.path, folder_) || is_within(folder_, entry.path);
  };
  scope.failed += std::ranges::count_if(reader.failures, overlaps);
  for (const workspace::WalkEntry* entry : reader.unsearched) {
    if (entry->is_folder) {
      scope.excluded_dirs += overlaps(*entry) ? 1 : 0;
    } else {
      scope.excluded += is_everything() || contains_unread(entry->path) ? 1 : 0;
    }
  }
  return scope;
}

}  // namespace silica::engine
