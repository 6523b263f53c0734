#include "search/report/named_files.hpp"

#include <unordered_map>

#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

/// A path that fits more files than this names none.
constexpr size_t k_most_files = 4;

struct ModuleFile {
  index::FileRef ref;
  std::vector<std::string> names;
  std::string extension;
};

class ModuleTable {
 public:
  ModuleTable(const index::Snapshot& snapshot, const std::vector<index::FileRef>& files,
              const std::set<std::string_view>& written) {
    for (const index::FileRef ref : files) {
      std::vector<std::string> names = module_names(snapshot.path(ref));
      if (names.empty() || !written.contains(names.back())) continue;
      std::vector<ModuleFile>& namesakes = by_last_name_[names.back()];
      // `node.js` does not name `node/index.js`.
      const bool is_own_name = ascii_lower(file_stem(snapshot.path(ref))).ends_with(names.back());
      namesakes.push_back({ref, std::move(names), is_own_name ? extension_of(snapshot.path(ref)) : ""});
    }
  }

  /// Returns the files that fit best if `names[last]` is a file's own name. One name alone needs its extension.
  std::vector<index::FileRef> best_for(std::span<const std::string> names, size_t last, size_t least = 2) const {
    const auto found = by_last_name_.find(names[last]);
    if (found == by_last_name_.end()) return {};
    std::vector<index::FileRef> best;
    size_t longest = 2 * least;
    for (const ModuleFile& file : found->second) {
      size_t shared = 1;
      while (shared < file.names.size() && shared <= last &&
             file.names[file.names.size() - 1 - shared] == names[last - shared])
        ++shared;
      // Of two that fit alike, the one whose whole path was written is meant.
      const size_t fit = 2 * shared + (shared == file.names.size() ? 1 : 0) +
                         (last + 1 < names.size() && names[last + 1] == file.extension ? 2 : 0);
      if (fit < longest) continue;
      if (fit > std::exchange(longest, fit)) best.clear();
      best.push_back(file.ref);
    }
    return best.size() <= k_most_files ? best : std::vector<index::FileRef>();
  }

 private:
  std::unordered_map<std::string, std::vector<ModuleFile>> by_last_name_;
};

}  // namespace

std::vector<std::string> module_names(std::string_view path) {
  std::vector<std::string> names = path_names(without_extension(path));
  if (names.size() > 1 && has_word("__init__ index mod", names.back())) names.pop_back();
  return names;
}

std::map<index::FileRef, NamedFile> find_named_files(const index::Snapshot& snapshot, const Report& report,
                                                     const std::vector<index::FileRef>& files) {
  std::vector<std::vector<std::string>> traced;
  traced.reserve(report.frames.size());
  std::set<std::string_view> written;
  for (const TraceFrame& frame : report.frames) {
    traced.push_back(module_names(frame.path));
    traced.back().push_back(extension_of(frame.path));
    written.insert(traced.back().begin(), traced.back().end());
  }
  for (const WrittenPath& path : report.paths) written.insert(path.names.begin(), path.names.end());
  if (written.empty()) return {};

  const ModuleTable table(snapshot, files, written);
  std::map<index::FileRef, NamedFile> named;
  for (const WrittenPath& path : report.paths) {
    // `a.b.Type.method` names the file `a/b`, and not the package `a` as well.
    std::vector<index::FileRef> best;
    for (size_t last = path.names.size(); best.empty() && last-- > 0;) best = table.best_for(path.names, last);
    for (const index::FileRef ref : best) {
      NamedFile& file = named[ref];
      file.certainty = std::max(file.certainty, 1 / static_cast<float>(best.size()));
      file.is_in_title |= path.is_in_title && best.size() == 1;
      if (path.line > 0) file.lines.push_back(path.line);
    }
  }
  for (size_t i = 0; i < traced.size(); ++i) {
    if (traced[i].size() < 2) continue;
    // The runtime's `context/context.go` is not the project's `context.go`.
    const size_t least = is_in_runtime(report.frames[i]) ? 3 : 2;
    for (const index::FileRef ref : table.best_for(traced[i], traced[i].size() - 2, least))
      named[ref].frames.push_back(&report.frames[i]);
  }
  return named;
}

}  // namespace silica::search
