#include "apps/skills/skills.hpp"

#include <array>

#include "embedded/skill_files.hpp"
#include "extract/markup/front_matter.hpp"
#include "util/strings.hpp"

namespace silica::skills {

std::string Skill::description() const {
  return extract::front_matter_values(text)["description"];
}

std::span<const Skill> all_skills() {
  using namespace silica::skill_files;
  static constexpr std::array k_skills{Skill{"silica", k_silica},         Skill{"explain", k_explain},
                                       Skill{"summarize", k_summarize},   Skill{"compare", k_compare},
                                       Skill{"schematize", k_schematize}, Skill{"diagram", k_diagram}};
  return k_skills;
}

std::optional<std::string> expand_skill(std::string_view line) {
  constexpr std::string_view k_slot = "$ARGUMENTS";
  const std::string_view command = line.substr(0, line.find_first_of(" \t\n"));
  const std::string_view arguments = trim(line.substr(command.size()));
  for (const Skill& skill : all_skills()) {
    if (command != str_cat('/', skill.name)) continue;
    const std::string_view body = trim(skill.text.substr(extract::front_matter_block(skill.text).size()));
    return contains(body, k_slot) ? replace_all(body, k_slot, arguments) : str_cat(body, "\n\n", arguments);
  }
  return std::nullopt;
}

}  // namespace silica::skills
