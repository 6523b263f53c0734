#include "search/report/report.hpp"

#include <cmath>
#include <numeric>

#include "util/strings.hpp"

namespace silica::search {
namespace {

/// People say these in any report. Code has them rarely, so their idf overrates them.
bool is_filler(std::string_view word) {
  static const std::set<std::string_view> k_words = [] {
    const std::vector<std::string_view> words = split(
        "able actual actually already also always anyone anything apparently appear appears attached behavior "
        "behaviour "
        "believe better bug bugs cause caused causes consider correct correctly could crash crashes currently describe "
        "didn doesn don easy either else even everything example expect expected fail fails feature find fine fix "
        "fixed "
        "following found get getting good guess happen happens happy hello help hi however idea imo incorrect "
        "incorrectly instead isn issue issues just know like likely ll look looks make makes maybe might minimal much "
        "need needs nice note noticed now obviously ok patch perhaps please possible pr pretty probably problem "
        "properly proposal propose quite rather really reason regression report reproduce reproduced reproduction "
        "see seem seems should simple since solution something steps still suggest sure thank thanks thing things "
        "think though ticket tried try trying understand unexpected unfortunately us use used useful using ve want "
        "way well won work workaround worked working works would wrong",
        ' ');
    return std::set(words.begin(), words.end());
  }();
  return k_words.contains(word);
}

/// Runtimes wrap these around any error.
constexpr std::string_view k_error_fillers =
    "called caused err error exception main panic panicked runtime thread uncaught unwrap";

/// Frames repeat their syntax and their folders, and logs their times. A longer number in a sentence was chosen.
bool is_noise(const Report& report, const TermOccurrence& word) {
  const std::string_view written = word.range.of(report.text);
  const std::string_view after = report.text.substr(word.range.end);
  const ReportPart part = report.parts.at(word.range.begin);
  if (is_digit(written.front())) return written.size() < 3 || part > k_prose_part;
  const bool is_extension = report.text.substr(0, word.range.begin).ends_with('.') && !after.empty() &&
                            contains(std::string_view("\":)"), after.front());
  return part == k_trace_part && (is_extension || after.starts_with('/') || after.starts_with('\\') ||
                                  has_word("File line anonymous", written));
}

std::vector<ReportTerm> weigh_terms(const Report& report, const SearchContext& search) {
  std::vector<ByPart<float>> counts(search.terms.size());
  for (const TermOccurrence& word : search.query.words) {
    if (is_noise(report, word)) continue;
    const ReportPart part = report.parts.at(word.range.begin);
    const std::string written = ascii_lower(word.range.of(report.text));
    const bool is_usual =
        part == k_error_part ? has_word(k_error_fillers, written) : part <= k_prose_part && is_filler(written);
    counts[word.term][part] += word.kind == analysis::TokenKind::word && is_usual ? k_counting.filler
                               : word.kind == analysis::TokenKind::subword        ? k_counting.subword
                                                                                  : 1;
  }
  std::vector<ReportTerm> terms(counts.size());
  for (size_t i = 0; i < terms.size(); ++i) {
    const TermPostings& postings = search.terms[i];
    if (postings.is_absent()) continue;
    const float factor = postings.term().is_joined ? k_counting.joined : 1;
    const auto weigh = [&](float idf, float count) {
      return factor * std::pow(idf, k_counting.idf_exponent) * bm25_tf(count, k_counting.repeats_k1);
    };
    // A long log repeats its words without making them any more telling.
    for (const ReportPart part : {k_error_part, k_template_part})
      counts[i][part] = std::min(counts[i][part], k_counting.most_in_output);
    const float count = std::inner_product(counts[i].begin(), counts[i].end(), k_counting.parts.begin(), 0.0F);
    terms[i] = {.in_chunk = weigh(postings.chunk_idf(), count),
                .in_file = weigh(postings.file_idf(), count),
                .in_title = weigh(postings.chunk_idf(), counts[i][k_title_part]),
                .in_prose = weigh(postings.chunk_idf(), counts[i][k_prose_part])};
  }
  return terms;
}

bool is_joint(std::string_view between) {
  return between == "." || between == "::" || between == "#" || between == "->" || between == "()." ||
         between == ".prototype.";
}

std::vector<Range> identifier_ranges(std::string_view text) {
  std::vector<Range> ranges;
  for (uint32_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (end < text.size() && is_word_char(text[end])) ++end;
    if (end > begin) ranges.push_back({begin, end});
  }
  return ranges;
}

bool looks_like_name(std::string_view text, Range word) {
  const std::string_view name = word.of(text);
  const std::string_view before = text.substr(0, word.begin);
  const std::string_view after = text.substr(word.end);
  if (name.size() == 1) return after.starts_with('(');
  const bool starts_sentence =
      trim_right(before).empty() || trim_right(before).ends_with('.') || before.ends_with('\n');
  return contains(name, '_') || std::ranges::any_of(name.substr(1), is_upper) ||
         (is_upper(name[0]) && !starts_sentence) || after.starts_with('(') || after.starts_with('`') ||
         before.ends_with('.') || before.ends_with("::") ||
         (after.size() > 1 && after[0] == '.' && is_word_char(after[1]));
}

std::map<std::string_view, WrittenName> find_names(const Report& report, const Query& query) {
  const std::string_view text = report.text;
  std::map<uint32_t, uint32_t> term_at;
  for (const TermOccurrence& word : query.words) {
    if (!query.terms[word.term].is_joined && !is_noise(report, word)) term_at.emplace(word.range.begin, word.term);
  }
  std::map<std::string_view, WrittenName> names;
  Range previous;
  for (const Range word : identifier_ranges(text)) {
    const ReportPart part = report.parts.at(word.begin);
    const auto term = term_at.lower_bound(word.begin);
    if (part != k_template_part && term != term_at.end() && term->first < word.end) {
      WrittenName& name = names[word.of(text)];
      name.certainty[part] = std::max(name.certainty[part], looks_like_name(text, word) ? 1 : k_counting.plain_name);
      name.term = term->second;
      if (is_joint(Range{previous.end, word.begin}.of(text))) name.qualifiers.insert(previous.of(text));
    }
    previous = word;
  }
  return names;
}

std::vector<WrittenPath> find_paths(const Report& report) {
  const auto is_path_char = [](char c) { return is_word_char(c) || contains(std::string_view("./\\:-"), c); };
  std::vector<WrittenPath> paths;
  const std::string_view text = report.text;
  for (uint32_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (end < text.size() && is_path_char(text[end])) ++end;
    if (end == begin || report.parts.at(end - 1) == k_trace_part || report.parts.at(end - 1) == k_template_part)
      continue;
    WrittenPath path{path_names(Range{begin, end}.of(text))};
    path.is_in_title = report.parts.at(begin) == k_title_part;
    // People leave the extension off a name such as README.
    if (path.names.size() == 1 && path.names[0].size() > 5 &&
        std::ranges::none_of(Range{begin, end}.of(text), is_lower))
      path.names.emplace_back("md");
    if (path.names.size() < 2) continue;
    if (text.substr(end).starts_with("#L")) std::from_chars(&text[end] + 2, text.data() + text.size(), path.line);
    if (path.line == 0) path.line = parse_number<uint32_t>(path.names.back()).value_or(0);
    paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace

Report::Report(std::string_view written, const SearchContext& search)
    : text(written), frames(parse_trace(text)), parts(text, frames) {
  terms = weigh_terms(*this, search);
  names = find_names(*this, search.query);
  paths = find_paths(*this);
  for (const TermOccurrence& word : search.query.words) ++words[parts.at(word.range.begin)];
}

std::vector<std::string> path_names(std::string_view path) {
  std::string plain = ascii_lower(path);
  std::ranges::replace_if(plain, [](char c) { return c == '.' || c == '\\' || c == ':'; }, '/');
  const std::vector<std::string_view> names = split(plain, '/');
  return {names.begin(), names.end()};
}

}  // namespace silica::search
