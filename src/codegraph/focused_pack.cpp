#include "codegraph/focused_pack.hpp"

#include "codegraph/callers.hpp"
#include "codegraph/relations.hpp"
#include "codegraph/signatures.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::codegraph {

namespace {

/// Unless a caller asks for a section or raises the budget, what surrounds the target gets only this much.
constexpr size_t k_usual_symbol_context = 2200;
constexpr size_t k_usual_file_context = 3000;
constexpr size_t k_room_for_cut = 80;

class FocusedPack {
 public:
  FocusedPack(Codebase& code, const PackTarget& target, const std::vector<std::string>& wanted, CodePackReply& reply)
      : resolver_(code),
        file_(code.overlay(target.path, target.document)),
        text_(target.document.text),
        lines_(text_),
        wanted_(wanted),
        reply_(reply),
        symbol_(select_symbol(file_, target, reply)),
        span_(span_of(target)) {}

  void build(size_t budget) {
    std::string& out = reply_.text;
    for (const std::string& note : reply_.dropped) out += note + '\n';
    out += str_cat(file_.path(), symbol_ != nullptr ? ' ' + symbol_->title : "", ' ', span_.first, '-', span_.second,
                   ", version ", version_text(version_of(text_)), '\n');
    std::vector<PackSection> sections = related();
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

  std::vector<PackSection> related() {
    std::vector<PackSection> sections;
    const auto add = [&](PackSectionKind kind, const auto& find) {
      if (file_.language() != nullptr && (wanted_.empty() || contains(wanted_, section_name(kind))))
        sections.push_back({kind, str_cat("## ", section_name(kind)), find()});
    };
    const Range focus = symbol_ != nullptr ? lines_.range(symbol_->line, symbol_->end_line) : Range{};
    if (symbol_ != nullptr) add(PackSectionKind::callers, [&] { return find_callers(resolver_, file_, *symbol_); });
    add(PackSectionKind::neighborhood, [&] { return find_neighborhood(resolver_, file_, text_, focus); });
    if (symbol_ != nullptr) return sections;
    add(PackSectionKind::hierarchy, [&] { return find_hierarchy(resolver_, file_); });
    add(PackSectionKind::external, [&] { return find_external(resolver_, file_); });
    add(PackSectionKind::importers, [&] { return find_importers(resolver_, file_); });
    return sections;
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

  NameResolver resolver_;
  const SourceFile& file_;
  std::string_view text_;
  Lines lines_;
  const std::vector<std::string>& wanted_;
  CodePackReply& reply_;
  const Section* symbol_;
  std::pair<uint32_t, uint32_t> span_;
};

}  // namespace

void build_focused_pack(Codebase& code, const PackTarget& target, size_t budget, const std::vector<std::string>& wanted,
                        CodePackReply& reply) {
  FocusedPack(code, target, wanted, reply).build(budget);
}

}  // namespace silica::codegraph
