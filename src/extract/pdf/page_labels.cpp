#include "extract/pdf/page_labels.hpp"

#include <algorithm>
#include <set>

#include "util/lines.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// Returns the numbers that begin or end the page's first and last two lines.
std::set<long> numbers_at_edges(std::string_view page) {
  std::vector<std::string_view> lines;
  while (!page.empty()) {
    if (const std::string_view line = take_line(page); !line.empty()) lines.push_back(line);
  }
  std::set<long> numbers;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (i >= 2 && i + 2 < lines.size()) continue;
    std::string_view line = lines[i];
    // The last number of "Page 3 of 9" is the count of pages.
    for (const std::string_view of : {" of ", " / "}) {
      const size_t at = line.rfind(of);
      if (at != std::string_view::npos && std::ranges::all_of(line.substr(at + of.size()), is_digit))
        line = line.substr(0, at);
    }
    // "Invoice 1040" numbers something else.
    const std::string first = ascii_lower(line.substr(0, line.find(' ')));
    if (std::ranges::count(line, ' ') == 1 && std::ranges::all_of(first, is_letter) &&
        !has_word("page p seite pagina sida side strona", first))
      continue;
    for (const std::string_view word : {line.substr(0, line.find(' ')), line.substr(line.rfind(' ') + 1)}) {
      if (!word.empty() && word.size() <= 5 && std::ranges::all_of(word, is_digit))
        numbers.insert(std::stol(std::string(word)));
    }
  }
  return numbers;
}

}  // namespace

std::vector<std::string> printed_page_numbers(const std::vector<std::string>& pages) {
  constexpr long k_reach = 4;
  std::vector<std::set<long>> numbers;
  numbers.reserve(pages.size());
  for (const std::string& page : pages) numbers.push_back(numbers_at_edges(page));
  std::vector<std::string> printed(pages.size());
  const long count = std::ssize(pages);
  for (long page = 0; page < count; ++page) {
    // Footnotes and chapters are numbered too, but seldom in step with so many pages.
    long most = count <= k_reach ? 2 : 3;
    for (const long number : numbers[page]) {
      long in_step = 0;
      for (long other = std::max(page - k_reach, 0L); other < std::min(page + k_reach + 1, count); ++other)
        in_step += numbers[other].contains(number + other - page) ? 1 : 0;
      if (in_step <= most) continue;
      most = in_step;
      printed[page] = std::to_string(number);
    }
  }
  return printed;
}

}  // namespace silica::extract
