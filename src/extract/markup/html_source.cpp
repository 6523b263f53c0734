#include "extract/markup/html_source.hpp"

#include <array>

#include "util/strings.hpp"

namespace silica::extract {

namespace {

constexpr std::array<std::string_view, 5> k_template_marks{"{{", "{%", "<%", "<?php", "{#"};
constexpr std::array<std::string_view, 9> k_template_attributes{
    " v-if=", " v-for=", " v-model=", " *ngif=", " *ngfor=", " ng-app", " th:", " ng-repeat=", " x-data="};

size_t count_in(std::string_view text, const auto& marks) {
  size_t count = 0;
  for (const std::string_view mark : marks) {
    for (size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) ++count;
  }
  return count;
}

/// This is a rough count, and no parse: it runs in our own process for every HTML file, so it must be cheap and safe.
struct PageSurvey {
  explicit PageSurvey(std::string_view html) {
    while (!html.empty()) {
      const size_t open = std::min(html.find('<'), html.size());
      add_text(html.substr(0, open));
      html.remove_prefix(open);
      const std::string_view tag = take_through(html, html.starts_with("<!--") ? "-->" : ">");
      if (tag.size() > 1 && !tag.starts_with("<!--")) add_tag(tag, html);
    }
  }

  size_t text_size = 0;
  size_t longest_text = 0;
  size_t template_marks = 0;
  size_t script_size = 0;
  size_t blocks = 0;
  bool loads_script = false;
  bool has_controls = false;

 private:
  static std::string_view take_through(std::string_view& html, std::string_view end) {
    const std::string_view taken = html.substr(0, std::min(html.find(end), html.size()) + end.size());
    html.remove_prefix(taken.size());
    return taken;
  }

  void add_text(std::string_view text) {
    template_marks += count_in(text, k_template_marks);
    text_size += trim(text).size();
    longest_text = std::max(longest_text, trim(text).size());
  }

  void add_tag(std::string_view tag, std::string_view& rest) {
    template_marks += count_in(tag, k_template_marks) + count_in(tag, k_template_attributes);
    const std::string_view name = tag.substr(1, tag.find_first_of(" \t\r\n/>") - 1);
    has_controls |= has_word("button input canvas select", name);
    blocks += has_word("p h1 h2 h3 td pre", name) ? 1 : 0;
    if (name.empty() || tag.ends_with("/>") || !has_word("script style title noscript pre code textarea", name)) return;
    const size_t inner = take_through(rest, str_cat("</", name, '>')).size();
    // A manual shows template syntax in its samples, and is prose all the same.
    if (name == "pre" || name == "code") text_size += inner;
    if (name != "script") return;
    script_size += inner;
    loads_script |= contains(tag, "src=") || contains(tag, "module");
  }
};

}  // namespace

bool is_html_source(std::string_view html) {
  constexpr size_t k_text_per_mark = 40;
  constexpr size_t k_sentence = 50;
  constexpr size_t k_captions = 500;
  constexpr size_t k_least_blocks = 5;
  constexpr size_t k_program = 2000;
  const PageSurvey page(ascii_lower(html));
  // One mark may be a sample in a sentence, but several hardly are.
  if (page.text_size <= k_text_per_mark * page.template_marks * std::min<size_t>(page.template_marks, 10)) return true;
  // An application's own text is a few short captions, lost in its markup.
  const bool has_sentences = page.longest_text > k_sentence || 5 * page.text_size > html.size();
  const bool has_prose =
      page.text_size > k_captions || page.blocks > k_least_blocks || (has_sentences && !page.has_controls);
  return !has_prose && (page.loads_script || page.script_size > k_program);
}

}  // namespace silica::extract
