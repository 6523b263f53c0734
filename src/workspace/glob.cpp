#include "workspace/glob.hpp"

#include "platform/wildcard.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::workspace {
namespace {

/// The pattern's names; nothing if a `[` stays open, with which git matches nothing. A slash in brackets parts nothing.
std::vector<std::string_view> names_in(std::string_view pattern) {
  std::vector<std::string_view> names;
  size_t begin = pattern.starts_with('/') ? 1 : 0;
  for (size_t at = begin; at < pattern.size(); ++at) {
    if (pattern[at] == '\\') {
      ++at;
    } else if (pattern[at] == '[') {
      const bool negated = at + 1 < pattern.size() && (pattern[at + 1] == '!' || pattern[at + 1] == '^');
      at = pattern.find(']', at + (negated ? 3 : 2));
      if (at == std::string_view::npos) return {};
    } else if (pattern[at] == '/') {
      names.push_back(pattern.substr(begin, at - begin));
      begin = at + 1;
    }
  }
  names.push_back(pattern.substr(begin));
  return names;
}

std::string_view first_name(std::string_view path) {
  return path.substr(0, path.find('/'));
}

std::string_view after_first_name(std::string_view path) {
  return relative_to(path, first_name(path));
}

}  // namespace

Glob::Glob(std::string_view pattern, bool ignore_case) : anchored_(contains(pattern, '/')), ignore_case_(ignore_case) {
  for (const std::string_view name : names_in(pattern)) {
    const bool spans = anchored_ && name.size() >= 2 && name.find_first_not_of('*') == std::string_view::npos;
    names_.push_back(spans ? Name{Name::Form::any_folders} : compile(name, ignore_case));
  }
  if (names_.empty()) names_ = {{Name::Form::malformed}};
  // `a/**` is everything inside `a`, but not `a`.
  if (names_.back().form == Name::Form::any_folders) names_.push_back({Name::Form::suffix, ""});
}

Glob::Name Glob::compile(std::string_view name, bool ignore_case) {
  const size_t last_special = name.find_last_of("*?[\\");
  if (!ignore_case && last_special == std::string_view::npos) return {Name::Form::literal, std::string(name)};
  if (!ignore_case && last_special == 0 && name[0] == '*') return {Name::Form::suffix, std::string(name.substr(1))};
  std::string_view needle;
  for (std::string_view rest = name.substr(0, name.find_first_of("[\\")); !ignore_case && !rest.empty();) {
    const std::string_view run = rest.substr(0, rest.find_first_of("*?"));
    if (run.size() > needle.size()) needle = run;
    rest.remove_prefix(std::min(run.size() + 1, rest.size()));
  }
  return {Name::Form::wildcard, std::string(name), std::string(needle)};
}

bool Glob::name_matches(const Name& name, std::string_view text) const {
  switch (name.form) {
    case Name::Form::literal: return text == name.text;
    case Name::Form::suffix: return text.ends_with(name.text);
    case Name::Form::wildcard:
      return contains(text, name.needle) && matches_wildcard(name.text, std::string(text), ignore_case_);
    case Name::Form::any_folders: return true;
    case Name::Form::malformed: break;
  }
  return false;
}

bool Glob::matches(std::string_view path) const {
  if (!anchored_) return name_matches(names_.front(), file_name(path));
  // Only the latest `**` ever needs to take more folders, so there is no exponential search.
  size_t next = 0;
  size_t retry_next = 0;
  std::string_view retry_path;
  while (!path.empty()) {
    if (next < names_.size() && names_[next].form == Name::Form::any_folders) {
      retry_next = ++next;
      retry_path = path;
    } else if (next < names_.size() && name_matches(names_[next], first_name(path))) {
      ++next;
      path = after_first_name(path);
    } else if (retry_next != 0) {
      next = retry_next;
      path = retry_path = after_first_name(retry_path);
    } else {
      return false;
    }
  }
  return next == names_.size();
}

bool Glob::may_end_with(char last) const {
  const Name& name = names_.back();
  const bool is_plain = name.form == Name::Form::literal || name.form == Name::Form::suffix;
  return !is_plain || name.text.empty() || name.text.back() == last;
}

bool Glob::leads_into(std::string_view folder) const {
  if (!anchored_) return false;
  for (size_t next = 0; !folder.empty(); ++next, folder = after_first_name(folder)) {
    if (next + 1 >= names_.size()) return false;
    if (names_[next].form == Name::Form::any_folders) return next > 0;
    if (!name_matches(names_[next], first_name(folder))) return false;
  }
  return true;
}

std::vector<std::string> expand_braces(std::string_view pattern) {
  constexpr size_t k_max_count = 256;
  std::vector<std::string> patterns{std::string(pattern)};
  for (size_t i = 0; i < patterns.size() && patterns.size() < k_max_count;) {
    const std::string whole = patterns[i];
    const size_t close = whole.find('}');
    const size_t open = close == std::string::npos ? close : whole.rfind('{', close);
    if (open == std::string::npos || whole.find(',', open) > close) {
      ++i;
      continue;
    }
    patterns.erase(patterns.begin() + static_cast<ptrdiff_t>(i));
    // A choice may be empty, as in `*.ts{,x}`.
    for (size_t begin = open + 1; begin <= close;) {
      const size_t end = std::min(whole.find(',', begin), close);
      patterns.push_back(str_cat(whole.substr(0, open), whole.substr(begin, end - begin), whole.substr(close + 1)));
      begin = end + 1;
    }
  }
  return patterns;
}

}  // namespace silica::workspace
