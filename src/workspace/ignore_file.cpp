#include "workspace/ignore_file.hpp"

#include "analysis/decode.hpp"
#include "util/lines.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/config.hpp"

namespace silica::workspace {
namespace {

std::string_view without_trailing_spaces(std::string_view line) {
  size_t end = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == ' ') continue;
    if (line[at] == '\\') ++at;
    end = at + 1;
  }
  return line.substr(0, end);
}

}  // namespace

IgnoreFile::IgnoreFile(std::string_view text, Place place, std::shared_ptr<const IgnoreFile> outer)
    : place_(std::move(place)), outer_(std::move(outer)) {
  const std::string decoded = analysis::decode_text(std::string(text));
  const bool is_ours = file_name(place_.label) == k_ignore_file;
  for (std::string_view rest = decoded; !rest.empty();) {
    const std::string_view line = take_line(rest);
    add_rule(line);
    // Silica 0.11 allowed a comment after a pattern, and files that such a line ignored must stay ignored.
    const size_t comment = std::min(line.find(" #"), line.find("\t#"));
    if (is_ours && comment != std::string_view::npos) add_rule(trim(line.substr(0, comment)));
  }
}

void IgnoreFile::add_rule(std::string_view line) {
  line = without_trailing_spaces(line);
  if (line.empty() || line.starts_with('#')) return;
  std::string_view pattern = line;
  const bool negated = pattern.starts_with('!');
  if (negated) pattern.remove_prefix(1);
  const bool folders_only = pattern.ends_with('/');
  if (folders_only) pattern.remove_suffix(1);
  rules_.push_back({Glob(pattern, place_.ignore_case), negated, folders_only, std::string(line),
                    str_cat("ignored by ", place_.label, ": ", shorten(line, 100))});
  for (size_t ending = 0; ending < k_endings; ++ending) {
    bool may_match = false;
    for (size_t byte = ending; byte <= UINT8_MAX; byte += k_endings)
      may_match |= rules_.back().glob.may_end_with(static_cast<char>(byte));
    if (may_match) rules_by_ending_[ending].push_back(static_cast<uint32_t>(rules_.size() - 1));
  }
}

std::string_view IgnoreFile::as_seen_here(std::string_view path, std::string& buffer) const {
  if (place_.to_root.empty()) return relative_to(path, place_.folder);
  return buffer = join_path(place_.to_root, path);
}

const IgnoreRule* IgnoreFile::match(std::string_view path, bool is_folder) const {
  std::string buffer;
  for (const IgnoreFile* file = this; file != nullptr; file = file->outer_.get()) {
    const std::string_view local = file->as_seen_here(path, buffer);
    const std::vector<uint32_t>& numbers =
        file->rules_by_ending_[local.empty() ? 0 : static_cast<uint8_t>(local.back()) % k_endings];
    for (size_t i = numbers.size(); i-- > 0;) {
      const IgnoreRule& rule = file->rules_[numbers[i]];
      if ((is_folder || !rule.folders_only) && rule.glob.matches(local)) return &rule;
    }
  }
  return nullptr;
}

bool IgnoreFile::may_whitelist_descendant(std::string_view folder) const {
  std::string buffer;
  const std::string_view local = as_seen_here(folder, buffer);
  const auto reveals = [&](const IgnoreRule& rule) { return rule.negated && rule.glob.leads_into(local); };
  return std::ranges::any_of(rules_, reveals) || (outer_ && outer_->may_whitelist_descendant(folder));
}

}  // namespace silica::workspace
