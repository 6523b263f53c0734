#include "code/repair.hpp"

#include "code/preprocess.hpp"
#include "util/strings.hpp"

namespace silica::code {
namespace {

/// An Erasure blanks a range, and writes `filler` at its start.
struct Erasure {
  Range range;
  std::string_view filler;

  void apply(std::string& text, uint32_t text_begin = 0) const {
    blank(text, range.begin - text_begin, range.end - text_begin);
    for (size_t at = 0; at < filler.size() && at < range.size(); ++at) {
      if (char& c = text[range.begin - text_begin + at]; c != '\n') c = filler[at];
    }
  }
};

/// Returns the offset after the bracket that closes the one at `at`, or `at` if there is none.
uint32_t group_end(std::string_view code, uint32_t at) {
  const size_t kind = std::string_view("([{<").find(code[at]);
  if (kind == std::string_view::npos) return at;
  int depth = 0;
  for (uint32_t end = at; end < code.size(); ++end) {
    if (code[end] == code[at]) ++depth;
    const bool is_arrow = code[end] == '>' && (code[end - 1] == '-' || code[end - 1] == '=');
    if (code[end] == ")]}>"[kind] && !is_arrow && --depth == 0) return end + 1;
  }
  return at;
}

/// Cuts a head into words, groups in brackets and runs of one mark. A bracket without its partner is left out.
std::vector<Range> pieces_of(std::string_view code, Range head) {
  code = code.substr(0, head.end);
  const auto is_name = [](char c) { return is_word_char(c) || !is_ascii(c); };
  std::vector<Range> pieces;
  for (uint32_t at = head.begin, end = 0; at < head.end; at = end) {
    const char c = code[at];
    end = std::max(group_end(code, at), at + 1);
    if (end == at + 1) {
      if (is_space(c) || contains(std::string_view("()[]{}"), c)) continue;
      while (end < head.end && (is_name(c) || c == '@' ? is_name(code[end]) : code[end] == c)) ++end;
    }
    pieces.push_back({at, end});
  }
  return pieces;
}

/// Lists the ways to change a head, with those that lose least first.
std::vector<Erasure> erasures_for(std::string_view code, Range head) {
  const std::vector<Range> pieces = pieces_of(code, head);
  std::vector<Erasure> erasures;
  // A name may be a keyword to the grammar. Names are read from the original text, so one letter can change.
  for (const Range piece : pieces) {
    if (is_lower(code[piece.begin]) && piece.end < code.size() && contains(std::string_view("(<"), code[piece.end]))
      erasures.push_back({{piece.end - 1, piece.end}, "Z"});
  }
  for (const Range piece : pieces) {
    if (piece.size() > 2 && contains(std::string_view("([{"), code[piece.begin]))
      erasures.push_back({{piece.begin + 1, piece.end - 1}});
  }
  for (const Range piece : pieces) erasures.push_back({piece});
  for (size_t at = 0; at + 1 < pieces.size(); ++at) {
    if (pieces[at].of(code) == "=") erasures.push_back({{pieces[at + 1].begin, pieces.back().end}, "x"});
  }
  for (size_t count = 2; count < pieces.size(); ++count) {
    // A long run is tried only at either end, where modifiers and clauses stand.
    constexpr size_t k_longest_inner_run = 4;
    for (size_t at = 0; at + count <= pieces.size(); ++at) {
      if (count <= k_longest_inner_run || at == 0 || at + count == pieces.size())
        erasures.push_back({{pieces[at].begin, pieces[at + count - 1].end}});
    }
  }
  return erasures;
}

class Repairer {
 public:
  Repairer(const Language& language, std::string_view text, const Layout& layout, const Gaps& gaps,
           const Deadline& deadline)
      : language_(language),
        layout_(layout),
        gaps_(gaps),
        deadline_(deadline),
        bare_(layout.bare()),
        repair_{std::string(text)},
        budget_(k_least_budget + k_budget_per_byte * text.size()) {}

  Repair run(std::span<const Range> errors) {
    for (const Range directive : layout_.directives()) {
      const auto error = std::ranges::upper_bound(errors, directive.begin, {}, &Range::end);
      if ((error != errors.end() && error->overlaps(directive)) || contains(directive.of(repair_.text), "/*"))
        mend_macro(directive);
    }
    const Frame file{language_.name == "php" ? "<?php\n" : ""};
    for (const Construct& construct : gaps_.damaged) mend(construct, file);
    std::ranges::sort(repair_.constructs, {}, [](const Repair::Shortened& each) { return each.head.begin; });
    return std::move(repair_);
  }

 private:
  // The budget counts parsed bytes and not time, so that a file always gives the same symbols.
  static constexpr size_t k_least_budget = 100'000;
  static constexpr size_t k_budget_per_byte = 6;
  static constexpr size_t k_cost_of_trial = 100;

  /// A Frame is the heads and closing lines around a construct, without which it would not parse.
  struct Frame {
    std::string before;
    std::string after;
    int depth = 0;
    bool in_function = false;
  };

  std::string lines(uint32_t first, uint32_t last) const {
    if (first > last) return "";
    std::string text(layout_.lines().range(first, last).of(bare_));
    return text.ends_with('\n') ? text : text + '\n';
  }
  std::string head_of(const Construct& construct) const { return lines(construct.first, construct.head_last()); }
  std::string tail_of(const Construct& construct) const {
    return construct.has_body() ? lines(construct.body_last + 1, construct.last) : "";
  }
  Range body_of(const Construct& construct) const { return layout_.range(construct.body_first, construct.body_last); }

  bool is_spent() const { return budget_ == 0 || deadline_.has_passed(); }

  bool parses(const Frame& frame, std::string_view text) {
    if (is_spent()) return false;
    const std::string framed = str_cat(frame.before, text, frame.after);
    budget_ -= std::min(budget_, framed.size() + k_cost_of_trial);
    return parses_cleanly(language_, framed, deadline_);
  }

  /// Returns the kind of what `text` defines within its frame, or `text` if it defines nothing.
  SectionKind kind_defined(const Frame& frame, std::string_view text) const {
    const auto parsed = find_in_source(language_, str_cat(frame.before, text, frame.after), deadline_);
    if (!parsed) return SectionKind::text;
    const Range own = Range::between(frame.before.size(), frame.before.size() + text.size());
    const auto found =
        std::ranges::find_if(parsed->definitions, [&](const Definition& d) { return own.contains(d.name.begin); });
    return found == parsed->definitions.end() ? SectionKind::text : found->kind;
  }

  void erase(const Erasure& erasure) {
    erasure.apply(bare_);
    erasure.apply(repair_.text);
    repair_.blanked.push_back(erasure.range);
  }

  bool holds_definitions(const Construct& construct, int depth) const {
    return depth < k_max_construct_depth && std::ranges::any_of(
                                                layout_.children(construct),
                                                [&](const Construct& child) {
                                                  return looks_like_definition(language_, layout_, child) ||
                                                         holds_definitions(child, depth + 1);
                                                });
  }

  /// Returns the construct with `head` for its head and `filler` for its body.
  std::string hollowed(const Construct& construct, std::string_view head, std::string_view filler) const {
    if (!construct.has_body()) return std::string(head);
    const uint32_t begin = body_of(construct).begin;
    const uint32_t line = layout_.lines().line_at(begin);
    const Range indent{layout_.lines().range(line, line).begin, begin};
    return str_cat(head, indent.of(bare_), filler, '\n', tail_of(construct));
  }

  /// Returns what can stand for the body, or nothing if the fault is in the head.
  std::optional<std::string_view> filler_for(const Construct& construct, const Frame& frame) {
    if (!construct.has_body()) return std::nullopt;
    // Some bodies cannot be empty, and Haskell's guards hold the `=`.
    for (const std::string_view filler : {"", "x", "= x"}) {
      if (parses(frame, hollowed(construct, head_of(construct), filler))) return filler;
      if (layout_.head(construct).of(layout_.code()).ends_with('{')) break;
    }
    return std::nullopt;
  }

  /// Makes the smallest change after which the head parses, and still defines something if it seemed to.
  bool mend_head(const Construct& construct, const Frame& frame, bool must_define) {
    constexpr size_t k_longest_head = 2000;
    // In C and C++ the fault is nearly always one macro, and errors are slow to parse.
    const size_t max_trials = language_.imports == ImportStyle::header ? 12 : 100;
    const Range range = layout_.head(construct);
    if (range.size() > k_longest_head) return false;
    std::vector<Erasure> erasures = erasures_for(layout_.code(), range);
    erasures.resize(std::min(erasures.size(), max_trials));
    const std::string_view filler = range.of(layout_.code()).ends_with('=') ? "x" : "";
    for (const Erasure& erasure : erasures) {
      std::string head = head_of(construct);
      erasure.apply(head, layout_.lines().range(construct.first, construct.first).begin);
      const std::string trial = hollowed(construct, head, filler);
      if (!parses(frame, trial) || (must_define && kind_defined(frame, trial) == SectionKind::text)) continue;
      erase(erasure);
      return true;
    }
    return false;
  }

  /// Cuts a macro down to its first line if the rest does not parse, as when it holds a comment.
  void mend_macro(Range directive) {
    const std::string_view text = directive.of(repair_.text);
    const size_t cut = text.find("\\\n");
    if (cut == std::string_view::npos || !contains(text.substr(0, cut), "define") || parses({}, text) || is_spent())
      return;
    const Range rest = Range::between(directive.begin + cut, directive.begin + trim_right(text).size());
    repair_.constructs.push_back({{directive.begin, rest.begin}, rest.end});
    Erasure{rest, "x"}.apply(repair_.text);
    repair_.blanked.push_back(rest);
  }

  void mend_body(const Construct& construct, const Frame& frame, std::string_view filler) {
    const bool is_function = is_callable(kind_defined(frame, hollowed(construct, head_of(construct), filler)));
    const bool has_definitions = holds_definitions(construct, frame.depth);
    // A body that cannot be empty is one expression, whose lines do not parse one by one.
    if (frame.depth < k_max_construct_depth && (filler.empty() || has_definitions)) {
      const Frame inner{frame.before + head_of(construct), tail_of(construct) + frame.after, frame.depth + 1,
                        frame.in_function || is_function};
      for (const Construct& child : layout_.children(construct)) mend(child, inner);
    }
    if ((is_function || !has_definitions) && !parses(frame, lines(construct.first, construct.last)) && !is_spent())
      erase({body_of(construct), filler});
  }

  /// Blanks the head and the closing line of an unknown block, so that its definitions join those around it.
  void unwrap(const Construct& construct, Frame frame) {
    if (construct.body_last == construct.last) return;
    erase({layout_.head(construct)});
    erase({layout_.range(construct.body_last + 1, construct.last)});
    ++frame.depth;
    for (const Construct& child : layout_.children(construct)) mend(child, frame);
  }

  void mend(const Construct& construct, const Frame& frame) {
    if (is_spent() || std::ranges::binary_search(gaps_.sound, construct.first)) return;
    // A large type or namespace is tried only in parts, or else each level would parse it all again.
    constexpr size_t k_large = 4000;
    const bool has_definitions = holds_definitions(construct, frame.depth);
    const bool is_large =
        has_definitions && layout_.whole(construct).size() > k_large && language_.imports == ImportStyle::header;
    if (!is_large && parses(frame, lines(construct.first, construct.last))) return;
    repair_.constructs.push_back({layout_.head(construct), layout_.whole(construct).end});
    std::optional<std::string_view> filler = filler_for(construct, frame);
    if (!filler) {
      const bool defines = looks_like_definition(language_, layout_, construct, frame.in_function);
      // Outside functions, a head that looks like nothing may still be a constant's.
      const bool may_define = defines || (!frame.in_function && language_.imports != ImportStyle::header);
      if (!(may_define || has_definitions) || !mend_head(construct, frame, defines || !has_definitions)) {
        if (is_spent()) return;
        if (!has_definitions) erase({layout_.whole(construct)});
        if (has_definitions && !defines) unwrap(construct, frame);
        return;
      }
      if (!construct.has_body() || parses(frame, lines(construct.first, construct.last))) return;
      filler = filler_for(construct, frame);
    }
    if (filler) mend_body(construct, frame, *filler);
  }

  const Language& language_;
  const Layout& layout_;
  const Gaps& gaps_;
  const Deadline& deadline_;
  std::string bare_;  ///< Trials are cut from this text, which takes the same erasures as the result.
  Repair repair_;
  size_t budget_;
};

}  // namespace

Repair repair_constructs(const Language& language, std::string_view text, const Layout& layout, const Gaps& gaps,
                         std::span<const Range> errors, const Deadline& deadline) {
  return Repairer(language, text, layout, gaps, deadline).run(errors);
}

}  // namespace silica::code
