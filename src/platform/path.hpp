#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// On every system a path is UTF-8 text with `/` between its names. Nothing here touches the disk.
namespace silica::inline platform {

enum class PathSyntax { posix, windows };
#ifdef _WIN32
constexpr PathSyntax k_native_syntax = PathSyntax::windows;
#else
constexpr PathSyntax k_native_syntax = PathSyntax::posix;
#endif

/// The length of the `/`, `C:/` or `//server/share/` that a path starts with. It is 0 for a relative path.
size_t root_length(std::string_view path, PathSyntax syntax = k_native_syntax);

/// Windows also takes `\` between names.
std::string with_forward_slashes(std::string_view path, PathSyntax syntax = k_native_syntax);

/// Whether a file can have this name. To Windows, `a:b` is a stream of `a`, `a.` is `a`, and `NUL` is a device.
bool is_valid_name(std::string_view name, PathSyntax syntax = k_native_syntax);

std::string join_path(std::string_view folder, std::string_view name);
/// The parent of a file system's root is that root, and the parent of a lone name is the empty path.
std::string_view parent_path(std::string_view path, PathSyntax syntax = k_native_syntax);
/// Whether `path` is `folder` or lies below it.
bool is_within(std::string_view path, std::string_view folder);
/// Returns `path` relative to `folder`, which must contain it.
std::string_view relative_to(std::string_view path, std::string_view folder);

/// A path that starts at the root of a file system. Only this class knows what such a root looks like.
class AbsolutePath {
 public:
  /// Returns nothing for a relative path. The system's native separators are accepted too.
  static std::optional<AbsolutePath> parse(std::string_view text, PathSyntax syntax = k_native_syntax);
  /// Takes the part of a `file:` URI that follows its host.
  static std::optional<AbsolutePath> from_uri_path(std::string_view text, PathSyntax syntax = k_native_syntax);
  /// Throws `bad_argument` for a relative path.
  explicit AbsolutePath(std::string_view text);

  const std::string& text() const { return text_; }
  AbsolutePath root() const { return {text_.substr(0, root_length(text_, syntax_)), syntax_}; }
  std::string_view below_root() const { return std::string_view(text_).substr(root_length(text_, syntax_)); }
  bool is_root() const { return below_root().empty(); }
  AbsolutePath parent() const { return {std::string(parent_path(text_, syntax_)), syntax_}; }
  /// Returns the path itself, followed by each folder above it up to the root.
  std::vector<std::string> ancestors() const;
  /// Resolves `path` against this folder. An absolute path is returned as it is.
  AbsolutePath resolve(std::string_view path) const;
  /// Returns `path` relative to this folder, or nothing if it is outside. On Windows, ASCII case is ignored.
  std::optional<std::string> path_to(const AbsolutePath& path) const;

 private:
  AbsolutePath(std::string text, PathSyntax syntax) : text_(std::move(text)), syntax_(syntax) {}

  std::string text_;
  PathSyntax syntax_;
};

inline bool is_absolute(std::string_view path) {
  return AbsolutePath::parse(path).has_value();
}

/// These are Linux's limits in bytes. They apply everywhere, so that a call means the same on every system.
constexpr size_t k_max_name_size = 255;
constexpr size_t k_max_path_size = 4095;

}  // namespace silica::inline platform
