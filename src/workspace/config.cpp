#include "workspace/config.hpp"

#include <yaml-cpp/yaml.h>

#include <array>

#include "analysis/decode.hpp"
#include "platform/file.hpp"
#include "util/error.hpp"
#include "util/limits.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/git.hpp"
#include "workspace/root.hpp"
#include "workspace/settings.hpp"

namespace silica::workspace {
namespace {

struct LimitKey {
  std::string_view name;
  uint64_t Limits::* member;
  uint64_t most;
};

// The maximums keep offsets into a text within 32 bits, given that decoding can triple a file's size.
constexpr std::array k_limit_keys{
    LimitKey{"parse_mib", &Limits::parse_mib, 1024},
    LimitKey{"source_mib", &Limits::source_mib, 1024},
    LimitKey{"prose_mib", &Limits::prose_mib, 1024},
    LimitKey{"document_mib", &Limits::document_mib, 2047},
    LimitKey{"extracted_mib", &Limits::extracted_mib, 1024},
    LimitKey{"extract_seconds", &Limits::extract_seconds, 86400},
    LimitKey{"extract_memory_mib", &Limits::extract_memory_mib, 1 << 20},
};

Error invalid(std::string_view problem) {
  return bad_argument(str_cat(k_config_file, ": ", problem));
}

void read_limits(const YAML::Node& node, Limits& limits) {
  if (!node || node.IsNull()) return;
  if (!node.IsMap()) throw invalid("`limits` must be a mapping, such as `limits: {prose_mib: 128}`");
  for (const auto& item : node) {
    const std::string name = item.first.Scalar();
    const auto* key = std::ranges::find(k_limit_keys, name, &LimitKey::name);
    if (key == k_limit_keys.end()) {
      std::string known;
      for (const LimitKey& each : k_limit_keys) known += str_cat(' ', each.name);
      throw invalid(str_cat("`limits` has no key `", name, "`; use one of:", known));
    }
    const auto value = parse_number<uint64_t>(item.second.Scalar());
    if (!value || *value < 1 || *value > key->most) {
      throw invalid(str_cat("limits.", name, " must be a whole number from 1 to ", key->most));
    }
    limits.*key->member = *value;
  }
}

/// Code is indexed unless `sources` is a well-formed, non-empty list without `code`.
bool lists_code(const YAML::Node& sources) {
  if (!sources || !sources.IsSequence() || sources.size() == 0) return true;
  return std::any_of(sources.begin(), sources.end(),
                     [](const YAML::Node& source) { return !source.IsScalar() || source.Scalar() == "code"; });
}

Config parse_config(const std::string& text) {
  Config config;
  try {
    const YAML::Node top = YAML::Load(text);
    if (top.IsNull()) return config;
    if (!top.IsMap()) throw invalid("it must hold `key: value` lines, or only comments");
    config.index_code = lists_code(top["sources"]);
    const YAML::Node gitignore = top["gitignore"];
    if (gitignore && !gitignore.IsNull() && !YAML::convert<bool>::decode(gitignore, config.use_gitignore)) {
      throw invalid("`gitignore` must be true or false");
    }
    read_limits(top["limits"], config.limits);
  } catch (const YAML::Exception& error) {
    throw invalid(
        str_cat("line ", error.mark.line + 1, " is not valid YAML (", error.msg, "); mend it or empty the file"));
  }
  return config;
}

}  // namespace

Config load_config(const std::string& root, const Settings& settings) {
  Config config;
  const std::string owner = adopted_by(root).value_or(root);
  if (const auto path = real_path(join_path(owner, k_config_file))) {
    if (!is_within(*path, owner)) throw invalid("it is a link out of the root; put the file itself there");
    const auto text = read_small_file(*path);
    if (!text) throw invalid("it cannot be read; make it a readable file");
    if (text->size() > k_max_yaml_size) throw invalid("it is over the limit of 1 MiB");
    config = parse_config(analysis::decode_text(*text));
  }
  if (const auto main = in_main_worktree(root)) config.inherited_ignore_rules = ignore_rules_in(*main);
  if (const std::string code = settings.get("SILICA_INDEX_CODE"); !code.empty()) {
    config.index_code = has_word("true 1 t", ascii_lower(trim(code)));
  }
  return config;
}

std::string ignore_rules_in(const std::string& folder) {
  return read_small_file(join_path(folder, k_ignore_file)).value_or("");
}

std::string over_limit(std::string_view what, uint64_t limit, std::string_view key) {
  return str_cat(what, " the limit of ", limit, key.ends_with("_mib") ? " MiB" : " s", " (limits.", key, " in ",
                 k_config_file, ")");
}

}  // namespace silica::workspace
