#include "engine/target.hpp"

#include "analysis/unicode.hpp"
#include "codegraph/qualified_name.hpp"
#include "notes/link_resolver.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/confine.hpp"
#include "workspace/secrets.hpp"

namespace silica::engine {

namespace {

constexpr size_t k_max_choices = 30;

bool lies_in_root(const std::string& root, const std::string& path) {
  try {
    return exists(join_path(root, workspace::confine(root, path)));
  } catch (const Error&) {
    return false;
  }
}

/// Takes `12`, `10-40` and `L10-L40`.
bool take_lines(std::string_view text, Target& target) {
  const auto number = [](std::string_view digits) {
    return parse_number<uint32_t>(digits.substr(digits.starts_with('L') ? 1 : 0));
  };
  const size_t dash = text.find('-');
  const auto first = number(text.substr(0, dash));
  const auto last = dash == std::string_view::npos ? std::optional(0U) : number(text.substr(dash + 1));
  if (!first || !last || *first == 0) return false;
  target.first_line = *first;
  target.last_line = *last;
  return true;
}

/// Returns each way to take the text as a path and a place, since a path may itself hold `#` or `:`.
std::vector<Target> readings_of(const std::string& given) {
  constexpr size_t k_most = 16;
  std::vector<Target> readings{{given}};
  for (size_t at = given.find_first_of("#:", 1); at != std::string::npos && readings.size() < k_most;
       at = given.find_first_of("#:", at + 1)) {
    Target target{given.substr(0, at)};
    const std::string_view rest = std::string_view(given).substr(at + 1);
    if (given[at] == '#') {
      if (!rest.starts_with('L') || !take_lines(rest, target)) target.name = rest;
    } else if (!take_lines(rest.substr(0, rest.find(':')), target)) {
      // Tracebacks and compilers add a column or more after the line. pytest writes `file.py::Class::test`.
      if (extension_of(target.path).empty() ||
          contains(target.path.substr(root_length(with_forward_slashes(target.path))), ':'))
        continue;
      target.name = rest.substr(rest.starts_with(':') ? 1 : 0);
    }
    readings.push_back(std::move(target));
  }
  return readings;
}

bool ends_in_names(std::string_view path, std::string_view end) {
  return path.ends_with(end) && (path.size() == end.size() || path[path.size() - end.size() - 1] == '/');
}

std::vector<Target> with_paths(const Target& reading, const std::vector<std::string>& paths) {
  std::vector<Target> targets(paths.size(), reading);
  for (size_t i = 0; i < paths.size(); ++i) targets[i].path = paths[i];
  return targets;
}

std::string choices_in(const std::vector<Target>& targets) {
  std::vector<std::string> choices;
  for (const Target& target : std::span(targets).first(std::min(targets.size(), k_max_choices))) {
    choices.push_back(target.name.empty() ? target.path : str_cat(target.path, '#', target.name));
    if (target.first_line > 0)
      choices.back() +=
          str_cat(target.name.empty() ? ":" : " (line ", target.first_line, target.name.empty() ? "" : ")");
  }
  return str_cat(join(choices, ", "), targets.size() > k_max_choices ? ", …" : "");
}

}  // namespace

std::string from_root(const std::string& root, const std::string& path, const std::string& working_folder) {
  if (path.empty() || working_folder.empty() || is_absolute(path) || lies_in_root(root, path)) return path;
  std::string beside = join_path(working_folder, path);
  return lies_in_root(root, beside) ? beside : path;
}

std::string find_place(const std::string& root, const std::string& path, const std::string& working_folder) {
  const std::string given = from_root(root, path, working_folder);
  const auto info = file_info(join_path(root, workspace::confine(root, given)));
  return info && info->type == FileType::regular ? workspace::confine_file(root, given)
                                                 : workspace::confine_folder(root, given);
}

std::optional<std::string> TargetFinder::existing_file(const std::string& path) const {
  const std::string given = from_root(root_, path, working_folder_);
  if (!lies_in_root(root_, given)) return std::nullopt;
  return is_folder(join_path(root_, workspace::confine(root_, given)))
             ? std::nullopt
             : std::optional(workspace::confine_file(root_, given));
}

std::vector<std::string> TargetFinder::files_where(const std::function<bool(std::string_view)>& test) {
  if (!folders_) folders_ = list_files_();
  std::vector<std::string> paths;
  for (const auto& folder : *folders_) {
    for (const workspace::WalkEntry& entry : folder->entries) {
      if ((entry.reason.empty() || entry.is_generated) && test(entry.path)) paths.push_back(entry.path);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::vector<std::string> TargetFinder::files_like(std::string_view path) {
  const std::string slashed = replace_all(path, "\\", "/");
  std::vector<std::string> paths =
      files_where([&](std::string_view own) { return ends_in_names(own, file_name(slashed)); });
  // Programs on Windows print a path in any case.
  if (paths.empty()) {
    const std::string name = ascii_lower(file_name(slashed));
    paths = files_where([&](std::string_view own) { return ascii_lower(file_name(own)) == name; });
  }
  for (std::string_view above = parent_path(slashed); paths.size() > 1 && !file_name(above).empty();) {
    above = parent_path(above);
    const std::string_view end =
        std::string_view(slashed).substr(above.size() + (above.empty() || above.ends_with('/') ? 0 : 1));
    std::vector<std::string> closer;
    std::ranges::copy_if(paths, std::back_inserter(closer),
                         [&](const std::string& own) { return ends_in_names(own, end); });
    if (closer.empty()) break;
    paths = std::move(closer);
  }
  // A path that is wholly the end of the other beats one with further folders of its own.
  const auto whole = std::ranges::find_if(paths, [&](const std::string& own) { return ends_in_names(slashed, own); });
  return whole == paths.end() ? paths : std::vector{*whole};
}

std::vector<Target> TargetFinder::by_ending(const std::vector<Target>& readings) {
  for (const Target& reading : readings) {
    const auto paths = files_where([&](std::string_view path) { return ends_in_names(path, reading.path); });
    if (!paths.empty()) return with_paths(reading, paths);
  }
  return {};
}

std::vector<Target> TargetFinder::by_note_name(const std::vector<Target>& readings) {
  for (const Target& reading : readings) {
    const std::string name = analysis::lower_case(repair_utf8(reading.path));
    auto paths = files_where([&](std::string_view path) {
      return (notes::is_note_path(path) || path.ends_with(".canvas")) &&
             ends_in_names(analysis::lower_case(without_extension(path)), name);
    });
    if (contains(paths, reading.path + ".md")) paths = {reading.path + ".md"};
    if (!paths.empty()) return with_paths(reading, paths);
  }
  return {};
}

std::vector<Target> TargetFinder::by_symbol(const std::string& name) {
  // A mistyped file's name should not make us index the root.
  const bool is_file_name = contains(name, '/') || extract::format_of(name).category != extract::FormatCategory::code;
  codegraph::Codebase* code = is_file_name && !std::ranges::any_of(name, is_upper) ? nullptr : code_();
  if (code == nullptr) return {};
  std::vector<codegraph::Symbol> symbols = codegraph::find_qualified(*code, name);
  // The root may itself be the outermost package.
  if (const std::string package = str_cat(file_name(root_), '.'); symbols.empty() && name.starts_with(package))
    symbols = codegraph::find_qualified(*code, name.substr(package.size()));
  if (symbols.empty()) symbols = codegraph::find_in_crate(*code, name);
  const auto names_type = [](const codegraph::Symbol& symbol) { return is_type(symbol.section->kind); };
  if (prefers_types_ && std::ranges::any_of(symbols, names_type)) std::erase_if(symbols, std::not_fn(names_type));
  std::vector<Target> targets;
  targets.reserve(symbols.size());
  for (const auto& [file, symbol] : symbols) targets.push_back({file->path(), symbol->title, symbol->line});
  return targets;
}

std::vector<Target> TargetFinder::by_module(const std::string& name) {
  const std::string slashed = replace_all(replace_all(name, "::", "/"), ".", "/");
  if (slashed == name) return {};
  return with_paths({}, files_where([&](std::string_view path) {
                      const bool is_package = has_word("__init__ index mod", file_stem(path));
                      return (ends_in_names(without_extension(path), slashed) ||
                              (is_package && ends_in_names(parent_path(path), slashed))) &&
                             code::language_of(path) != nullptr;
                    }));
}

void TargetFinder::refuse(const std::string& given, const std::vector<Target>& readings) {
  const Target& reading = readings.back().path.empty() ? readings.front() : readings.back();
  // On Windows no file can be named `a.py:10` or `Crop::Oats`, but that is not what is wrong with them.
  const std::string& path = is_valid_name(file_name(with_forward_slashes(given))) ? given : reading.path;
  try {
    if (contains(with_forward_slashes(path), '/') || is_valid_name(path))
      workspace::confine_file(root_, from_root(root_, path, working_folder_));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_found && error.code() != ErrorCode::out_of_root) throw;
    const std::vector<Target> similar = with_paths(reading, files_like(reading.path));
    const std::string own = similar.empty() ? "" : "; the root has " + choices_in(similar);
    if (error.code() == ErrorCode::out_of_root) {
      if (similar.empty() || !is_absolute(given)) throw;
      throw ElsewhereError(str_cat(shorten(repair_utf8(given), 200), " is outside the root", own));
    }
    if (!similar.empty()) throw Error(error.code(), str_cat(shorten(repair_utf8(given), 200), " does not exist", own));
    if (contains(given, '/')) throw;
  }
  throw Error(ErrorCode::not_found, str_cat("no file or symbol is named ", shorten(repair_utf8(given), 200),
                                            "; `search` finds one by its words, and `files` lists what is there"));
}

Target TargetFinder::find(const std::string& given, bool prefers_symbols) {
  if (trim(given).empty())
    throw bad_argument("the path is empty; give a path, path:line, path#Symbol or a symbol's name");
  std::vector<Target> readings = readings_of(given);
  for (Target& reading : readings) {
    if (auto path = existing_file(reading.path)) return with_paths(reading, {*std::move(path)}).front();
  }
  if (given.starts_with("[[") && given.ends_with("]]") && given.size() <= k_max_path_size)
    return find(given.substr(2, given.find_first_of("|]") - 2), false);
  if (is_absolute(given) || given.starts_with("..") || given.size() > k_max_path_size) refuse(given, readings);
  std::vector<Target> found = by_ending(readings);
  if (found.empty() && prefers_symbols) found = by_symbol(given);
  if (found.empty()) found = by_note_name(readings);
  if (found.empty() && !prefers_symbols) found = by_symbol(given);
  if (found.empty()) found = by_module(given);
  if (found.empty()) refuse(given, readings);
  if (found.size() == 1) return found.front();
  throw bad_argument(str_cat(found.size(), found.front().name.empty() ? " files" : " symbols",
                             " match; name one: ", choices_in(found)));
}

}  // namespace silica::engine
