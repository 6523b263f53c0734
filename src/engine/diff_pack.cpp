#include "engine/diff_pack.hpp"

#include <set>

#include "codegraph/callers.hpp"
#include "codegraph/reaching_tests.hpp"
#include "codegraph/unified_diff.hpp"
#include "document/source_lines.hpp"
#include "extract/unreadable.hpp"
#include "util/utf8.hpp"
#include "workspace/confine.hpp"
#include "workspace/redaction.hpp"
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

/// Returns the line nearest to the stated one where the file has the hunk's new side, or 0.
uint32_t locate_hunk(const Lines& lines, const Hunk& hunk) {
  const auto lies_at = [&](int64_t line) {
    for (const std::string& written : hunk.lines) {
      if (written[0] == '-') continue;
      if (line < 1 || line > lines.count()) return false;
      const std::string_view own = lines[static_cast<uint32_t>(line++)];
      std::string_view theirs = std::string_view(written).substr(1);
      if (theirs.starts_with(k_byte_order_mark)) theirs.remove_prefix(k_byte_order_mark.size());
      if (trim_right(own) != trim_right(theirs) && is_valid_utf8(theirs) && !contains(own, workspace::k_redaction))
        return false;
    }
    return true;
  };
  const int64_t stated = std::clamp<uint32_t>(hunk.line, 1, lines.count() + 1);
  for (int64_t shift = 0; shift <= lines.count(); ++shift) {
    if (lies_at(stated + shift)) return static_cast<uint32_t>(stated + shift);
    if (lies_at(stated - shift)) return static_cast<uint32_t>(stated - shift);
  }
  return 0;
}

/// A function's own functions have no users outside it, so a change in one counts as the outer one's.
const Section* changed_section(const std::vector<Section>& sections, uint32_t first, uint32_t last) {
  const Section* section = section_at(sections, first);
  while (section != nullptr &&
         (section->end_line < last || (section->parent != k_no_section && is_callable(sections[section->parent].kind))))
    section = section->parent == k_no_section ? nullptr : &sections[section->parent];
  return section;
}

class DiffPack {
 public:
  DiffPack(codegraph::Codebase& code, const extract::Loader& loader, TargetFinder& targets, CodePackReply& reply)
      : code_(code), loader_(loader), targets_(targets), references_(code), reply_(reply) {}

  void add(const FileDiff& diff) {
    if (workspace::is_secret_path(diff.path)) return add_place({repair_utf8(diff.path)});
    if (diff.is_deleted) {
      if (code_.find(diff.path) != nullptr) throw misfit(shorten(diff.path, 200) + " still exists");
      return add_place({repair_utf8(diff.path)});
    }
    const std::string path = own_path(diff.path);
    const InputFile input = loader_.open(path);
    try {
      extract::check_servable(path, input);
    } catch (const extract::Unreadable&) {
      return add_place({path});
    }
    const std::string text = extract::served_text(input.read_all());
    const Lines lines(text);
    for (const Hunk& hunk : diff.hunks) {
      const uint32_t first = locate_hunk(lines, hunk);
      if (first == 0) throw misfit(str_cat(path, " lacks the new lines of the hunk at line ", hunk.line));
      add_hunk(path, hunk, first);
    }
  }

  void finish(const CodePackRequest& request) {
    constexpr size_t k_most_followed = 40;
    constexpr size_t k_most_listed = 150;
    PackSection changed{PackSectionKind::outline, "## changed"};
    for (const Place& place : changed_)
      changed.entries.push_back({"",
                                 place.line == 0
                                     ? "(whole file)"
                                     : str_cat(place.line, ' ', place.section.empty() ? "(top level)" : place.section),
                                 "", 0, true, place.path});
    std::vector<PackSection> sections{std::move(changed)};
    std::ranges::stable_partition(symbols_, [&](Symbol each) { return !code_.is_test(*each.file); });
    if (symbols_.size() > k_most_followed) {
      reply_.dropped.push_back(
          str_cat("note: only the first ", k_most_followed, " of ", symbols_.size(), " changed symbols were followed"));
      symbols_.resize(k_most_followed);
    }
    codegraph::ReachingTests tests(references_, request.stop);
    for (const Symbol symbol : symbols_) {
      std::vector<codegraph::Use> uses = tests.add_changed(symbol);
      std::erase_if(uses, [&](const codegraph::Use& use) { return added_.contains({use.file, use.line}); });
      sections.push_back({PackSectionKind::callers, str_cat("## uses of ", symbol.section->title),
                          caller_lines(references_, uses, k_most_listed)});
      if (uses.empty() && !code_.is_test(*symbol.file))
        sections.back().entries.push_back({"", "None outside the diff."});
    }
    reply_.tests = tests.places();
    PackSection& listed = sections.emplace_back(PackSection{PackSectionKind::importers, "## tests that reach it"});
    for (const Place& test : *reply_.tests)
      listed.entries.push_back({"", str_cat(test.line, ' ', test.section), "", 0, true, test.path});
    if (listed.entries.empty()) listed.entries.push_back({"", "None within two calls."});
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

  void add_hunk(const std::string& path, const Hunk& hunk, uint32_t line) {
    const codegraph::SourceFile* file = code_.find(path);
    for (size_t i = 0; i < hunk.lines.size(); ++i) {
      const std::string& written = hunk.lines[i];
      if (written[0] == '+') added_.emplace(file, line);
      const auto next = std::find_if(hunk.lines.begin() + static_cast<ptrdiff_t>(i), hunk.lines.end(),
                                     [](const std::string& each) { return each[0] != '-'; });
      const bool is_replaced = written[0] == '-' && next != hunk.lines.end() && (*next)[0] == '+';
      if (written[0] != ' ' && !is_replaced && !trim(written.substr(1)).empty()) {
        // Lines that were removed stood between two lines, but indented ones belonged to the symbol above.
        const uint32_t first = written[0] == '+' ? line : std::max(line, 2U) - 1;
        const uint32_t last = written[0] == '-' && is_space(written[1]) ? first : line;
        const Section* section = file != nullptr ? changed_section(file->symbols(), first, last) : nullptr;
        add_place({path, section != nullptr ? section->title : "", first});
        if (section != nullptr && !contains(symbols_, Symbol{file, section})) symbols_.push_back({file, section});
      }
      if (written[0] == '-') i = std::max(i, is_replaced ? static_cast<size_t>(next - hunk.lines.begin()) - 1 : i);
      line += written[0] == '-' ? 0 : 1;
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
  std::vector<Symbol> symbols_;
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
