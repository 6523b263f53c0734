#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace silica::skills {

struct Skill {
  std::string_view name;
  std::string_view text;  ///< The whole SKILL.md file.

  std::string description() const;
};

std::span<const Skill> all_skills();

/// Expands `/name arguments` into the skill's instructions with the arguments filled in. Returns nothing if no skill
/// has that name.
std::optional<std::string> expand_skill(std::string_view line);

}  // namespace silica::skills
