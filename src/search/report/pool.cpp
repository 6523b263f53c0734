#include "search/report/pool.hpp"

#include "search/retrieve/score_bounds.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

/// This many files of each use are kept, or more if the hits need them.
constexpr std::array<size_t, 4> k_pool_sizes{50, 8, 6, 3};
/// A name with more definitions than this brings in none of their files.
constexpr size_t k_most_namesakes = 6;
/// This many source files come in for their vectors.
constexpr size_t k_nearest_files = 10;

Use use_of(const index::FileNorms& file) {
  if (file.kind == index::ContentKind::prose) return Use::document;
  if (file.role == index::FileRole::source) return Use::source;
  return file.role == index::FileRole::test ? Use::test : Use::other;
}

/// A change log retells many reports in few words, and so matches better than it deserves.
bool is_change_log(std::string_view path) {
  const auto is_log_name = [](std::string_view name, std::string_view also) {
    std::string letters = ascii_lower(name);
    std::erase_if(letters, std::not_fn(is_letter));
    return letters.starts_with("changelog") || has_word("releasenotes releases whatsnew", letters) ||
           has_word(also, letters);
  };
  return is_log_name(file_stem(path), "changes history news") ||
         is_log_name(file_name(parent_path(path)), "announce changeset");
}

struct MatchedFile {
  index::FileRef ref;
  Use use = Use::source;
  float best_chunk = 0;
  float whole = 0;
  bool has_word_in_path = false;
  bool is_matched = false;
};

/// Adds up every term's postings, a term at a time: a report has too many terms to merge their lists.
class Accumulator {
 public:
  Accumulator(const SearchContext& search, const Report& report)
      : search_(search), report_(report), definitions_(search.terms.size()) {
    for (const index::LiveSegment& segment : search.snapshot.segments) {
      chunks_.emplace_back(segment->chunk_count());
      files_.emplace_back(segment->file_count());
      norms_.push_back(segment->norms());
    }
    for (size_t term = 0; term < search.terms.size(); ++term) add(term);
  }

  const std::vector<index::FileRef>& definitions(size_t term) const { return definitions_[term]; }

  std::vector<MatchedFile> matched(const FileFilter& filter) const {
    std::vector<MatchedFile> found;
    for (const std::vector<MatchedFile>& files : files_) {
      for (const MatchedFile& file : files) {
        if (file.is_matched && (!filter || filter(file.ref))) found.push_back(file);
      }
    }
    return found;
  }

 private:
  void add(size_t term) {
    const TermPostings& postings = search_.terms[term];
    const ReportTerm& weight = report_.terms[term];
    if (weight.in_chunk == 0) return;
    const uint32_t words = std::max(postings.term().identifier_words, 1U);
    for (const TermPostings::InFile& in_file : postings.files()) {
      const index::FileRef ref = in_file.file;
      const index::Segment& segment = *search_.snapshot.segments[ref.segment];
      const index::FileNorms& norms = norms_[ref.segment][ref.file];
      const float mean_length = mean_chunk_length(search_, norms.kind);
      MatchedFile& file = files_[ref.segment][ref.file];
      file.ref = ref;
      file.use = use_of(norms);
      file.is_matched |= !postings.term().is_joined;
      file.has_word_in_path |= postings.postings(in_file).front().counts[index::k_path] > 0;
      file.whole += weight.in_file * report_file_tf(search_, norms, postings.postings(in_file));
      for (const auto& [number, counts] : postings.postings(in_file)) {
        const index::ChunkRecord record = segment.chunk(norms.first_chunk + number);
        float& score = chunks_[ref.segment][norms.first_chunk + number];
        score += weight.in_chunk * report_tf(counts, static_cast<float>(record.length) / mean_length);
        file.best_chunk = std::max(file.best_chunk, score);
        if (counts[index::k_name] > 0 && record.name_length == words && file.use == Use::source)
          definitions_[term].push_back(ref);
      }
    }
  }

  const SearchContext& search_;
  const Report& report_;
  std::vector<std::span<const index::FileNorms>> norms_;
  std::vector<std::vector<float>> chunks_;
  std::vector<std::vector<MatchedFile>> files_;
  std::vector<std::vector<index::FileRef>> definitions_;
};

void choose_best(const index::Snapshot& snapshot, std::vector<MatchedFile> files, size_t count,
                 std::set<index::FileRef>& chosen) {
  if (files.empty()) return;
  const float best_chunk = std::max(std::ranges::max(files, {}, &MatchedFile::best_chunk).best_chunk, 1e-6F);
  const float best_whole = std::max(std::ranges::max(files, {}, &MatchedFile::whole).whole, 1e-6F);
  const auto score = [&](const MatchedFile& file) {
    return file.best_chunk / best_chunk + file.whole / best_whole / 2;
  };
  const auto kept = files.begin() + static_cast<ptrdiff_t>(std::min(count, files.size()));
  std::ranges::partial_sort(files, kept, [&](const MatchedFile& a, const MatchedFile& b) {
    return score(a) != score(b) ? score(a) > score(b) : snapshot.path(a.ref) < snapshot.path(b.ref);
  });
  for (const MatchedFile& file : std::span(files.begin(), kept)) chosen.insert(file.ref);
}

void choose_nearest(const index::Snapshot& snapshot, const PoolRequest& request, std::set<index::FileRef>& chosen) {
  std::vector<std::tuple<float, std::string_view, index::FileRef>> files;
  for (const index::Similarities::File& file : request.similarities->files) {
    if (file.count > 0 && use_of(snapshot.file(file.ref)) == Use::source &&
        (!request.filter || request.filter(file.ref)))
      files.emplace_back(-std::ranges::max(request.similarities->of(file)), snapshot.path(file.ref), file.ref);
  }
  const auto kept = files.begin() + static_cast<ptrdiff_t>(std::min(k_nearest_files, files.size()));
  std::ranges::partial_sort(files, kept);
  for (const auto& [order, path, ref] : std::span(files.begin(), kept)) chosen.insert(ref);
}

bool is_named_as_test(const Section& symbol) {
  return symbol.name().starts_with("test_");
}

/// Rust keeps tests in a module beside the code.
bool lies_in_test_module(const std::vector<Section>& sections, const Section* symbol) {
  while (symbol != nullptr && !(symbol->kind == SectionKind::module && has_word("test tests", symbol->name())))
    symbol = symbol->parent < static_cast<size_t>(symbol - sections.data()) ? &sections[symbol->parent] : nullptr;
  return symbol != nullptr;
}

void load(const index::Snapshot& snapshot, PoolFile& file) {
  const index::Segment& segment = *snapshot.segments[file.ref.segment];
  const bool is_code = file.record.kind == index::ContentKind::code;
  if (is_code) file.structure = segment.structure(file.record, false);
  const std::vector<Section>& sections = file.structure.sections;
  const std::vector<index::Chunk> chunks = segment.chunks(file.record);
  // One such name may be the product's own, as `test_connection` is.
  const bool has_tests = std::ranges::count_if(sections, is_named_as_test) > 2;
  file.chunks.reserve(chunks.size());
  for (const index::Chunk& chunk : chunks) {
    const bool has_symbol = chunk.section < sections.size() && is_symbol(sections[chunk.section].kind);
    const Section* symbol = has_symbol ? &sections[chunk.section] : nullptr;
    const bool is_test =
        has_symbol && (lies_in_test_module(sections, symbol) || (has_tests && is_named_as_test(*symbol)));
    file.chunks.push_back({chunk, symbol, is_test ? Use::test : file.use});
  }
  if (file.chunks.size() != file.record.chunk_count) throw Corrupt("a file's chunks are miscounted");
  if (!is_code) return;
  ByteReader stored = segment.structure_view(file.record).edges;
  for (const EdgeView& edge : take_edges(stored)) {
    if (edge.kind == EdgeKind::import) file.imports.push_back(edge);
    const auto chunk =
        std::ranges::lower_bound(file.chunks, edge.line, {}, [](const PoolChunk& each) { return each.chunk.end_line; });
    if (edge.kind == EdgeKind::call && chunk != file.chunks.end() && !contains(chunk->calls, edge.target))
      chunk->calls.push_back(edge.target);
  }
}

}  // namespace

float report_file_tf(const SearchContext& search, const index::FileNorms& file,
                     std::span<const index::Posting> postings) {
  uint32_t in_text = 0;
  uint32_t in_names = 0;
  for (const auto& [number, counts] : postings) {
    in_text += counts[index::k_body] + counts[index::k_comment];
    in_names += counts[index::k_name];
  }
  const float count = static_cast<float>(in_text) + k_counting.in_name * static_cast<float>(in_names) +
                      k_counting.in_path * static_cast<float>(postings.front().counts[index::k_path]);
  const index::CorpusStats::KindStats& kind = search.stats.by_kind[file.kind];
  return bm25_tf(count, k_counting.file_k1, k_counting.file_b,
                 static_cast<float>(file.length) / mean_of(kind.length, kind.files));
}

std::string_view owner_of(const Section& symbol) {
  if (is_type(symbol.kind)) return symbol.name();
  if (symbol.name().size() >= symbol.title.size()) return {};
  const std::string_view outer =
      std::string_view(symbol.title).substr(0, symbol.title.size() - symbol.name().size() - 1);
  return outer.substr(outer.rfind('.') + 1);
}

float mean_chunk_length(const SearchContext& search, index::ContentKind kind) {
  return mean_of(search.stats.by_kind[kind].length, search.stats.by_kind[kind].chunks);
}

Pool gather_pool(const SearchContext& search, const Report& report, const PoolRequest& request) {
  const FileFilter& filter = request.filter;
  const index::Snapshot& snapshot = search.snapshot;
  const Accumulator scores(search, report);
  Pool pool;
  std::array<std::vector<MatchedFile>, k_pool_sizes.size()> by_use;
  std::vector<index::FileRef> nameable;
  for (const MatchedFile& file : scores.matched(filter)) {
    pool.matched_files.push_back(file.ref);
    by_use[static_cast<size_t>(file.use)].push_back(file);
    if (file.has_word_in_path) nameable.push_back(file.ref);
  }
  std::set<index::FileRef> chosen;
  size_t missing = request.least_files;
  for (size_t use = 0; use < by_use.size(); ++use) {
    const size_t count = std::min(std::max(k_pool_sizes[use], missing), by_use[use].size());
    missing -= std::min(missing, count);
    choose_best(snapshot, std::move(by_use[use]), count, chosen);
  }
  for (size_t term = 0; term < search.terms.size(); ++term)
    pool.namesakes.push_back(static_cast<uint32_t>(scores.definitions(term).size()));
  for (const auto& [written, name] : report.names) {
    if (name.best() < 1 || pool.namesakes[name.term] > k_most_namesakes) continue;
    for (const index::FileRef ref : scores.definitions(name.term)) {
      if (!filter || filter(ref)) chosen.insert(ref);
    }
  }
  std::map<index::FileRef, NamedFile> named = find_named_files(snapshot, report, nameable);
  for (const auto& [ref, how] : named) chosen.insert(ref);
  if (request.similarities != nullptr) choose_nearest(snapshot, request, chosen);

  std::vector<index::FileRef> refs(chosen.begin(), chosen.end());
  std::ranges::sort(refs, {}, [&](index::FileRef ref) { return snapshot.path(ref); });
  for (const index::FileRef ref : refs) {
    const index::FileRecord record = snapshot.file(ref);
    const Use use = use_of(record) == Use::document && is_change_log(snapshot.path(ref)) ? Use::other : use_of(record);
    // A file that the title names is the subject, whatever its role.
    load(snapshot, pool.files.emplace_back(PoolFile{ref, snapshot.path(ref), record,
                                                    named[ref].is_in_title ? Use::source : use, named[ref]}));
  }
  return pool;
}

}  // namespace silica::search
