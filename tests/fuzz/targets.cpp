#include "fuzz/targets.hpp"

#include <array>

#include "extract/unreadable.hpp"
#include "indexer/chunker.hpp"

namespace silica::fuzz {

void Target::run(std::string_view input) const {
  try {
    parse(input);
  } catch (const Error&) {                // NOLINT(bugprone-empty-catch): a rejection is a right answer
  } catch (const extract::Unreadable&) {  // NOLINT(bugprone-empty-catch)
  }
}

void check_sections(const Document& document) {
  const uint32_t lines = Lines(document.text).count();
  for (const Section& section : document.sections)
    require(section.line >= 1 && section.line <= section.end_line && section.end_line <= lines,
            "a section lies outside the text");
  indexer::cut_chunks(document);
}

std::span<const Target> targets() {
  static const std::array all{k_rtf,     k_xls,        k_xml,         k_xlsb,    k_mail,     k_markup, k_ignore_rules,
                              k_configs, k_tokenizers, k_safetensors, k_segment, k_json_rpc, k_source};
  return all;
}

}  // namespace silica::fuzz
