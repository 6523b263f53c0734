#include "engine/find_sources.hpp"

#include "extract/selection.hpp"
#include "extract/unreadable.hpp"
#include "search/find/prefilter.hpp"
#include "util/log.hpp"

namespace silica::engine {

namespace {

using Origin = FindSource::Origin;

void add_indexed(const index::Snapshot& snapshot, const Scope& scope, const search::Pattern& pattern,
                 std::vector<FindSource>& files) {
  const auto is_wanted = [&](index::FileRef ref, const index::FileRecord& file) {
    return file.status == FileStatus::indexed && scope.contains(snapshot, ref);
  };
  const auto bytes_in_scope = [&] {
    uint64_t bytes = 0;
    snapshot.for_each_file([&](index::FileRef ref) {
      if (const index::FileRecord file = snapshot.file(ref); is_wanted(ref, file)) bytes += file.file_stat.size;
    });
    return bytes;
  };
  const auto add = [&](index::FileRef ref) {
    if (is_wanted(ref, snapshot.file(ref))) files.push_back({snapshot.path(ref), Origin::indexed, ref});
  };
  if (const auto possible = search::possible_files(snapshot, pattern, bytes_in_scope)) {
    std::ranges::for_each(*possible, add);
  } else {
    snapshot.for_each_file(add);
  }
}

/// `find` needs no index to read a text file, so its answer is whole even during a first build.
void add_pending(const workspace::Workspace& workspace, const indexer::IndexReader& reader, const Scope& scope,
                 FindSources& sources) {
  for (const auto& folder : reader.folders) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      if (!entry.reason.empty() || reader.snapshot.find(entry.path) || !scope.contains_unread(entry.path) ||
          extract::select_file(workspace, *folder, entry).status != FileStatus::indexed)
        continue;
      // Nothing else would ever extract the documents of a named folder.
      if (!scope.needs_index() && (extract::format_of(entry.path).is_text() || !workspace.named.empty())) {
        sources.files.push_back({entry.path, Origin::pending});
      } else {
        ++sources.unread;
      }
    }
  }
}

/// Most large files hold no match, and that shows without decoding them or looking for secrets.
bool may_hold_match(const InputFile& file, const search::Pattern& pattern) {
  constexpr size_t k_piece = 96 << 10;
  for (uint64_t offset = 0; offset < file.file_stat().size;) {
    const std::string piece = file.read(offset, k_piece);
    const size_t whole = piece.size() < k_piece ? piece.size() : piece.rfind('\n') + 1;
    if (whole == 0 || pattern.may_match_bytes(std::string_view(piece).substr(0, whole))) return true;
    offset += whole;
  }
  return false;
}

void search_in_pieces(const InputFile& file, search::MatchCollector& collector, const std::stop_token& stop) {
  constexpr size_t k_longest_line = 256 * k_mebibyte;
  std::string held;
  extract::serve_in_pieces(file, [&](std::string_view piece) {
    throw_if_stopped(stop);
    const size_t newline = piece.rfind('\n');
    held += piece;
    if (newline == std::string_view::npos && held.size() < k_longest_line) return true;
    const size_t whole = held.size() - (newline == std::string_view::npos ? 0 : piece.size() - newline - 1);
    collector.feed(std::string_view(held).substr(0, whole), false);
    held.erase(0, whole);
    return true;
  });
  collector.feed(held);
}

void search_on_disk(const extract::Loader& loader, const std::string& path, bool has_sections,
                    search::MatchCollector& collector, const std::stop_token& stop) {
  const InputFile file = loader.open(path);
  uint64_t content_hash = 0;
  if (has_sections && extract::is_extracted(path, file)) {
    const Document document = loader.load(path, file, content_hash, stop);
    collector.feed(document.text);
    return collector.describe(document.text, document.sections);
  }
  extract::check_servable(path, file);
  if (!may_hold_match(file, collector.pattern())) return;
  if (!extract::size_rejection(extract::format_of(path), file.file_stat().size, loader.workspace().config.limits)
           .empty())
    return search_in_pieces(file, collector, stop);
  const std::string text = extract::served_text(file.read_all());
  collector.feed(text);
  // Parsing costs far more than matching, so only a file with rows to show is parsed.
  if (!has_sections || collector.rows().empty()) return;
  const Document document = loader.load(path, file, content_hash, stop);
  if (document.text == text) collector.describe(text, document.sections);
}

}  // namespace

FindSources list_sources(const extract::Loader& loader, const indexer::IndexReader& reader, const Scope& scope,
                         const search::Pattern& pattern) {
  const index::Snapshot& snapshot = reader.snapshot;
  FindSources sources;
  add_indexed(snapshot, scope, pattern, sources.files);
  for (const workspace::WalkEntry* entry : reader.unsearched) {
    if (!scope.needs_index() && extract::is_left_to_find(loader.workspace(), *entry) &&
        scope.contains_unread(entry->path))
      sources.files.push_back({entry->path, Origin::left_out});
  }
  for (const index::FileRef ref : snapshot.excluded_files()) {
    if (!scope.needs_index() && snapshot.note(ref) == extract::k_minified_reason &&
        scope.contains_unread(snapshot.path(ref)))
      sources.files.push_back({snapshot.path(ref), Origin::left_out});
  }
  if (reader.status.pending > 0) add_pending(loader.workspace(), reader, scope, sources);
  std::ranges::sort(sources.files, {}, &FindSource::path);
  return sources;
}

std::vector<std::string> places_in_markup(const extract::Loader& loader, const index::Snapshot& snapshot,
                                          const Scope& scope, const search::Pattern& pattern) {
  constexpr size_t k_most_places = 5;
  uint64_t room = 16 * k_mebibyte;
  std::vector<std::string> places;
  snapshot.for_each_file([&](index::FileRef ref) {
    const std::string_view path = snapshot.path(ref);
    if (!path.ends_with(".html") && !path.ends_with(".htm")) return;
    const index::FileRecord file = snapshot.file(ref);
    if (file.kind == index::ContentKind::code || file.status != FileStatus::indexed || file.file_stat.size > room ||
        places.size() == k_most_places || !scope.contains(snapshot, ref))
      return;
    room -= file.file_stat.size;
    try {
      const std::string markup = extract::served_text(loader.open(std::string(path)).read_all());
      if (const auto match = pattern.find(markup, 0))
        places.push_back(str_cat(path, ':', count_newlines(std::string_view(markup).substr(0, match->begin)) + 1));
    } catch (const SystemError& error) {
      log_debug(error.what());
    }
  });
  return places;
}

FileStatus search_source(const extract::Loader& loader, const index::Snapshot& snapshot, const FindSource& source,
                         search::MatchCollector& collector, const std::stop_token& stop) {
  const std::string path(source.path);
  if (source.origin == Origin::indexed) {
    const index::FileRecord file = snapshot.file(source.ref);
    if (const auto text = loader.text_if_unchanged(path, file.file_stat, file.content_hash, file.is_verbatim())) {
      collector.feed(*text);
      if (!collector.rows().empty())
        collector.describe(*text, snapshot.segments[source.ref.segment]->structure(file, false).sections);
      return FileStatus::indexed;
    }
  }
  try {
    search_on_disk(loader, path, source.origin != Origin::left_out, collector, stop);
    return FileStatus::indexed;
  } catch (const extract::Unreadable& rejection) {
    return rejection.status();
  } catch (const SystemError& error) {
    // A file that has just gone holds no match.
    return error.is_not_found() ? FileStatus::indexed : FileStatus::failed;
  }
}

}  // namespace silica::engine
