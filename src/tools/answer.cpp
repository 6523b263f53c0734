#include "tools/answer.hpp"

#include "util/utf8.hpp"

namespace silica::tools {

namespace {

int64_t* size_argument(const Call& call) {
  const auto found = std::ranges::find(call.parameters, Parameter::Trait::size, &Parameter::trait);
  if (found == call.parameters.end()) return nullptr;
  if (const auto* plain = std::get_if<int64_t*>(&found->slot)) return *plain;
  std::optional<int64_t>& optional = *std::get<std::optional<int64_t>*>(found->slot);
  return optional ? &*optional : nullptr;
}

bool is_raised(const Tool& tool, int64_t size) {
  const Call blank = tool.prepare();
  const int64_t* usual = size_argument(blank);
  return size > (usual != nullptr ? *usual : engine::k_default_limit);
}

}  // namespace

Answer answer(const Tool& tool, const Call& call, Vault& vault, Caller caller, const Output& output) {
  caller.reads_text = output.text.has_value();
  while (true) {
    Answer made{call.run(vault, caller)};
    made.shown =
        output.text ? to_text(made.reply, *output.text, call.ignored) : to_json(made.reply, output.json, call.ignored);
    const size_t length = character_count(made.shown);
    int64_t* size = size_argument(call);
    if (length < k_max_reply_length || size == nullptr || *size == 1 || is_raised(tool, *size)) return made;
    // Rows differ in length, so the new size leaves a margin.
    *size =
        std::max<int64_t>(1, *size * static_cast<int64_t>(k_max_reply_length * 7 / 8) / static_cast<int64_t>(length));
  }
}

std::string show_error(const std::exception& error, const Output& output, const std::string& root) {
  return output.text ? error_to_text(error, *output.text) : error_to_json(error, output.json, root);
}

}  // namespace silica::tools
