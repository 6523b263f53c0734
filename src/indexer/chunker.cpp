#include "indexer/chunker.hpp"

#include "analysis/sentences.hpp"
#include "util/strings.hpp"

namespace silica::indexer {
namespace {

constexpr size_t k_passage_bytes = 1000;
constexpr uint32_t k_max_run = 120;
constexpr uint32_t k_window_lines = 80;
constexpr size_t k_max_window_bytes = 12000;

/// The innermost section of each line, by line number.
std::vector<uint32_t> line_owners(const Document& document, uint32_t line_count) {
  std::vector<uint32_t> owners(line_count + 1, k_no_section);
  std::vector<uint32_t> open;
  uint32_t next = 0;
  for (uint32_t line = 1; line <= line_count; ++line) {
    while (!open.empty() && document.sections[open.back()].end_line < line) open.pop_back();
    const size_t first_opened = open.size();
    for (; next < document.sections.size() && document.sections[next].line <= line; ++next) open.push_back(next);
    // Of several symbols that begin on one line, as in `struct A { void f(); };`, the outermost has it.
    if (!open.empty()) owners[line] = document.is_code && first_opened < open.size() ? open[first_opened] : open.back();
  }
  return owners;
}

class Chunker {
 public:
  explicit Chunker(const Document& document) : document_(document), lines_(document.text) {}

  std::vector<index::Chunk> run() {
    const std::vector<uint32_t> owners = line_owners(document_, lines_.count());
    for (uint32_t first = 1, last = 1; first <= lines_.count(); first = ++last) {
      while (last < lines_.count() && owners[last + 1] == owners[first]) ++last;
      document_.is_code ? cut_code(first, last, owners[first]) : cut_prose(lines_.range(first, last), owners[first]);
    }
    return std::move(chunks_);
  }

 private:
  void add(Range range, uint32_t section) {
    chunks_.push_back({range, lines_.line_at(range.begin), lines_.line_at(range.end - 1), section});
  }

  void trim_blank(uint32_t& first, uint32_t& last) const {
    while (first <= last && trim_left(lines_[first]).empty()) ++first;
    while (first <= last && trim_left(lines_[last]).empty()) --last;
  }

  void cut_code(uint32_t first, uint32_t last, uint32_t section) {
    trim_blank(first, last);
    const uint32_t step = last + 1 - first > k_max_run ? k_window_lines : k_max_run;
    for (; first <= last; first += step) {
      uint32_t begin = first;
      uint32_t end = std::min(first + step - 1, last);
      trim_blank(begin, end);
      if (begin > end) continue;
      const Range range = lines_.range(begin, end);
      if (range.size() <= k_max_window_bytes) {
        add(range, section);
      } else {
        pack(analysis::split_lines(document_.text, range, k_passage_bytes), k_max_window_bytes / 2, section);
      }
    }
  }

  void cut_prose(Range range, uint32_t section) {
    pack(analysis::split_sentences(document_.text, range, k_passage_bytes / 2), k_passage_bytes, section);
  }

  /// Groups pieces into chunks of even size, so that no stub is left at the end.
  void pack(const std::vector<Range>& pieces, size_t size, uint32_t section) {
    if (pieces.empty()) return;
    const size_t total = pieces.back().end - pieces.front().begin;
    const size_t count = (total + size - 1) / size;
    const auto slot_of = [&](Range piece) {
      return (piece.begin + piece.size() / 2 - pieces.front().begin) * count / total;
    };
    for (size_t first = 0, last = 0; first < pieces.size(); first = ++last) {
      while (last + 1 < pieces.size() && slot_of(pieces[last + 1]) == slot_of(pieces[first])) ++last;
      add({pieces[first].begin, pieces[last].end}, section);
    }
  }

  const Document& document_;
  Lines lines_;
  std::vector<index::Chunk> chunks_;
};

}  // namespace

std::vector<index::Chunk> cut_chunks(const Document& document) {
  return Chunker(document).run();
}

}  // namespace silica::indexer
