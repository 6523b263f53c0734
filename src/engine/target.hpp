#pragma once

#include <optional>
#include <string>

#include "codegraph/codebase.hpp"
#include "indexer/indexer.hpp"

namespace silica::engine {

/// A file, and perhaps a place in it.
struct Target {
  std::string path;
  std::string name;  ///< The symbol or section, if one was named.
  uint32_t first_line = 0;
  uint32_t last_line = 0;  ///< It is 0 unless a range was named.
};

/// Returns `path` as it is if the root has it, and else the path from `working_folder` if that exists.
std::string from_root(const std::string& root, const std::string& path, const std::string& working_folder);
/// Returns the folder or file that limits a search, as a path from the root.
std::string find_place(const std::string& root, const std::string& path, const std::string& working_folder);

/// Finds what a caller's text names. In order it tries a path from the root, one from the working folder, the end of a
/// path, a note's name, a symbol and a dotted module. A path may end in `:12`, `:10-40`, `#L12` or `#Name`.
///
/// It throws `not_found`, `out_of_root`, or `bad_argument` with the choices if there are several.
class TargetFinder {
 public:
  /// The two functions are called only if the text is no path from the root, since they may have to walk or index it.
  using Files = std::function<workspace::Folders()>;
  using Code = std::function<codegraph::Codebase*()>;

  TargetFinder(const std::string& root, const std::string& working_folder, Files files, Code code)
      : root_(root), working_folder_(working_folder), list_files_(std::move(files)), code_(std::move(code)) {}

  /// `prefers_symbols` decides between a note and a symbol of one name.
  Target find(const std::string& given, bool prefers_symbols);
  /// From now on, a name that both a type and other symbols have means the type.
  void prefer_types() { prefers_types_ = true; }
  /// Returns the files whose paths share the longest end with this one, which may come from another machine.
  std::vector<std::string> files_like(std::string_view path);

 private:
  std::optional<std::string> existing_file(const std::string& path) const;
  std::vector<std::string> files_where(const std::function<bool(std::string_view)>& test);
  std::vector<Target> by_ending(const std::vector<Target>& readings);
  std::vector<Target> by_note_name(const std::vector<Target>& readings);
  std::vector<Target> by_symbol(const std::string& name);
  std::vector<Target> by_module(const std::string& name);
  [[noreturn]] void refuse(const std::string& given, const std::vector<Target>& readings);

  const std::string& root_;
  const std::string& working_folder_;
  Files list_files_;
  Code code_;
  std::optional<workspace::Folders> folders_;
  bool prefers_types_ = false;
};

/// A path outside the root ends like one of our files, which the hint names.
class ElsewhereError : public Error {
 public:
  explicit ElsewhereError(const std::string& hint) : Error(ErrorCode::out_of_root, hint) {}
};

}  // namespace silica::engine
