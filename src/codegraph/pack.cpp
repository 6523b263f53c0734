#include "codegraph/pack.hpp"

#include <array>

#include "codegraph/callers.hpp"
#include "codegraph/relations.hpp"
#include "codegraph/signatures.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::codegraph {
namespace {

enum class TargetMode { verbatim, outline, symbol };

std::string_view mode_name(TargetMode mode) {
  constexpr std::array<std::string_view, 3> k_names{"verbatim", "outline", "symbol"};
  return k_names.at(static_cast<size_t>(mode));
}

class PackBuilder {
 public:
  PackBuilder(Codebase& code, const PackTarget& target, size_t budget, CodePackReply& reply)
      : references_(code),
        file_(code.overlay(target.path, target.document)),
        text_(target.document.text),
        lines_(text_),
        budget_(budget),
        reply_(reply),
        symbol_(select_symbol(file_, target, reply)),
        uses_(uses_wanted(file_, symbol_, target)) {
    references_.files().overlay(file_, text_);
  }

  void build(const std::vector<std::string>& wanted) {
    reply_.target_chars = character_count(text_);
    const size_t whole = character_count(header(TargetMode::verbatim)) + reply_.target_chars + 1;
    const bool has_outline = file_.language() != nullptr && !file_.symbols().empty();
    const TargetMode mode = symbol_ != nullptr                 ? TargetMode::symbol
                            : whole <= budget_ || !has_outline ? TargetMode::verbatim
                                                               : TargetMode::outline;
    reply_.target_mode = mode_name(mode);
    if (mode == TargetMode::outline) reply_.verbatim_at = whole;
    reply_.truncated = mode != TargetMode::verbatim;
    reply_.sections.emplace_back("target", std::vector{file_.path()});

    std::vector<PackSection> sections = related(wanted);
    reply_.text = header(mode);
    if (mode != TargetMode::outline)
      add_source(std::ranges::any_of(sections, [](const PackSection& s) { return !s.entries.empty(); }));
    if (mode != TargetMode::verbatim) sections.insert(sections.begin(), outline());
    fit_sections(sections, budget_ - std::min(budget_, character_count(reply_.text)));
    for (const PackSection& section : sections) add_section(section);
    reply_.text.resize(first_characters(reply_.text, budget_).size());  // A budget may be too small for the header.
  }

 private:
  std::string header(TargetMode mode) const {
    return str_cat("## target ", file_.path(), reply_.head_ref.empty() ? "" : " @ ", reply_.head_ref,
                   " mode: ", mode_name(mode), '\n');
  }

  std::vector<PackSection> related(const std::vector<std::string>& wanted) {
    std::vector<PackSection> sections;
    const auto add = [&](PackSectionKind kind, std::string_view remark, const auto& find) {
      if (file_.language() != nullptr && (wanted.empty() || contains(wanted, section_name(kind))))
        sections.push_back({kind, str_cat("## ", section_name(kind), remark), find()});
    };
    const Range focus = symbol_ != nullptr ? lines_.range(symbol_->line, symbol_->end_line) : Range{};
    add(PackSectionKind::hierarchy, "", [&] { return find_hierarchy(references_, file_, symbol_); });
    if (symbol_ != nullptr)
      add(PackSectionKind::callers, " (static, import-scoped)",
          [&] { return caller_labels(callers_among(references_.uses_of(uses_))); });
    add(PackSectionKind::neighborhood, "", [&] { return find_neighborhood(resolver_, file_, text_, focus); });
    add(PackSectionKind::external, "", [&] { return find_external(resolver_, file_); });
    add(PackSectionKind::importers, "", [&] { return find_importers(resolver_, file_); });
    if (!sections.empty() && sections.back().kind == PackSectionKind::importers)
      sections.back().heading += str_cat(" (fan-in ", sections.back().entries.size(), ')');
    return sections;
  }

  /// Appends the target in whole lines. If it must be cut, a quarter of the budget is left for the other sections.
  void add_source(bool has_others) {
    constexpr size_t k_room_for_notice = 64;
    const uint32_t first = symbol_ != nullptr ? symbol_->line : 1;
    const uint32_t last = symbol_ != nullptr ? symbol_->end_line : lines_.count();
    const std::string_view source = trim_right(lines_.range(first, last).of(text_));
    const size_t used = character_count(reply_.text);
    if (used + character_count(source) + 1 <= budget_) {
      reply_.text.append(source) += '\n';
      return;
    }
    const size_t room = has_others ? budget_ - budget_ / 4 : budget_;
    std::string_view kept = first_characters(source, room - std::min(room, used + k_room_for_notice));
    if (contains(kept, '\n')) kept = kept.substr(0, kept.rfind('\n'));
    const uint32_t next = first + count_newlines(kept) + (source.substr(kept.size()).starts_with('\n') ? 1 : 0);
    reply_.text += str_cat(kept, "\n-- cut: read lines ", next, " to ", last, " for the rest --\n");
    reply_.dropped.push_back(str_cat("target: lines ", next, '-', last));
    reply_.truncated = true;
  }

  PackSection outline() const {
    PackSection section{PackSectionKind::outline, symbol_ != nullptr ? "-- rest of file, outline --" : "-- outline --"};
    if (file_.language() == nullptr) return section;
    for (const Section& symbol : file_.symbols()) {
      const bool is_served = symbol_ != nullptr && symbol.line >= symbol_->line && symbol.end_line <= symbol_->end_line;
      if (is_served || (symbol.parent != k_no_section && is_callable(file_.symbols()[symbol.parent].kind))) continue;
      section.entries.push_back({symbol.title, signature_line(text_, symbol, true),
                                 signature_line(text_, symbol, false), static_cast<int>(symbol.level)});
    }
    return section;
  }

  void add_section(const PackSection& section) {
    constexpr size_t k_max_named = 20;
    const std::string_view name = section_name(section.kind);
    reply_.text += section_text(section);
    for (size_t i = 0; i < section.dropped.size() && i < k_max_named; ++i)
      reply_.dropped.push_back(str_cat(name, ": ", section.dropped[i]));
    if (section.dropped.size() > k_max_named)
      reply_.dropped.push_back(str_cat(name, ": and ", section.dropped.size() - k_max_named, " more"));
    if (section.entries.empty() || section.kind == PackSectionKind::outline) return;
    std::vector<std::string>& labels = reply_.sections.emplace_back(name, std::vector<std::string>()).second;
    for (const PackEntry& entry : section.entries) labels.push_back(entry.label);
    if (section.kind == PackSectionKind::callers) {
      reply_.callers_proven = std::ranges::count_if(section.entries, &PackEntry::is_proven);
    }
  }

  References references_;
  NameResolver& resolver_ = references_.resolver();
  const SourceFile& file_;
  std::string_view text_;
  Lines lines_;
  size_t budget_;
  CodePackReply& reply_;
  const Section* symbol_;
  UseRequest uses_;
};

}  // namespace

void build_pack(Codebase& code, const PackTarget& target, size_t budget, const std::vector<std::string>& wanted,
                CodePackReply& reply) {
  PackBuilder(code, target, budget, reply).build(wanted);
}

}  // namespace silica::codegraph
