#include "platform/path.hpp"

#include <algorithm>

#include "platform/error.hpp"

namespace silica::inline platform {

namespace {

char lowered(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

AbsolutePath require_absolute(std::string_view text) {
  if (auto path = AbsolutePath::parse(text)) return *std::move(path);
  throw Error(ErrorCode::bad_argument, std::string(text) + " is not an absolute path");
}

}  // namespace

size_t root_length(std::string_view path, PathSyntax syntax) {
  if (syntax == PathSyntax::posix) return path.starts_with('/') ? 1 : 0;
  if (path.size() >= 3 && lowered(path[0]) >= 'a' && lowered(path[0]) <= 'z' && path.substr(1, 2) == ":/") return 3;
  const size_t server_end = path.starts_with("//") ? path.find('/', 2) : std::string_view::npos;
  if (server_end == std::string_view::npos) return 0;
  return std::min(path.find('/', server_end + 1), path.size() - 1) + 1;
}

std::string with_forward_slashes(std::string_view path, PathSyntax syntax) {
  std::string text(path);
  if (syntax == PathSyntax::windows) std::ranges::replace(text, '\\', '/');
  return text;
}

bool is_valid_name(std::string_view name, PathSyntax syntax) {
  if (syntax == PathSyntax::posix) return true;
  std::string stem(name.substr(0, name.find('.')));
  std::ranges::transform(stem, stem.begin(), lowered);
  const bool is_port =
      stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] >= '1' && stem[3] <= '9';
  const bool is_device = is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
  const auto is_reserved = [](char c) {
    return static_cast<unsigned char>(c) < ' ' || std::string_view(R"(<>:"\|?*)").find(c) != std::string_view::npos;
  };
  return !is_device && !name.ends_with('.') && !name.ends_with(' ') && std::ranges::none_of(name, is_reserved);
}

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + name.size() + 1);
  path += folder;
  if (!folder.empty() && !name.empty() && folder.back() != '/') path += '/';
  return path += name;
}

std::string_view parent_path(std::string_view path, PathSyntax syntax) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return {};
  return path.substr(0, std::max(slash, root_length(path, syntax)));
}

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (folder.empty() || folder.back() == '/' || path.size() == folder.size() || path[folder.size()] == '/');
}

std::string_view relative_to(std::string_view path, std::string_view folder) {
  path.remove_prefix(folder.size());
  if (path.starts_with('/')) path.remove_prefix(1);
  return path;
}

std::optional<AbsolutePath> AbsolutePath::parse(std::string_view text, PathSyntax syntax) {
  std::string path = with_forward_slashes(text, syntax);
  if (root_length(path, syntax) == 0) return std::nullopt;
  return AbsolutePath(std::move(path), syntax);
}

std::optional<AbsolutePath> AbsolutePath::from_uri_path(std::string_view text, PathSyntax syntax) {
  if (!text.starts_with('/')) return std::nullopt;
  // A URI writes `C:/work` as `/C:/work`.
  return parse(syntax == PathSyntax::windows ? text.substr(std::min(text.find_first_not_of('/'), text.size())) : text,
               syntax);
}

AbsolutePath::AbsolutePath(std::string_view text) : AbsolutePath(require_absolute(text)) {}

std::vector<std::string> AbsolutePath::ancestors() const {
  std::vector<std::string> paths{text_};
  for (AbsolutePath path = *this; !path.is_root();) paths.push_back((path = path.parent()).text_);
  return paths;
}

AbsolutePath AbsolutePath::resolve(std::string_view path) const {
  if (auto absolute = parse(path, syntax_)) return *std::move(absolute);
  return parse(join_path(text_, path), syntax_).value_or(*this);
}

std::optional<std::string> AbsolutePath::path_to(const AbsolutePath& path) const {
  const std::string start = path.text_.substr(0, text_.size());
  const bool is_same =
      syntax_ == PathSyntax::windows ? std::ranges::equal(start, text_, {}, lowered, lowered) : start == text_;
  if (!is_same || !is_within(path.text_, start)) return std::nullopt;
  return std::string(relative_to(path.text_, start));
}

}  // namespace silica::inline platform
