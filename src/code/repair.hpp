#pragma once

#include <span>
#include <string>
#include <vector>

#include "code/gaps.hpp"

namespace silica::code {

/// A Repair is a text without what its grammar cannot read. Offsets and lines are those of the original.
struct Repair {
  struct Shortened {
    Range head;
    uint32_t end;
  };

  std::string text;
  std::vector<Range> blanked;
  std::vector<Shortened> constructs;  ///< Each of these lost a part, and so may seem to end too early.
};

/// Parses each damaged construct by itself, narrows its errors down to a statement or a few words, and blanks those.
Repair repair_constructs(const Language& language, std::string_view text, const Layout& layout, const Gaps& gaps,
                         std::span<const Range> errors, const Deadline& deadline);

}  // namespace silica::code
