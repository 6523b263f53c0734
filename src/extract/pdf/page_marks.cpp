#include "extract/pdf/page_marks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// Returns the words that a level rule runs through, if it is no longer than they are. A chart's lines cross words too.
std::vector<PlacedWord*> struck_by(const Box& rule, std::span<PlacedWord* const> by_baseline) {
  constexpr double k_largest_rise = 30;
  std::vector<PlacedWord*> struck;
  double covered = 0;
  auto at = std::ranges::lower_bound(by_baseline, rule.top, {}, &PlacedWord::baseline);
  for (; at != by_baseline.end() && (*at)->baseline < rule.top + k_largest_rise; ++at) {
    PlacedWord& word = **at;
    const double rise = (word.baseline - rule.top) / word.size;
    const double shared = std::min(rule.right, word.box.right) - std::max(rule.left, word.box.left);
    if (rise < 0.17 || rise > 0.45 || shared < word.size / 5) continue;
    struck.push_back(&word);
    covered += shared + word.size / 3;
  }
  if (covered < 0.85 * rule.width()) struck.clear();
  return struck;
}

std::string with_marks(const PlacedWord& word, const std::vector<bool>& is_struck) {
  std::string text;
  size_t index = 0;
  for (size_t at = 0; at < word.text.size() && index < is_struck.size(); ++index) {
    if (is_struck[index] != (index > 0 && is_struck[index - 1])) text += "~~";
    append_utf8(text, next_character(word.text, at));
  }
  return is_struck.back() ? text + "~~" : text;
}

}  // namespace

void mark_struck_text(std::vector<PlacedWord>& words, std::vector<Box>& rules) {
  std::vector<PlacedWord*> by_baseline;
  for (PlacedWord& word : words) {
    if (word.edges.size() > 1 && word.size > 0 && std::isfinite(word.baseline)) by_baseline.push_back(&word);
  }
  std::ranges::sort(by_baseline, {}, &PlacedWord::baseline);
  std::map<PlacedWord*, std::vector<bool>> struck;
  std::erase_if(rules, [&](const Box& rule) {
    if (rule.height() > 0) return false;
    const std::vector<PlacedWord*> crossed = struck_by(rule, by_baseline);
    for (PlacedWord* word : crossed) {
      std::vector<bool>& characters = struck.try_emplace(word, word->edges.size() - 1).first->second;
      for (size_t i = 0; i < characters.size(); ++i) {
        if (rule.holds((word->edges[i] + word->edges[i + 1]) / 2, rule.top)) characters[i] = true;
      }
    }
    return !crossed.empty();
  });
  for (const auto& [word, characters] : struck) {
    word->text = with_marks(*word, characters);
    // One pair of marks serves a run of words.
    if (word == words.data() || !word[-1].space_after || !struck.contains(word - 1)) continue;
    if (!word[-1].text.ends_with("~~") || !word->text.starts_with("~~")) continue;
    word[-1].text.resize(word[-1].text.size() - 2);
    word->text.erase(0, 2);
  }
}

void mark_exponents(std::vector<PlacedWord>& words) {
  for (size_t i = 1; i < words.size(); ++i) {
    const PlacedWord& base = words[i - 1];
    PlacedWord& word = words[i];
    const double gap = upright(word).left - upright(base).right;
    const double rise = (base.baseline - word.baseline) / base.size;
    const bool is_number = is_digit(word.text.front()) || word.text.starts_with('-') || word.text.starts_with("−");
    if (!is_number || !is_digit(base.text.back()) || std::abs(gap) > base.size / 6 || word.size > 0.9 * base.size)
      continue;
    if (std::abs(rise) > 0.1 && std::abs(rise) < 0.7) word.text.insert(0, rise > 0 ? "^" : "_");
  }
}

void place_tick_boxes(std::vector<PlacedWord>& words, const std::vector<PlacedWord>& boxes) {
  for (const PlacedWord& tick : boxes) {
    const Box& box = tick.box;
    PlacedWord* left = nullptr;
    PlacedWord* right = nullptr;
    for (PlacedWord& word : words) {
      if (word.box.middle_y() < box.top - 2 || word.box.middle_y() > box.bottom + 2) continue;
      if (word.box.left >= box.middle_x()) {
        if (right == nullptr || word.box.left < right->box.left) right = &word;
      } else if (left == nullptr || word.box.right > left->box.right) {
        left = &word;
      }
    }
    if (right != nullptr && (left == nullptr || right->box.left - box.right < 2 * right->size)) {
      right->text = str_cat(tick.text, ' ', right->text);
    } else if (left != nullptr && box.left - left->box.right < 2 * left->size) {
      left->text += ' ' + tick.text;
    } else {
      // A box that stands alone may be a table's cell.
      words.insert(left == nullptr ? words.end() : words.begin() + (left - words.data()) + 1, tick);
    }
  }
}

}  // namespace silica::extract
