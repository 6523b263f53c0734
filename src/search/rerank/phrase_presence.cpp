#include "search/rerank/phrase_presence.hpp"

#include <map>

namespace silica::search {
namespace {

using Terms = std::vector<const TermPostings*>;

/// Returns the files with the phrase's terms, by how many of them they lack. One term may be broken at a line's end,
/// and each hyphen in the phrase may part what the text writes as one word.
std::multimap<size_t, index::FileRef> files_to_read(const Terms& terms, const Phrase& phrase,
                                                    const FileFilter& filter) {
  const size_t max_missing = std::min<size_t>(1 + std::ranges::count(phrase.text(), '-'), terms.size() - 1);
  std::map<index::FileRef, size_t> missing;
  // A file that lacks no more than that has one of the rarest terms.
  for (const TermPostings* rare : std::span(terms).first(max_missing + 1)) {
    for (const TermPostings::InFile& each : rare->files()) {
      const auto lacks = [&](const TermPostings* term) { return term->postings(each.file).empty(); };
      missing.emplace(each.file, std::ranges::count_if(terms, lacks));
    }
  }
  std::multimap<size_t, index::FileRef> files;
  for (const auto& [file, count] : missing) {
    if (count <= max_missing && (!filter || filter(file))) files.emplace(count, file);
  }
  return files;
}

/// Reads around each chunk that has the rarest of the file's terms. `bytes` counts what is read.
std::optional<Phrase::Match> find_in_file(const LoadedDocument& file, std::span<const index::Posting> postings,
                                          const Phrase& phrase, size_t& bytes) {
  const std::string& text = file.document.text;
  const size_t margin = 100 + 2 * phrase.text().size();
  size_t read_up_to = 0;
  for (const index::Posting& posting : postings) {
    const Range chunk = file.chunks[posting.chunk].range;
    // A text without spaces is read whole for its first chunk.
    if (std::min(chunk.end + margin, text.size()) <= read_up_to) continue;
    const size_t begin = chunk.begin > margin ? text.find_last_of(" \n", chunk.begin - margin) + 1 : 0;
    const Range around = Range::between(begin, std::min(text.find_first_of(" \n", chunk.end + margin), text.size()));
    bytes += around.size();
    read_up_to = around.end;
    if (const auto found = phrase.find(text, around)) return found;
  }
  // A sidecar has headings in the place of pages.
  for (size_t chunk = 1; chunk < file.chunks.size(); ++chunk) {
    const uint32_t section = file.chunks[chunk].section;
    if (section == k_no_section || section == file.chunks[chunk - 1].section ||
        !page_number(file.document.sections[section].title))
      continue;
    const auto nearby =
        std::ranges::lower_bound(postings, chunk - std::min<size_t>(chunk, 3), {}, &index::Posting::chunk);
    if (nearby == postings.end() || nearby->chunk > chunk + 2) continue;
    if (const auto found = phrase.find_across(text, file.chunks[chunk].range.begin)) return found;
  }
  return std::nullopt;
}

}  // namespace

PhrasePresence find_phrase_in_files(const SearchContext& search, DocumentCache& documents, const FileFilter& filter,
                                    size_t phrase, size_t& bytes_left) {
  using enum PhrasePresence::State;
  constexpr size_t k_cost_of_opening = 4096;
  Terms terms;
  for (const TermPostings& matches : search.terms) {
    if (matches.term().phrases[phrase]) terms.push_back(&matches);
  }
  if (terms.empty()) return {unknown};
  std::ranges::stable_sort(terms, {}, &TermPostings::chunk_count);
  for (const auto& [missing, ref] : files_to_read(terms, search.query.phrases[phrase], filter)) {
    const LoadedDocument* file = bytes_left > 0 ? documents.open(ref) : nullptr;
    // Only a file with all of the words leaves real doubt.
    if (file == nullptr) return {missing == 0 ? unknown : absent};
    const auto is_held = [&, in = ref](const TermPostings* term) { return !term->postings(in).empty(); };
    size_t bytes = k_cost_of_opening + file->document.text.size() / 16;
    const auto found = find_in_file(*file, (*std::ranges::find_if(terms, is_held))->postings(ref),
                                    search.query.phrases[phrase], bytes);
    if (found) return {present, ref, *found};
    bytes_left -= std::min(bytes_left, bytes);
  }
  return {absent};
}

}  // namespace silica::search
