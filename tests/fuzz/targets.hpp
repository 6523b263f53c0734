// The parsers that we wrote, each as a function of any bytes. One may refuse its input with an Error; it must not
// crash, hang, or throw std::logic_error, with which it reports a broken promise.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "document/document.hpp"

namespace silica::fuzz {

struct Target {
  std::string_view name;
  void (*parse)(std::string_view input);
  std::vector<std::string> (*seeds)();  ///< Valid inputs to start from.

  /// `parse`, without its refusals.
  void run(std::string_view input) const;
};

std::span<const Target> targets();

extern const Target k_rtf;
extern const Target k_xls;
extern const Target k_xml;
extern const Target k_xlsb;
extern const Target k_mail;
extern const Target k_markup;
extern const Target k_ignore_rules;
extern const Target k_configs;
extern const Target k_tokenizers;
extern const Target k_safetensors;
extern const Target k_segment;
extern const Target k_json_rpc;
extern const Target k_source;

/// They lie within the text, which can be cut into chunks.
void check_sections(const Document& document);

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

/// Takes what stands before the next zero byte off `input`.
inline std::string_view take_field(std::string_view& input) {
  const std::string_view field = input.substr(0, input.find('\0'));
  input.remove_prefix(std::min(field.size() + 1, input.size()));
  return field;
}

}  // namespace silica::fuzz
