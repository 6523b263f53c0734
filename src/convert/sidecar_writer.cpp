#include "convert/sidecar_writer.hpp"

#include <array>

#include "extract/markup/front_matter.hpp"
#include "extract/sidecar.hpp"
#include "platform/lock.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/path.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "util/version.hpp"
#include "workspace/backups.hpp"
#include "workspace/confine.hpp"

namespace silica::convert {
namespace {

constexpr std::string_view k_own_keys =
    "date form source_title authors doi arxiv source_file source_sha256 converter converter_version converted_at "
    "text_sha256 front_matter_sha256";

/// Returns the last line of the front matter, which holds the hash of everything `above` it.
std::string checksum_line(std::string_view above) {
  return str_cat("front_matter_sha256: \"", sha256(above), "\"\n");
}

/// A missing checksum is not an error, because sidecars written by Silica 0.11 have none.
bool has_wrong_checksum(std::string_view block) {
  const size_t at = block.find("\nfront_matter_sha256:");
  if (at == std::string_view::npos) return false;
  return trim_right(block.substr(at + 1)) != checksum_line(block.substr(0, at + 1)) + "---";
}

/// Whether the note is still as `import` wrote it, with no change to its body or front matter.
bool is_unedited(const std::string& note) {
  const std::string_view block = extract::front_matter_block(note);
  if (has_wrong_checksum(block)) return false;
  for (const std::string_view line : split(block, '\n')) {
    if (line != "---" && !has_word(k_own_keys, line.substr(0, line.find(':')))) return false;
  }
  return !extract::front_matter_values(note)["text_sha256"].empty() && !extract::has_edited_body(note);
}

std::string_view take_while(std::string_view text, const auto& test) {
  return text.substr(0, static_cast<size_t>(std::ranges::find_if_not(text, test) - text.begin()));
}

std::string find_doi(std::string_view text) {
  for (size_t at = text.find("10."); at != std::string_view::npos; at = text.find("10.", at + 1)) {
    const size_t digits = take_while(text.substr(at + 3), is_digit).size();
    if (digits < 4 || !text.substr(at + 3 + digits).starts_with('/') || (at > 0 && is_digit(text[at - 1]))) continue;
    const std::string_view doi =
        take_while(text.substr(at), [](char c) { return c > ' ' && !contains(std::string_view("\"<>|"), c); });
    return std::string(doi.substr(0, doi.find_last_not_of(".,;:)]") + 1));
  }
  return {};
}

std::string find_arxiv(std::string_view text) {
  const std::string lower = ascii_lower(text);
  for (const std::string_view mark : {"arxiv:", "arxiv.org/abs/"}) {
    const size_t at = lower.find(mark);
    if (at == std::string::npos) continue;
    std::string_view id = take_while(trim_left(text.substr(at + mark.size())),
                                     [](char c) { return is_digit(c) || c == '.' || c == 'v'; });
    if (id.ends_with('.')) id.remove_suffix(1);
    if (id.size() >= 9 && id[4] == '.') return std::string(id);
  }
  return {};
}

std::string local_time_now() {
  std::string text = format_local_time("%FT%T%z");
  return text.insert(text.size() - 2, ":");
}

bool is_date(std::string_view text) {
  std::string shape(text);
  std::ranges::replace_if(shape, is_digit, '0');
  return shape == "0000-00-00";
}

std::string note_for(const Source& source, const std::string& source_sha256, Conversion conversion) {
  const std::string_view body = extract::without_leading_blank_lines(conversion.text);
  const std::string_view opening = first_characters(body, 8000);
  std::string note = "---\n";
  const auto put = [&](std::string_view key, const std::string& value) {
    if (!value.empty()) note += str_cat(key, ": ", double_quoted(repair_utf8(value)), '\n');
  };
  if (const std::string date = conversion.properties["date"].substr(0, 10); is_date(date))
    note += str_cat("date: ", date, '\n');
  if (conversion.is_transcript) note += "form: transcript\n";
  put("source_title", conversion.properties["title"]);
  put("authors", conversion.properties["authors"]);
  put("doi", find_doi(opening));
  put("arxiv", find_arxiv(opening));
  put("source_file", source.absolute());
  put("source_sha256", source_sha256);
  put("converter", conversion.converter);
  put("converter_version", str_cat(conversion.tool, "; silica-core ", program_version()));
  put("converted_at", local_time_now());
  put("text_sha256", sha256(body));
  return str_cat(note, checksum_line(note), "---\n\n", body);
}

/// If a different file already has a figure's name, the figure is renamed, since that file may be the user's or another
/// document's.
void write_figures(Storage& storage, const std::string& root, std::string_view folder, Conversion& conversion) {
  if (conversion.figures.empty()) return;
  const std::string images = join_path(root, workspace::confine(root, join_path(folder, "Images")));
  storage.make_folders(images, k_users_folder);
  for (const Figure& figure : conversion.figures) {
    const auto holds_figure = [&](const std::string& path) { return read_small_file(path) == figure.bytes; };
    std::string path = join_path(images, figure.name);
    for (int number = 2; exists(path) && !holds_figure(path); ++number)
      path = join_path(images,
                       str_cat(file_stem(figure.name), '-', number, figure.name.substr(file_stem(figure.name).size())));
    if (!exists(path)) write_file(storage, path, figure.bytes, AtomicFile::Commit::create, k_users_file);
    conversion.text =
        replace_all(conversion.text, str_cat("![[", figure.name, "]]"), str_cat("![[", file_name(path), "]]"));
  }
}

}  // namespace

std::string place_for_sidecar(const std::string& root, const std::string& source) {
  const auto own = extract::find_sidecar(root, source);
  for (const std::string& path : extract::sidecar_paths(source)) {
    const auto info = file_info(join_path(root, path));
    if (own && *own != path) continue;
    if (!info) return path;
    const auto other = extract::named_source(root, path);
    if (!own && other && *other != source) continue;
    const auto note = info->type == FileType::regular ? std::optional(InputFile(root, path).read_all()) : std::nullopt;
    if (own && note && is_unedited(*note)) return path;
    throw bad_argument(str_cat(path, " was written or edited by a person, and is kept; move it away to import again"));
  }
  throw bad_argument("the names for its sidecar are taken by other files' sidecars; rename it");
}

WrittenSidecar write_sidecar(Storage& storage, const Source& source, const std::string& source_sha256,
                             Conversion conversion) {
  const std::string& root = source.loader.workspace().root;
  const std::string folder(parent_path(source.path));
  // The conversion may have taken an hour, so check the path again, and hold the lock until the write is done.
  const auto lock = FolderLock::acquire(join_path(root, folder), FolderLock::k_forever);
  WrittenSidecar written{place_for_sidecar(root, source.path)};
  const std::string file = join_path(root, written.path);
  write_figures(storage, root, folder, conversion);
  const std::string note = note_for(source, source_sha256, std::move(conversion));
  if (const auto old = file_info_with_attributes(file)) {
    // Back up the old sidecar, since it may be the only text left of an earlier version of the source.
    written.previous_path = workspace::back_up(source.settings(), storage, file);
    write_file_like(storage, file, note, *old);
  } else {
    // Copy the source's permissions, so that a private document's text stays private.
    const uint32_t mode = file_info(source.absolute()).value_or(FileInfo{}).mode;
    write_file(storage, file, note, AtomicFile::Commit::create, (mode & k_users_file) | k_private_file);
  }
  return written;
}

}  // namespace silica::convert
