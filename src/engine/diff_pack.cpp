#include "engine/diff_pack.hpp"

#include <set>

#include "code/source.hpp"
#include "codegraph/callers.hpp"
#include "codegraph/reaching_tests.hpp"
#include "codegraph/unified_diff.hpp"
#include "document/source_lines.hpp"
#include "extract/unreadable.hpp"
#include "util/utf8.hpp"
#include "workspace/confine.hpp"
#include "workspace/secrets.hpp"

namespace silica::engine {

namespace {

using codegraph::FileDiff;
using codegraph::Hunk;
using codegraph::PackSection;
using codegraph::PackSectionKind;
using codegraph::Symbol;

Error misfit(const std::string& problem) {
  return bad_argument(str_cat("the diff does not fit the files: ", problem, "; it must be applied already"));
}

/// A function's own functions have no users outside it, so a change in one counts as the outer one's.
const Section* changed_section(const std::vector<Section>& sections, uint32_t line) {
  const Section* section = section_at(sections, line);
  while (section != nullptr && section->parent != k_no_section && is_callable(sections[section->parent].kind))
    section = &sections[section->parent];
  return section;
}

/// Only the old text can say which symbols the removed lines belonged to.
std::vector<Section> symbols_before(const std::string& path, const Lines& lines, const std::vector<Hunk>& hunks) {
  const code::Language* language = code::language_of(path);
  if (language == nullptr) return {};
  Document old{.text = codegraph::text_before(lines, hunks), .is_code = true};
  code::parse_source(*language, old, {});
  return std::move(old.sections);
}

/// A symbol that was changed or removed, or a changed field or variable.
struct Change {
  std::string title;
  Symbol symbol;  ///< Its section is null for what is removed, and its file too if that is gone.
  std::optional<codegraph::Variable> variable = {};
  std::string removed_name = {};
};

class DiffPack {
 public:
  DiffPack(codegraph::Codebase& code, const extract::Loader& loader, TargetFinder& targets, CodePackReply& reply)
      : code_(code), loader_(loader), targets_(targets), references_(code), reply_(reply) {}

  void add(const FileDiff& diff) {
    if (workspace::is_secret_path(diff.path)) return add_place({repair_utf8(diff.path)});
    if (diff.is_deleted) return add_deleted(diff);
    const std::string path = own_path(diff.path);
    if (diff.is_renamed) return add_place({path});
    const InputFile input = loader_.open(path);
    try {
      extract::check_servable(path, input);
    } catch (const extract::Unreadable&) {
      return add_place({path});
    }
    const std::string text = extract::served_text(input.read_all());
    const Lines lines(text);
    std::vector<Hunk> hunks = diff.hunks;
    for (Hunk& hunk : hunks) {
      const uint32_t first = codegraph::locate_hunk(lines, hunk);
      if (first == 0) throw misfit(str_cat(path, " lacks the new lines of the hunk at line ", hunk.line));
      hunk.line = first;
    }
    const codegraph::SourceFile* file = code_.find(path);
    const bool has_symbols = file != nullptr && !file->symbols().empty();
    add_hunks(
        path, hunks,
        has_symbols || lines.count() < k_most_reparsed ? symbols_before(path, lines, hunks) : std::vector<Section>());
  }

  void finish(const CodePackRequest& request) {
    constexpr size_t k_most_followed = 40;
    std::vector<PackSection> sections{place_rows("## changed", changed_, "(top level)")};
    std::ranges::stable_partition(changes_, [&](const Change& each) { return !is_in_test_file(each); });
    if (changes_.size() > k_most_followed) {
      reply_.dropped.push_back(
          str_cat("note: only the first ", k_most_followed, " of ", changes_.size(), " changed symbols were followed"));
      changes_.resize(k_most_followed);
    }
    codegraph::ReachingTests tests(references_, request.stop);
    for (const Change& change : changes_) {
      if (!change.variable && tests.take_if_test(change.symbol)) continue;
      std::vector<codegraph::Use> uses = uses_of(change, request.stop);
      tests.add_uses(uses);
      std::erase_if(uses, [&](const codegraph::Use& use) { return added_.contains({use.file, use.line}); });
      const bool is_removed = !change.removed_name.empty();
      sections.push_back({PackSectionKind::callers,
                          str_cat("## uses of ", change.title, is_removed ? ", which is removed" : ""),
                          caller_lines(references_, uses, k_most_listed)});
      if (uses.empty() && !is_in_test_file(change)) sections.back().entries.push_back({"", "None outside the diff."});
    }
    reply_.tests = tests.places();
    const int calls = reply_.tests->empty() ? tests.look_further() : 0;
    sections.push_back(calls == 0 ? place_rows("## tests within two calls", *reply_.tests, "")
                                  : distant_test_rows(calls, tests.places()));
    if (sections.back().entries.empty())
      sections.back().entries.push_back({"", "None was found by following its callers."});
    reply_.changed = std::move(changed_);
    write_text(sections, request);
    for (auto* list : {&*reply_.changed, &*reply_.tests}) {
      if (list->size() > k_most_listed)
        reply_.dropped.push_back(
            str_cat(list == &*reply_.tests ? "tests" : "changed", ": and ", list->size() - k_most_listed, " more"));
      list->resize(std::min(list->size(), k_most_listed));
    }
  }

 private:
  static constexpr size_t k_most_listed = 150;
  /// A longer file without symbols is one that the index did not parse either.
  static constexpr uint32_t k_most_reparsed = 2000;

  static PackSection place_rows(std::string heading, const std::vector<Place>& places, std::string_view unnamed) {
    PackSection section{PackSectionKind::outline, std::move(heading)};
    for (const Place& place : places) {
      const std::string row = str_cat(place.line, ' ', place.section.empty() ? unnamed : place.section);
      section.entries.push_back({"", place.line == 0 ? "(whole file)" : row, "", 0, true, place.path});
    }
    return section;
  }

  /// So far from the change, most of a suite can reach it, and the files say more than each test's name.
  static PackSection distant_test_rows(int calls, const std::vector<Place>& tests) {
    constexpr ptrdiff_t k_most_in_file = 3;
    PackSection section =
        place_rows(str_cat("## no test within two calls; these may reach it in ", calls, " calls"), {}, "");
    for (auto first = tests.begin(); first != tests.end();) {
      const auto end = std::find_if(first, tests.end(), [&](const Place& test) { return test.path != first->path; });
      const auto shown = first + std::min(end - first, k_most_in_file);
      std::ranges::move(place_rows("", {first, shown}, "").entries, std::back_inserter(section.entries));
      if (shown != end)
        section.entries.push_back({"", str_cat("and ", end - shown, " more"), "", 0, true, first->path});
      first = end;
    }
    return section;
  }

  bool is_in_test_file(const Change& change) const {
    return change.symbol.file != nullptr && code_.is_test(*change.symbol.file);
  }

  std::vector<codegraph::Use> uses_of(const Change& change, const std::stop_token& stop) {
    if (!change.removed_name.empty()) return references_.left_behind(change.symbol.file, change.removed_name, stop);
    return callers_among(change.variable ? references_.uses_of(*change.variable, {}, stop).value_or(codegraph::Uses())
                                         : references_.uses_of({change.symbol, false, {}, stop}));
  }

  std::string own_path(const std::string& path) {
    try {
      return workspace::confine_file(loader_.workspace().root, path);
    } catch (const Error&) {
      // The diff may have been made in a folder above or below the root.
      const std::vector<std::string> similar = targets_.files_like(path);
      if (similar.size() == 1 && (path.ends_with('/' + similar.front()) || similar.front().ends_with('/' + path)))
        return similar.front();
      throw misfit("the root has no " + shorten(repair_utf8(path), 200));
    }
  }

  void add_place(Place place) {
    if (listed_.emplace(place.path, place.section).second) changed_.push_back(std::move(place));
  }

  void add_change(const std::string& path, uint32_t line, Change change) {
    if (listed_.contains({path, change.title})) return;
    add_place({path, change.title, line});
    if (!change.title.empty()) changes_.push_back(std::move(change));
  }

  void add_deleted(const FileDiff& diff) {
    if (code_.find(diff.path) != nullptr) throw misfit(shorten(diff.path, 200) + " still exists");
    add_place({repair_utf8(diff.path)});
    for (const Section& symbol : symbols_before(diff.path, Lines(""), diff.hunks)) {
      if (symbol.parent == k_no_section)
        changes_.push_back({.title = symbol.title, .removed_name = std::string(symbol.name())});
    }
  }

  void add_new_line(const std::string& path, const codegraph::SourceFile* file, uint32_t line) {
    if (file == nullptr) return add_place({path, "", line});
    const Section* section = changed_section(file->symbols(), line);
    Change change{section != nullptr ? section->title : "", {file, section}, references_.variable_at(*file, line)};
    if (change.variable) change.title += (section != nullptr ? "." : "") + change.variable->name;
    add_change(path, line, std::move(change));
  }

  /// `line` is where the removed line would stand now.
  void add_old_line(const std::string& path, const codegraph::SourceFile* file, const Section* old, uint32_t line,
                    bool is_replaced) {
    if (file == nullptr || old == nullptr) {
      if (!is_replaced) add_place({path, "", std::max(line, 2U) - 1});
      return;
    }
    const auto distance = [&](const Section& each) {
      return each.title != old->title ? UINT32_MAX : std::max(each.line, line) - std::min(each.end_line, line);
    };
    const auto kept = std::ranges::min_element(file->symbols(), {}, distance);
    if (kept == file->symbols().end() || kept->title != old->title) {
      add_change(path, line, {.title = old->title, .symbol = {file}, .removed_name = std::string(old->name())});
    } else if (!is_replaced) {
      add_change(path, std::max(line, 2U) - 1, {kept->title, {file, &*kept}});
    }
  }

  void add_hunks(const std::string& path, const std::vector<Hunk>& hunks, const std::vector<Section>& before) {
    const codegraph::SourceFile* file = code_.find(path);
    int64_t growth = 0;
    for (const Hunk& hunk : hunks) {
      uint32_t line = hunk.line;
      auto run_end = hunk.lines.begin();
      for (auto each = hunk.lines.begin(); each != hunk.lines.end(); ++each) {
        const char sign = each->front();
        const bool is_blank = trim(std::string_view(*each).substr(1)).empty();
        if (run_end <= each)
          run_end = std::find_if(each, hunk.lines.end(), [](const std::string& other) { return other[0] != '-'; });
        if (sign == '+') added_.emplace(file, line);
        if (sign == '+' && !is_blank) add_new_line(path, file, line);
        if (sign == '-' && !is_blank)
          add_old_line(path, file, changed_section(before, static_cast<uint32_t>(line - growth)), line,
                       run_end != hunk.lines.end() && run_end->front() == '+');
        if (sign != ' ') growth += sign == '+' ? 1 : -1;
        if (sign != '-') ++line;
      }
    }
  }

  void write_text(std::vector<PackSection>& sections, const CodePackRequest& request) {
    constexpr size_t k_usual_size = 6000;
    constexpr size_t k_room_for_notes = 250;
    const auto budget = static_cast<size_t>(request.budget_chars);
    const size_t room = request.budget_chars == CodePackRequest().budget_chars ? k_usual_size : budget;
    fit_sections(sections, room - std::min(room, k_room_for_notes));
    size_t cut = 0;
    for (const PackSection& section : sections) {
      reply_.text += section_text(section).substr(reply_.text.empty() && !section.entries.empty() ? 1 : 0);
      if (!section.dropped.empty() && !section.entries.empty())
        reply_.text += str_cat('+', section.dropped.size(), '\n');
      cut += section.dropped.size();
    }
    reply_.truncated = cut > 0;
    if (cut > 0) reply_.text += str_cat("Left out: ", count_of(cut, "row"), "; a larger budget has them.\n");
  }

  codegraph::Codebase& code_;
  const extract::Loader& loader_;
  TargetFinder& targets_;
  codegraph::References references_;
  CodePackReply& reply_;
  std::vector<Place> changed_;
  std::set<std::pair<std::string, std::string>> listed_;
  std::vector<Change> changes_;
  std::set<std::pair<const codegraph::SourceFile*, uint32_t>> added_;
};

}  // namespace

void pack_diff(codegraph::Codebase& code, const extract::Loader& loader, TargetFinder& targets,
               const CodePackRequest& request, CodePackReply& reply) {
  const std::vector<FileDiff> files = codegraph::parse_diff(request.diff);
  if (files.empty())
    throw bad_argument("this is no unified diff: it has no `--- `, `+++ ` and `@@` lines, as `git diff` prints them");
  reply.target_mode = "diff";
  DiffPack pack(code, loader, targets, reply);
  for (const FileDiff& file : files) pack.add(file);
  pack.finish(request);
}

}  // namespace silica::engine
