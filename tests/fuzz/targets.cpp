#include "fuzz/targets.hpp"

#include <array>

#include "extract/unreadable.hpp"

namespace silica::fuzz {

void Target::run(std::string_view input) const {
  try {
    parse(input);
  } catch (const Error&) {       // NOLINT(bugprone-empty-catch): a refusal is a right answer
  } catch (const Unreadable&) {  // NOLINT(bugprone-empty-catch)
  }
}

std::span<const Target> targets() {
  static const std::array all{k_rtf,        k_xls,         k_xml,     k_ignore_rules, k_configs,
                              k_tokenizers, k_safetensors, k_segment, k_json_rpc};
  return all;
}

}  // namespace silica::fuzz
