#include "engine/filter.hpp"

#include <map>

#include "engine/bounds.hpp"
#include "extract/markup/properties.hpp"
#include "index/lookup.hpp"
#include "index/term_key.hpp"
#include "search/retrieve/term_postings.hpp"
#include "util/utf8.hpp"

namespace silica::engine {
namespace {

std::optional<int64_t> moment_of(std::string_view name, std::string_view text) {
  text = trim(text);
  if (text.empty()) return std::nullopt;
  if (const auto date = notes::Date::parse(text)) return date->seconds();
  constexpr std::array<int64_t, 3> k_unit_seconds{3600, 86'400, 604'800};
  const size_t unit = std::string_view("hdw").find(text.back());
  if (const auto count = parse_number<uint16_t>(text.substr(0, text.size() - 1)); count && unit < k_unit_seconds.size())
    return wall_clock_ns() / k_second - *count * k_unit_seconds[unit];
  throw bad_argument(str_cat(name, " takes a date such as 2024-03-01 or 2024-03-01T09:30, or an age such as 12h, 7d ",
                             "or 2w; not '", shorten(repair_utf8(text), 100), '\''));
}

/// Returns the files that are listed under a key with this beginning, if `accepts` takes the rest of it.
index::FileSet files_under(const index::Snapshot& snapshot, const std::string& prefix, const auto& accepts) {
  index::FileSet files(snapshot, false);
  index::for_each_listing(snapshot, prefix, accepts, [&](index::FileRef ref) { files.add(ref); });
  return files;
}

index::FileSet files_listed_as(const index::Snapshot& snapshot, const std::string& word) {
  return files_under(snapshot, word + '\0', [](std::string_view /*rest*/) { return true; });
}

/// A word such as `e-mail` has several terms, and a file must have them all.
index::FileSet files_having(const index::Snapshot& snapshot, const std::string& word) {
  const index::CorpusStats stats = snapshot.stats();
  const search::Query query = search::parse_query(word, stats, search::Quotes::punctuation);
  index::FileSet files(snapshot, !query.terms.empty());
  const auto is_in_text = [](const index::Posting& posting) {
    return posting.counts[index::k_body] > 0 || posting.counts[index::k_comment] > 0;
  };
  for (const search::QueryTerm& term : query.terms) {
    if (term.is_joined) continue;
    const search::TermPostings postings(snapshot, stats, term);
    index::FileSet with_term(snapshot, false);
    for (const auto& in_file : postings.files()) {
      if (std::ranges::any_of(postings.postings(in_file), is_in_text)) with_term.add(in_file.file);
    }
    files.intersect(with_term);
  }
  return files;
}

/// Returns the flag that does what this word of a query would do in Obsidian or a web search.
std::string flag_for(std::string_view word) {
  const std::string_view name = word.substr(0, word.find(':'));
  const std::string_view value = word.substr(std::min(name.size() + 1, word.size()));
  if (word.starts_with('-')) {
    const bool is_word =
        word.size() > 3 && std::ranges::all_of(word.substr(1), [](char c) { return is_letter(c) || !is_ascii(c); });
    return is_word ? str_cat("--without ", word.substr(1)) : "";
  }
  if (value.empty() || value.starts_with(':')) return {};
  if (name == "tag") return str_cat("--tag ", value.substr(value.starts_with('#') ? 1 : 0));
  if (name == "after" || name == "before") return str_cat("--modified-", name, ' ', value);
  if (name == "path") return str_cat("--folder ", value);
  if (name == "file") return value.starts_with('/') ? "" : str_cat("--glob '*", value, "*'");
  if (name == "ext" || name == "filetype") return str_cat("--glob '*.", value, '\'');
  if (name.size() > 2 && name.starts_with('[') && is_letter(name[1]) && value.ends_with(']'))
    return str_cat("--where '", name.substr(1), " = ", value.substr(0, value.size() - 1), '\'');
  return {};
}

}  // namespace

Filter::Filter(const Filters& filters)
    : after_(moment_of("modified_after", filters.modified_after)),
      before_(moment_of("modified_before", filters.modified_before)) {
  constexpr size_t k_most = 64;
  if (filters.tags.size() + filters.where.size() + filters.without.size() > k_most)
    throw bad_argument(str_cat("give at most ", k_most, " filters"));
  for (const std::string& tag : filters.tags) {
    if (tags_.emplace_back(extract::tag_key(tag)).empty()) throw bad_argument("a tag is empty");
    if (tag.find_first_of(",*") != std::string::npos)
      throw bad_argument("give one whole tag at a time; it takes in the tags that are nested under it");
  }
  for (const std::string& text : filters.where) conditions_.emplace_back(text);
  for (const std::string& given : filters.without) {
    const std::string& word = without_.emplace_back(repair_utf8(trim(given)));
    if (word.empty() || std::ranges::any_of(word, is_space) || word.size() > k_max_query_length)
      throw bad_argument("without takes one word; give it again for another");
  }
}

bool Filter::accepts_time(const FileStat& file_stat) const {
  const int64_t seconds = file_stat.modified / k_second;
  return (!after_ || seconds >= *after_) && (!before_ || seconds < *before_);
}

index::FileSet Filter::select(const index::Snapshot& snapshot) const {
  index::FileSet files(snapshot, true);
  for (const std::string& tag : tags_) files.intersect(files_listed_as(snapshot, lookup_word(index::Lookup::tag, tag)));
  for (const notes::Condition& condition : conditions_) {
    const std::string_view start = condition.value_prefix();
    const index::FileSet accepted =
        files_under(snapshot, index::property_word(condition.key(), start),
                    [&](std::string_view rest) { return start.empty() ? condition.accepts(rest) : rest.empty(); });
    if (condition.is_negated()) {
      files.intersect(files_listed_as(snapshot, lookup_word(index::Lookup::note, "")));
      files.subtract(accepted);
    } else {
      files.intersect(accepted);
    }
  }
  for (const std::string& word : without_) files.subtract(files_having(snapshot, word));
  if (needs_time()) {
    snapshot.for_each_file([&](index::FileRef ref) {
      if (files.contains(ref) && !accepts_time(snapshot.file(ref).file_stat)) files.remove(ref);
    });
  }
  return files;
}

std::string hint_for_unparsed_notes(const index::Snapshot& snapshot) {
  size_t count = 0;
  std::string_view first;
  index::for_each_listing(
      snapshot, lookup_word(index::Lookup::note, index::k_unparsed_note),
      [](std::string_view /*rest*/) { return true; },
      [&](index::FileRef ref) {
        if (count++ == 0 || snapshot.path(ref) < first) first = snapshot.path(ref);
      });
  return count == 0 ? ""
                    : str_cat("the front matter of ", count_of(count, "note"),
                              " does not parse and was not tested, as in ", first);
}

std::vector<TagCount> count_tags(const index::Snapshot& snapshot, const index::FileSet& wanted) {
  std::map<std::string, size_t, std::less<>> counts;
  size_t* count = nullptr;
  const auto begin_tag = [&](std::string_view tag) {
    count = &counts[std::string(tag)];
    return true;
  };
  index::for_each_listing(snapshot, lookup_word(index::Lookup::tag, ""), begin_tag,
                          [&](index::FileRef ref) { *count += wanted.contains(ref) ? 1 : 0; });
  std::vector<TagCount> tags;
  for (const auto& [tag, notes] : counts) {
    if (notes > 0) tags.push_back({tag, notes});
  }
  std::ranges::stable_sort(tags, std::greater(), &TagCount::count);
  return tags;
}

std::string hint_for_operators(std::string_view query) {
  // Pasted commands and logs are full of dashes and colons.
  constexpr size_t k_longest = 120;
  if (query.size() > k_longest || query.find_first_of("\n`") != std::string_view::npos) return {};
  std::vector<std::string> words;
  std::vector<std::string> flags;
  bool is_quoted = false;
  for (const std::string_view word : split(query, ' ')) {
    if (std::string flag = is_quoted ? "" : flag_for(word); !flag.empty()) {
      words.emplace_back(word);
      flags.push_back(std::move(flag));
    }
    is_quoted ^= std::ranges::count(word, '"') % 2 == 1;
  }
  if (flags.empty()) return {};
  return str_cat('`', join(words, " "), "` was taken as text; to filter, use ", join(flags, " "));
}

}  // namespace silica::engine
