#include "convert/ocr.hpp"

#include <array>

#include "extract/isolated.hpp"
#include "extract/pdf/page_text.hpp"
#include "extract/pdf/text_layer.hpp"
#include "platform/temp_dir.hpp"
#include "util/error.hpp"
#include "util/storage.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"
#include "util/utf8.hpp"
#include "workspace/redaction.hpp"

namespace silica::convert {
namespace {

using namespace std::chrono_literals;
using namespace std::string_view_literals;

/// Maps a two-letter language code to tesseract's model name. Any other name is returned unchanged.
std::string model_name(std::string_view code) {
  constexpr std::string_view k_names =
      " ar:ara cs:ces da:dan de:deu el:ell en:eng es:spa fi:fin fr:fra he:heb hi:hin hu:hun id:ind it:ita ja:jpn "
      "ko:kor "
      "nl:nld no:nor pl:pol pt:por ro:ron ru:rus sv:swe th:tha tr:tur uk:ukr vi:vie zh:chi_sim ";
  const size_t at = k_names.find(str_cat(' ', code, ':'));
  if (at == std::string_view::npos) return std::string(code);
  return std::string(k_names.substr(at + 4, k_names.find(' ', at + 1) - at - 4));
}

/// Checks the magic bytes, because tesseract treats a non-image file as a list of paths and URLs to read.
bool is_image(std::string_view head) {
  constexpr std::array k_magics{"\x89PNG"sv, "\xFF\xD8\xFF"sv, "GIF8"sv,         "BM"sv,
                                "II*\0"sv,   "MM\0*"sv,        "\0\0\0\x0CjP"sv, "\xFF\x4F\xFF\x51"sv};
  return std::ranges::any_of(k_magics, [&](std::string_view magic) { return head.starts_with(magic); }) ||
         (head.starts_with("RIFF") && head.ends_with("WEBP"));
}

void tidy(std::vector<std::string>& pages) {
  for (std::string& page : pages) page = workspace::redact_secrets(extract::clean_page_text(repair_utf8(page)));
  extract::rejoin_hyphenated_words(pages);
  for (std::string& page : pages) page.resize(trim_right(page).size());
}

/// Combines a page's text layer with its OCR text. The layer is exact, so it is always kept. The OCR text is ignored if
/// it adds only a few stray characters.
std::string merged(const std::string& layer, const std::string& read) {
  constexpr size_t k_stray_bytes = 16;
  if (layer.empty()) return read;
  if (read.size() <= layer.size() + k_stray_bytes) return layer;
  return contains(collapse_spaces(read), collapse_spaces(layer)) ? read : str_cat(read, "\n\n", layer);
}

}  // namespace

std::string ocr_languages(const workspace::Settings& settings) {
  return settings.get("SILICA_PDF_OCR_LANG", "en,it,fr,de,es");
}

Ocr::Ocr(const workspace::Settings& settings, const std::stop_token& stop)
    : program_(require_program({"tesseract"}, "it (Debian: tesseract-ocr), or MinerU", stop)) {
  const std::string about = program_.run({"--version"}, 30s);
  version_ = about.empty() ? "tesseract" : collapse_spaces(about.substr(0, about.find('\n')));
  const std::string installed = collapse_spaces(program_.run({"--list-langs"}, 30s));
  const std::string wanted = replace_all(ocr_languages(settings), "+", ",");
  const bool is_chosen = !settings.get("SILICA_PDF_OCR_LANG").empty();
  std::vector<std::string> names;
  for (const std::string_view code : split(wanted, ',')) {
    const std::string name = model_name(trim(code));
    if (has_word(installed, name)) {
      names.push_back(name);
    } else if (is_chosen) {
      throw bad_argument(str_cat("tesseract lacks `", name,
                                 "`, which SILICA_PDF_OCR_LANG asks for; install it (Debian: tesseract-ocr-",
                                 replace_all(name, "_", "-"), ')'));
    }
  }
  detects_orientation_ = has_word(installed, "osd");
  languages_ = names.empty() ? "eng" : join(names, "+");
}

std::string Ocr::recognise(const std::string& image) const {
  std::vector<std::string> arguments{image, "stdout", "-l", languages_};
  if (detects_orientation_) arguments.insert(arguments.end(), {"--psm", "1"});
  // tesseract's own threads gain little, and compete for the cores when several pages are read at once.
  return program_.run(arguments, 1800s, {"OMP_THREAD_LIMIT=1"});
}

std::vector<std::string> Ocr::read_image(const InputFile& file, const std::string& path) const {
  if (!is_image(file.read(0, 12))) throw bad_argument("its content is no image of a known format");
  const std::string text = recognise(path);
  std::vector<std::string> pages(1);
  for (const char c : trim_right(text)) c == '\f' ? void(pages.emplace_back()) : pages.back().push_back(c);
  tidy(pages);
  return pages;
}

void Ocr::fill_empty_pages(const InputFile& pdf, const workspace::Limits& limits,
                           std::vector<std::string>& pages) const {
  const TempDir scratch;
  std::vector<std::string> read(pages.size());
  for_each_index(pages.size(), core_count(), [&](size_t page) {
    if (!extract::has_little_text(pages[page])) return;
    const std::string image = scratch / str_cat(page, ".png");
    write_file(disk_storage(), image,
               extract::render_isolated(pdf, {static_cast<uint32_t>(page + 1), true}, limits, program_.stop).png,
               AtomicFile::Commit::cache);
    read[page] = recognise(image);
    discard(disk_storage(), image);
  });
  tidy(read);
  for (size_t page = 0; page < pages.size(); ++page) pages[page] = merged(pages[page], read[page]);
}

}  // namespace silica::convert
