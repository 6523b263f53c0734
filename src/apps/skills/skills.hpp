#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace silica::skills {

struct Skill {
  std::string_view name;
  std::string_view text;  ///< All of its SKILL.md.

  std::string description() const;
};

std::span<const Skill> all_skills();

/// For `/name arguments`, the skill's instructions with the arguments in them; nothing if no skill has the name.
std::optional<std::string> expand_skill(std::string_view line);

}  // namespace silica::skills
