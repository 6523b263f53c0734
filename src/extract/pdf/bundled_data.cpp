#include "extract/pdf/bundled_data.hpp"

#include <pdf_bundle.h>

#include <mutex>

#include "extract/container/zip.hpp"
#include "platform/environment.hpp"
#include "platform/stream.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// No file on disk has a path that starts so.
constexpr std::string_view k_bundle_prefix = "<bundled>/";

std::FILE* open_bundled(const char* path) try {
  static std::mutex mutex;
  static ZipArchive archive(pdf_bundle_archive(), {});
  static std::map<std::string, std::string> unpacked;

  const std::string_view asked = path;
  if (!asked.starts_with(k_bundle_prefix)) return nullptr;
  const std::string name(asked.substr(k_bundle_prefix.size()));
  const std::scoped_lock lock(mutex);
  if (!archive.has(name)) return nullptr;
  if (!unpacked.contains(name)) unpacked.emplace(name, archive.read(name));
  return open_as_c_file(unpacked.at(name));
} catch (const std::exception&) {
  return nullptr;  // An exception must not unwind through FreeType's C code.
}

void describe_bundle() {
  const auto path_of = [](const auto&... parts) { return str_cat(k_bundle_prefix, parts...); };
  for (const char* name : {"Bulgarian", "Greek", "Thai"})
    pdf_bundle.glyph_names[name] = path_of("nameToUnicode/", name);
  for (const char* name : {"Adobe-CNS1", "Adobe-GB1", "Adobe-Japan1", "Adobe-Korea1"})
    pdf_bundle.collections[name] = path_of("cidToUnicode/", name);
  for (const char* name : {"Adobe-CNS1", "Adobe-GB1", "Adobe-Japan1", "Adobe-Japan2", "Adobe-KR", "Adobe-Korea1"})
    pdf_bundle.map_folders[name] = path_of("cMap/", name);
  pdf_bundle.fonts = {
      {"Courier", "Fixed"},
      {"Courier-Bold", "FixedBold"},
      {"Courier-BoldOblique", "FixedBoldItalic"},
      {"Courier-Oblique", "FixedItalic"},
      {"Helvetica", "Sans"},
      {"Helvetica-Bold", "SansBold"},
      {"Helvetica-BoldOblique", "SansBoldItalic"},
      {"Helvetica-Oblique", "SansItalic"},
      {"Symbol", "Symbol"},
      {"Times-Bold", "SerifBold"},
      {"Times-BoldItalic", "SerifBoldItalic"},
      {"Times-Italic", "SerifItalic"},
      {"Times-Roman", "Serif"},
      {"ZapfDingbats", "Dingbats"},
  };
  for (auto& [name, file] : pdf_bundle.fonts) file = path_of("pdfium-fonts/Foxit", file, ".pfb");
  pdf_bundle.asian_font = asian_system_font().value_or("");
  pdf_bundle.open = open_bundled;
}

}  // namespace

void use_bundled_pdf_data() {
  static std::once_flag once;
  std::call_once(once, describe_bundle);
}

}  // namespace silica::extract
