#include "codegraph/focused_pack.hpp"

#include "codegraph/callers.hpp"
#include "codegraph/relations.hpp"
#include "codegraph/signatures.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::codegraph {

namespace {

/// Unless a caller asks for a section or raises the budget, what surrounds the target gets only this much.
constexpr size_t k_usual_symbol_context = 2000;
constexpr size_t k_usual_file_context = 3000;
constexpr size_t k_room_for_cut = 80;

class FocusedPack {
 public:
  FocusedPack(Codebase& code, const PackTarget& target, const std::vector<std::string>& wanted, CodePackReply& reply)
      : references_(code),
        file_(code.overlay(target.path, target.document)),
        text_(target.document.text),
        lines_(text_),
        wanted_(wanted),
        reply_(reply),
        symbol_(select_symbol(file_, target, reply)),
        span_(span_of(target)),
        uses_(uses_wanted(file_, symbol_, target)) {
    references_.files().overlay(file_, text_);
  }

  void build(size_t budget) {
    std::string& out = reply_.text;
    for (const std::string& note : reply_.dropped) out += note + '\n';
    out += str_cat(file_.path(), symbol_ != nullptr ? ' ' + symbol_->title : "", ' ', span_.first, '-', span_.second,
                   ", version ", version_text(version_of(text_)), '\n');
    std::vector<PackSection> sections = related(budget);
    const size_t usual = symbol_ != nullptr ? k_usual_symbol_context : k_usual_file_context;
    const bool asks_for_more = !wanted_.empty() || std::cmp_greater(budget, CodePackRequest().budget_chars);
    size_t need = 0;
    for (const PackSection& section : sections) need += character_count(section_text(section));
    const size_t reserved = std::min({need, usual, budget / 4});
    add_target(budget - std::min(budget, character_count(out) + reserved));

    const size_t left = budget - std::min(budget, character_count(out));
    const size_t room = asks_for_more ? left : std::min(left, usual);
    fit_sections(sections, need <= room ? room : room - std::min(room, k_room_for_cut));
    std::vector<std::string> cuts;
    for (const PackSection& section : sections) {
      out += section_text(section);
      if (!section.dropped.empty()) cuts.push_back(str_cat(section.dropped.size(), " of ", section_name(section.kind)));
    }
    if (!cuts.empty()) out += str_cat("Left out: ", join(cuts, ", "), "; name one in sections.\n");
    out.resize(first_characters(out, budget).size());
    reply_.target_chars = character_count(text_);
  }

 private:
  std::pair<uint32_t, uint32_t> span_of(const PackTarget& target) const {
    constexpr uint32_t k_near = 15;
    const uint32_t count = lines_.count();
    if (symbol_ != nullptr) return {symbol_->line, symbol_->end_line};
    if (target.first_line == 0 || target.first_line > count || !target.name.empty()) return {1, count};
    if (target.last_line != 0) return {target.first_line, std::clamp(target.last_line, target.first_line, count)};
    return {target.first_line - std::min(target.first_line - 1, k_near), std::min(target.first_line + k_near, count)};
  }

  std::vector<PackSection> related(size_t budget) {
    std::vector<PackSection> sections;
    const auto add = [&](PackSectionKind kind, const auto& find) {
      if (file_.language() != nullptr && (wanted_.empty() || contains(wanted_, section_name(kind))))
        sections.push_back({kind, str_cat("## ", section_name(kind)), find()});
    };
    NameResolver& resolver = references_.resolver();
    if (symbol_ != nullptr) {
      const Uses uses = references_.uses_of(uses_);
      add(PackSectionKind::callers, [&] { return callers(uses, budget); });
      add(PackSectionKind::hierarchy, [&] { return relatives(uses); });
      add(PackSectionKind::neighborhood, [&] { return signatures(); });
    } else {
      add(PackSectionKind::hierarchy, [&] { return find_hierarchy(references_, file_, nullptr); });
      add(PackSectionKind::neighborhood, [&] { return signatures(); });
    }
    if (symbol_ == nullptr || !wanted_.empty()) {
      add(PackSectionKind::external, [&] { return find_external(resolver, file_); });
      add(PackSectionKind::importers, [&] { return find_importers(resolver, file_); });
    }
    return sections;
  }

  std::vector<PackEntry> callers(const Uses& uses, size_t budget) {
    constexpr size_t k_shortest_row = 30;
    const std::vector<Use> found = callers_among(uses);
    if (found.empty()) return {{"", "No call or mention was found in the indexed source."}};
    return caller_lines(references_, found, budget / k_shortest_row);
  }

  /// A symbol begins at its comment, but a reader wants the line of its name.
  uint32_t line_of(Symbol symbol) {
    const Unit* unit = references_.files().of(*symbol.file);
    const TokenId name = unit != nullptr ? unit->file.name_token(*symbol.section) : k_no_token;
    return name != k_no_token ? unit->file.line(name) : symbol.section->line;
  }

  /// Lists the symbol's own supertypes or overridden methods, and then its subtypes or overrides.
  std::vector<PackEntry> relatives(const Uses& uses) {
    const auto place = [&](Symbol each) {
      return str_cat(each.section->title, ' ', each.file->path(), ':', line_of(each));
    };
    SymbolGraph& graph = references_.graph();
    const Symbol own{&file_, symbol_};
    std::vector<PackEntry> entries;
    if (can_extend(symbol_->kind)) {
      for (const Base& base : std::span(graph.lineage(graph.canonical(own))).subspan(1))
        entries.push_back(
            {"", "extends " + (base.type.section != nullptr ? place(base.type) : std::string(base.name))});
    }
    for (const Symbol above : find_overridden(graph, own)) entries.push_back({"", "overrides " + place(above)});
    for (const Use& use : uses.rows) {
      if (use.role != Role::implementation || use.section == nullptr) continue;
      const bool is_anonymous = can_extend(symbol_->kind) && !can_extend(use.section->kind);
      entries.push_back({"", str_cat(use.line, is_anonymous ? " anonymous impl in " : " impl ", use.section->title), "",
                         (is_anonymous ? 2 : 1) + (references_.resolver().code().is_test(*use.file) ? 2 : 0),
                         use.is_proven, use.file->path() + (use.is_proven ? "" : " (unproven)")});
    }
    return entries;
  }

  /// Lists the signatures of what the target names. Those of other files get room first.
  std::vector<PackEntry> signatures() {
    constexpr size_t k_most = 200;
    std::vector<Symbol> named = references_.named_in(file_, span_.first, span_.second);
    named.resize(std::min(named.size(), k_most));
    std::ranges::sort(named, {}, [](Symbol each) { return std::tie(each.file->path(), each.section->line); });
    std::vector<PackEntry> entries;
    for (const auto& [file, section] : named) {
      const Unit* unit = references_.files().of(*file);
      if (unit == nullptr) continue;
      const std::string line = str_cat(line_of({file, section}), ": ");
      const std::string signature(trim_left(signature_line(unit->file.text(), *section, false)));
      entries.push_back({section->title, line + signature, line + shorten(signature, 60), file == &file_ ? 1 : 0, true,
                         file->path()});
    }
    return entries;
  }

  /// A file or a type that does not fit is shown by its members, and anything else is cut.
  void add_target(size_t room) {
    std::string source;
    uint32_t next = span_.first;
    size_t used = 0;
    const size_t whole = character_count(lines_.range(span_.first, span_.second).of(text_));
    for (const size_t most = whole + size_t{7} * (span_.second + 1 - span_.first) <= room
                                 ? room
                                 : room - std::min(room, k_room_for_cut);
         next <= span_.second; ++next) {
      const std::string line = str_cat(next, ':', lines_[next], '\n');
      used += character_count(line);
      if (used > most) break;
      source += line;
    }
    reply_.truncated = next <= span_.second;
    reply_.target_mode = symbol_ != nullptr ? "symbol" : "verbatim";
    std::vector<PackSection> members{reply_.truncated ? outline() : PackSection{}};
    if (members.front().entries.empty()) {
      reply_.text += source;
      if (reply_.truncated) reply_.text += str_cat("Cut: read lines ", next, '-', span_.second, " for the rest.\n");
      return;
    }
    if (symbol_ == nullptr) reply_.target_mode = "outline";
    fit_sections(members, room - std::min(room, k_room_for_cut));
    reply_.text += section_text(members.front());
    if (!members.front().dropped.empty())
      reply_.text += str_cat("Cut: read's outline has ", members.front().dropped.size(), " more.\n");
  }

  PackSection outline() const {
    PackSection section{PackSectionKind::outline, "## outline, as the source is over the budget"};
    if (file_.language() == nullptr || (symbol_ != nullptr && is_callable(symbol_->kind))) return section;
    for (const Section& symbol : file_.symbols()) {
      const bool is_local = symbol.parent != k_no_section && is_callable(file_.symbols()[symbol.parent].kind);
      if (is_local || symbol.line < span_.first || symbol.end_line > span_.second) continue;
      const std::string place = str_cat(symbol.line, '-', symbol.end_line, ':');
      section.entries.push_back({symbol.title, place + signature_line(text_, symbol, false),
                                 str_cat(place, symbol.title), static_cast<int>(symbol.level)});
    }
    if (section.entries.size() == 1) section.entries.clear();
    return section;
  }

  References references_;
  const SourceFile& file_;
  std::string_view text_;
  Lines lines_;
  const std::vector<std::string>& wanted_;
  CodePackReply& reply_;
  const Section* symbol_;
  std::pair<uint32_t, uint32_t> span_;
  UseRequest uses_;
};

}  // namespace

void build_focused_pack(Codebase& code, const PackTarget& target, size_t budget, const std::vector<std::string>& wanted,
                        CodePackReply& reply) {
  FocusedPack(code, target, wanted, reply).build(budget);
}

}  // namespace silica::codegraph
