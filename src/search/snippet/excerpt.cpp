#include "search/snippet/excerpt.hpp"

#include <map>
#include <set>

#include "document/source_lines.hpp"
#include "util/strings.hpp"

namespace silica::search {

namespace {

struct WindowLine {
  uint32_t number;
  Range range;
  size_t words = 0;  ///< This counts the different matched words.
};

std::vector<WindowLine> lines_in(std::string_view text, Range range, uint32_t first, std::span<const Range> marks) {
  std::vector<WindowLine> lines;
  for (uint32_t at = range.begin; at < range.end; at = lines.back().range.end + 1) {
    const Range line = Range::between(at, std::min<size_t>(text.find('\n', at), range.end));
    std::set<std::string> words;
    for (const Range mark : marks) {
      if (line.contains(mark.begin)) words.insert(ascii_lower(mark.of(text)));
    }
    lines.push_back({first + static_cast<uint32_t>(lines.size()), line, words.size()});
  }
  return lines;
}

class ExcerptChooser {
 public:
  explicit ExcerptChooser(const ExcerptRequest& request)
      : request_(request),
        text_(request.document.text),
        window_(lines_in(text_, request.window, request.line, request.marks)) {
    for (WindowLine& line : window_) {
      if (request.anchor && request.anchor->overlaps(line.range)) line.words += request.marks.size() + 1;
    }
  }

  std::vector<SourceLine> choose() {
    constexpr size_t k_minor_width = 90;
    if (window_.empty()) return {};
    if (request_.prominence == Prominence::minor) {
      WindowLine best = std::ranges::max(window_, {}, &WindowLine::words);
      best.range.begin = best.range.end - static_cast<uint32_t>(trim_left(best.range.of(text_)).size());
      return {show_line(text_, best.range, best.number, request_.marks, std::min(k_minor_width, request_.width))};
    }
    if (!request_.document.is_code) {
      take_all(window_);
    } else if (!take_whole_symbol()) {
      take_signature();
      request_.prominence == Prominence::best ? take_all(window_) : take_best_lines();
    }
    std::vector<SourceLine> lines;
    lines.reserve(taken_.size());
    for (const auto& [number, range] : taken_)
      lines.push_back(show_line(text_, range, number, request_.marks, request_.width));
    return lines;
  }

 private:
  /// The best hit is the likeliest to be read in full, which then needs no second call.
  size_t room() const {
    if (request_.prominence == Prominence::best) return 2 * request_.width;
    return request_.prominence == Prominence::close ? request_.width * 2 / 3 : request_.width / 3;
  }

  uint32_t line_of(uint32_t offset) const {
    const uint32_t begin = request_.window.begin;
    return offset < begin ? request_.line - count_newlines(Range{offset, begin}.of(text_))
                          : request_.line + count_newlines(Range{begin, offset}.of(text_));
  }

  void take(const WindowLine& line) {
    if (taken_.insert_or_assign(line.number, line.range).second) used_ += line.range.size() + 1;
  }

  void take_all(const std::vector<WindowLine>& lines) {
    for (const WindowLine& line : lines) take(line);
  }

  bool take_whole_symbol() {
    const Section* symbol = request_.section;
    if (symbol == nullptr || symbol->end_line - symbol->line > room() / 8) return false;
    const Lines lines(text_);
    const uint32_t last = std::min(symbol->end_line, lines.count());
    const Range whole = lines.range(std::min(symbol->line, last), last);
    if (whole.size() > room()) return false;
    take_all(lines_in(text_, whole, symbol->line, {}));
    return true;
  }

  void take_signature() {
    if (request_.section == nullptr) return;
    const Range signature = request_.section->signature;
    if (signature.size() == 0 || signature.end > text_.size()) return;
    const Range whole{line_around(text_, signature.begin).begin, line_around(text_, signature.end - 1).end};
    for (const WindowLine& line : lines_in(text_, whole, line_of(whole.begin), {})) {
      if (taken_.empty() || used_ + line.range.size() <= room() / 3) {
        take(line);
      } else {
        break;
      }
    }
  }

  void take_best_lines() {
    std::ranges::stable_sort(window_, std::greater(), &WindowLine::words);
    take(window_.front());
    for (const WindowLine& line : window_) {
      // A hit that matched by its name or its meaning has no marked lines, and shows its first ones.
      const bool is_wanted = line.words > 0 || window_.front().words == 0;
      if (!is_wanted || used_ + line.range.size() > room()) break;
      take(line);
    }
  }

  const ExcerptRequest& request_;
  std::string_view text_;
  std::vector<WindowLine> window_;
  std::map<uint32_t, Range> taken_;
  size_t used_ = 0;
};

}  // namespace

Prominence prominence_of(bool is_code, size_t rank, double score, double best_score) {
  constexpr double k_close = 0.8;
  constexpr double k_minor_code = 0.4;
  constexpr double k_minor_prose = 0.25;
  if (rank == 0) return Prominence::best;
  if (score < best_score * (is_code ? k_minor_code : k_minor_prose)) return Prominence::minor;
  return score >= best_score * k_close ? Prominence::close : Prominence::further;
}

Prominence prominence_in_report(size_t rank) {
  constexpr size_t k_last_close = 2;
  constexpr size_t k_last_further = 5;
  if (rank == 0) return Prominence::best;
  if (rank <= k_last_close) return Prominence::close;
  return rank <= k_last_further ? Prominence::further : Prominence::minor;
}

std::vector<SourceLine> excerpt_of(const ExcerptRequest& request) {
  return ExcerptChooser(request).choose();
}

}  // namespace silica::search
