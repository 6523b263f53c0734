#include <atomic>
#include <mutex>

#include "engine/bounds.hpp"
#include "engine/cursor.hpp"
#include "engine/engine.hpp"
#include "engine/find_sources.hpp"
#include "engine/find_uses.hpp"
#include "engine/named_index.hpp"
#include "engine/target.hpp"
#include "util/log.hpp"
#include "util/threads.hpp"
#include "util/utf8.hpp"

namespace silica::engine {
namespace {

using Form = search::Pattern::Form;

struct FileMatches {
  FileStatus status = FileStatus::indexed;
  size_t total = 0;
  size_t remaining = 0;  ///< These lie after the cursor.
  std::vector<Match> rows;
};

/// Threads take the files in order but finish them in any order. This tells which files may still reach the page.
class PageEnd {
 public:
  explicit PageEnd(size_t limit) : room_(limit) {}

  bool may_reach(size_t file) const { return file <= last_file_; }
  void add(size_t file, size_t rows) {
    const std::scoped_lock lock(mutex_);
    if (room_ == 0) return;
    furthest_ = std::max(furthest_, file);
    room_ -= std::min(room_, rows);
    if (room_ == 0) last_file_ = furthest_;
  }

 private:
  std::mutex mutex_;
  size_t room_;
  size_t furthest_ = 0;
  std::atomic<size_t> last_file_ = SIZE_MAX;
};

std::vector<FileMatches> search_files(const extract::Loader& loader, const index::Snapshot& snapshot,
                                      const std::vector<FindSource>& files, const search::Pattern& pattern,
                                      const FindRequest& request) {
  constexpr size_t k_files_per_thread = 24;
  const Cursor cursor = Cursor::parse(request.cursor);
  const auto limit = static_cast<size_t>(request.limit);
  std::vector<FileMatches> found(files.size());
  PageEnd page_end(limit);
  std::atomic<size_t> next = 0;
  const std::thread::id caller = std::this_thread::get_id();
  run_on_threads(std::min<size_t>(core_count(), 1 + files.size() / k_files_per_thread), [&] {
    const auto copy = std::this_thread::get_id() == caller ? std::nullopt : std::optional(pattern);
    for (size_t i = next++; i < files.size(); i = next++) {
      throw_if_stopped(request.stop);
      const bool is_passed = files[i].path < cursor.path || (request.count && files[i].path == cursor.path);
      search::MatchCollector collector(
          copy ? *copy : pattern,
          {.after_line = files[i].path == cursor.path ? static_cast<uint32_t>(cursor.number) : 0,
           .rows = !request.count && !is_passed && page_end.may_reach(i) ? limit : 0,
           .context = static_cast<size_t>(request.context)});
      const FileStatus status = search_source(loader, snapshot, files[i], collector, request.stop);
      found[i] = {status, collector.total(), is_passed ? 0 : collector.remaining(), std::move(collector.rows())};
      if (!found[i].rows.empty()) page_end.add(i, found[i].rows.size());
    }
  });
  return found;
}

/// The index's counts know nothing of the files that were read beside it.
void adjust_scope(const FindSource& file, FileStatus status, SearchScope& scope) {
  if (file.origin == FindSource::Origin::indexed) scope.docs -= std::min<size_t>(scope.docs, 1);
  if (file.origin == FindSource::Origin::left_out) scope.excluded -= std::min<size_t>(scope.excluded, 1);
  ++(status == FileStatus::indexed    ? scope.docs
     : status == FileStatus::failed   ? scope.failed
     : status == FileStatus::excluded ? scope.excluded
                                      : scope.unconverted);
}

FindReply find_pattern(const extract::Loader& loader, const indexer::IndexReader& reader, const Scope& scope,
                       const search::Pattern& pattern, const FindRequest& request) {
  const FindSources sources = list_sources(loader, reader, scope, pattern);
  log_debug(str_cat("reading ", count_of(sources.files.size(), "file")));
  std::vector<FileMatches> found = search_files(loader, reader.snapshot, sources.files, pattern, request);
  FindReply reply{
      .root = loader.workspace().root, .scope = scope.count(reader), .index = reader.status, .unread = sources.unread};
  std::vector<FileCount> counts;
  size_t remaining = 0;
  for (size_t i = 0; i < found.size(); ++i) {
    const std::string_view path = sources.files[i].path;
    adjust_scope(sources.files[i], found[i].status, reply.scope);
    reply.total += found[i].total;
    reply.files += found[i].total > 0 ? 1 : 0;
    remaining += request.count ? std::min<size_t>(found[i].remaining, 1) : found[i].remaining;
    if (request.count && found[i].remaining > 0 && std::ssize(counts) < request.limit)
      counts.push_back({std::string(path), found[i].total});
    for (Match& row : found[i].rows) {
      if (std::ssize(reply.matches) < request.limit) reply.matches.emplace_back(std::move(row)).path = path;
    }
  }
  if (request.count) {
    if (counts.size() < remaining) reply.next_cursor = Cursor{counts.back().path}.text();
    reply.counts = std::move(counts);
  } else if (reply.matches.size() < remaining) {
    reply.next_cursor = Cursor{reply.matches.back().path, reply.matches.back().source.line}.text();
  }
  return reply;
}

/// Returns the first few spellings that the rows matched, as whole words.
std::vector<std::string> spellings_in(const std::vector<Match>& rows) {
  constexpr size_t k_most = 6;
  std::vector<std::string> spellings;
  for (const Match& row : rows) {
    if (row.source.marks.empty() || spellings.size() == k_most) continue;
    const auto [begin, end] = row.source.marks.front();
    std::string spelling = shorten(search::whole_words(row.source.text, {begin, end}).of(row.source.text), 60);
    if (!contains(spellings, spelling)) spellings.push_back(std::move(spelling));
  }
  return spellings;
}

/// An empty answer often means that the pattern was meant more loosely, and saying so saves a guess.
std::string hint_for_nothing(const extract::Loader& loader, const indexer::IndexReader& reader, const Scope& scope,
                             const FindRequest& request) {
  if (request.regex) return {};
  const std::string& text = request.pattern;
  if (std::string hint = hint_for_operators(text); !hint.empty()) return hint;
  if (text.find_first_of("|\\^") != std::string::npos || contains(text, ".*") || contains(text, ".+"))
    return "the pattern was taken literally; set regex for a regular expression";
  if (request.substring && request.ignore_case) return {};
  const FindReply loose = find_pattern(loader, reader, scope, {text, Form::substring, true}, {.stop = request.stop});
  if (loose.total == 0) return {};
  return str_cat("with substring and ignore_case it is on ", count_of(loose.total, "line"), ", as ",
                 join(spellings_in(loose.matches), ", "));
}

FindReply find_with(const extract::Loader& loader, const indexer::IndexReader& reader, const Scope& asked,
                    const search::Pattern& pattern, const FindRequest& request) {
  const Scope scope = asked.in(reader.snapshot, loader.workspace().root);
  FindReply reply = find_pattern(loader, reader, scope, pattern, request);
  if (reply.total > 0) return reply;
  const std::vector<std::string> marked_up = places_in_markup(loader, reader.snapshot, scope, pattern);
  reply.hint = marked_up.empty()
                   ? hint_for_nothing(loader, reader, scope, request)
                   : "it is only in the markup of web pages, which read gives with raw: " + join(marked_up, ", ");
  return reply;
}

}  // namespace

FindReply run_find(indexer::Indexer& index, const FindRequest& request) {
  const workspace::Workspace& workspace = index.loader().workspace();
  k_limit_bounds.check("limit", request.limit);
  k_context_bounds.check("context", request.context);
  if (character_count(request.pattern) > k_max_query_length)
    throw bad_argument(str_cat("the pattern is over the limit of ", k_max_query_length, " characters"));
  if (!request.role.empty() && !has_word("definition call reference import implementation", request.role))
    throw bad_argument("role must be definition, call, reference, import or implementation");
  if (request.symbol && (request.regex || request.substring || request.ignore_case))
    throw bad_argument("a symbol is named exactly, so symbol does not go with regex, substring or ignore_case");
  const search::Pattern pattern(request.pattern,
                                request.regex       ? Form::regex
                                : request.substring ? Form::substring
                                                    : Form::word,
                                request.ignore_case);
  const Scope scope(find_place(workspace.root, request.folder, request.working_folder), request.globs, request.kind,
                    request.filters);
  const bool needs_symbols = request.symbol || !request.role.empty();
  const auto find_names = [&](indexer::Indexer& chosen) {
    return request.symbol ? find_symbol_uses(chosen, scope, request) : find_by_role(chosen, scope, pattern, request);
  };
  if (needs_symbols && scope.folder().empty()) return find_names(index);
  const auto reader = index.reader(request.stop);
  if (!is_left_out(workspace, *reader, scope.folder()))
    return needs_symbols ? find_names(index) : find_with(index.loader(), *reader, scope, pattern, request);
  // Reading a dependency takes a fraction of the time that indexing it would.
  FindReply reply = with_named_index(index, scope.folder(), [&](indexer::Indexer& named) {
    if (needs_symbols) return find_names(named);
    return find_with(named.loader(), *(scope.needs_index() ? named.reader(request.stop) : named.stored_reader()), scope,
                     pattern, request);
  });
  reply.index = reader->status;
  return reply;
}

}  // namespace silica::engine
