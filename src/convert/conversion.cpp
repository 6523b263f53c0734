#include "convert/conversion.hpp"

#include "convert/layout_models.hpp"
#include "convert/ocr.hpp"
#include "convert/programs.hpp"
#include "convert/speech.hpp"
#include "extract/isolated.hpp"
#include "extract/pdf/text_layer.hpp"
#include "extract/readers.hpp"
#include "extract/unreadable.hpp"
#include "platform/system.hpp"
#include "platform/temp_dir.hpp"
#include "util/error.hpp"
#include "util/path.hpp"

namespace silica::convert {
namespace {

std::string chosen_provider(const workspace::Settings& settings) {
  std::string name = ascii_lower(settings.get("SILICA_PDF_PROVIDER", "pdfium"));
  if (has_word("pdfium pymupdf poppler", name)) return "pdfium";
  if (has_word("tesseract mineru docling opendataloader", name)) return name;
  throw bad_argument(
      str_cat("SILICA_PDF_PROVIDER is ", name, "; use pdfium, tesseract, mineru, docling or opendataloader"));
}

/// MinerU is preferred only because it is installed, so if it fails, tesseract takes its place.
Conversion with_mineru_first(const Source& source, const std::string& path, const auto& use_tesseract) {
  if (!has_mineru()) return use_tesseract();
  std::string why;
  try {
    return run_layout_model("mineru", source, path);
  } catch (const std::runtime_error& error) {
    why = error.what();
  }
  try {
    Conversion conversion = use_tesseract();
    conversion.warning = str_cat("tesseract read it, as ", why,
                                 ". MinerU must download its models once; SILICA_PDF_PROVIDER=tesseract leaves it out");
    return conversion;
  } catch (const Error& error) {
    throw bad_argument(str_cat(why, "; and without MinerU, ", error.what()));
  }
}

/// Uses the PDF's text layer, and OCR for the pages without one. `path` is the absolute path of `file`.
Conversion convert_pdf(const Source& source, const InputFile& file, const std::string& path) {
  const std::string provider = chosen_provider(source.settings());
  const Document document = extract::extract_isolated(file, "pdf", source.limits(), source.stop);
  const Lines lines(document.text);
  std::vector<std::string> pages;
  pages.reserve(document.sections.size());
  for (const Section& page : document.sections)
    pages.emplace_back(trim(lines.range(page.line, page.end_line).of(document.text)));
  // Pages with little text are scans only if they also show images, in which case the extractor sets a note.
  const bool is_scan = !document.note.empty() && std::ranges::all_of(pages, extract::has_little_text);
  const auto use_text_layer = [&] {
    if (provider == "tesseract") std::ranges::fill(pages, "");
    Conversion conversion{.converter = provider, .tool = document.properties.at("reader")};
    // A few blank pages should not make an OCR program mandatory.
    const bool needs_ocr = is_scan || 4 * std::ranges::count(pages, "") > std::ssize(pages);
    if (needs_ocr || (std::ranges::any_of(pages, extract::has_little_text) && find_program("tesseract"))) {
      const Ocr ocr(source.settings(), source.stop);
      ocr.fill_empty_pages(file, source.limits(), pages);
      conversion.tool += ", " + ocr.version();
      if (is_scan) conversion.converter = "tesseract";
    }
    conversion.text = paged_text(pages);
    return conversion;
  };
  Conversion conversion = has_word("mineru docling opendataloader", provider) ? run_layout_model(provider, source, path)
                          : provider == "pdfium" && is_scan ? with_mineru_first(source, path, use_text_layer)
                                                            : use_text_layer();
  conversion.properties = document.properties;
  return conversion;
}

/// Without these settings LibreOffice fetches linked pictures from any host. Its option to block such links misses
/// those in a DOC, so the profile also sets a proxy with an invalid host name.
constexpr std::string_view k_offline_profile = R"(<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
  <prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
  <prop oor:name="DisableMacrosExecution"><value>true</value></prop>
</item>
<item oor:path="/org.openoffice.Inet/Settings">
  <prop oor:name="ooInetProxyType"><value>2</value></prop>
  <prop oor:name="ooInetHTTPProxyName"><value>/</value></prop>
  <prop oor:name="ooInetHTTPSProxyName"><value>/</value></prop>
  <prop oor:name="ooInetFTPProxyName"><value>/</value></prop>
</item>
</oor:items>
)";

Conversion convert_legacy_office(const Source& source) {
  const Program office =
      require_program({"soffice", "libreoffice",
                       k_own_system == System::windows ? "C:/Program Files/LibreOffice/program/soffice.exe"
                                                       : "/Applications/LibreOffice.app/Contents/MacOS/soffice"},
                      "LibreOffice (Debian: libreoffice-writer and libreoffice-impress)", source.stop);
  const TempDir scratch;
  disk_storage().make_folders(scratch / "profile/user", k_private_folder);
  write_file(disk_storage(), scratch / "profile/user/registrymodifications.xcu", k_offline_profile,
             AtomicFile::Commit::cache);
  const std::string profile_url = (scratch.path().starts_with('/') ? "file://" : "file:///") +
                                  replace_all(replace_all(scratch / "profile", "%", "%25"), " ", "%20");
  office.run({"-headless", "-env:UserInstallation=" + profile_url, "-convert-to", "pdf", "-outdir", scratch / "out",
              source.absolute()},
             std::chrono::seconds(300), {"XDG_CACHE_HOME=" + scratch.path(), "XDG_CONFIG_HOME=" + scratch.path()});
  const std::string pdf = scratch / str_cat("out/", file_stem(source.path), ".pdf");
  if (!exists(pdf))
    throw bad_argument(
        "LibreOffice could not open it: it is damaged or needs a password, or Writer or Impress is not installed");
  Conversion conversion = convert_pdf(source, InputFile(pdf), pdf);
  conversion.converter = "legacy_office";
  conversion.tool = "LibreOffice, " + conversion.tool;
  return conversion;
}

Conversion convert_image(const Source& source) {
  const std::string provider = chosen_provider(source.settings());
  if (provider == "mineru") return run_layout_model(provider, source, source.absolute());
  const auto use_tesseract = [&] {
    const Ocr ocr(source.settings(), source.stop);
    const std::vector<std::string> pages = ocr.read_image(source.file, source.absolute());
    return Conversion{pages.size() == 1 ? pages.front() + '\n' : paged_text(pages), "tesseract", ocr.version()};
  };
  return provider == "tesseract" ? use_tesseract() : with_mineru_first(source, source.absolute(), use_tesseract);
}

}  // namespace

std::string Source::absolute() const {
  return join_path(loader.workspace().root, path);
}

bool can_convert(std::string_view path) {
  const extract::FormatCategory category = extract::format_of(path).category;
  return category == extract::FormatCategory::document || category == extract::FormatCategory::image ||
         category == extract::FormatCategory::recording;
}

Conversion convert(const Source& source) {
  const extract::Format& format = extract::format_of(source.path);
  if (const std::string rejection = extract::size_rejection(format, source.file.file_stat().size, source.limits());
      !rejection.empty() && format.category != extract::FormatCategory::recording) {
    throw bad_argument(rejection);
  }
  if (format.category == extract::FormatCategory::recording) return transcribe(source);
  if (!extract::is_extracted(source.path, source.file)) return convert_image(source);
  if (extract::starts_like_pdf(source.file.read(0, 1024))) return convert_pdf(source, source.file, source.absolute());
  try {
    uint64_t content_hash = 0;
    Document document = source.loader.load(source.path, source.file, content_hash, source.stop);
    const std::string extension = extension_of(source.path);
    return {std::move(document.text), has_word("odt odp ods", extension) ? "odf" : extension, "built in", false,
            std::move(document.properties)};
  } catch (const extract::Unreadable& rejection) {
    if (rejection.cause() != extract::Unreadable::Cause::needs_libreoffice) throw;
  }
  return convert_legacy_office(source);
}

std::string paged_text(const std::vector<std::string>& pages) {
  std::string text;
  for (size_t page = 0; page < pages.size(); ++page) {
    if (!pages[page].empty())
      text += str_cat(text.empty() ? "" : "\n", "## ", page_title(page + 1), "\n\n", pages[page], '\n');
  }
  return text;
}

}  // namespace silica::convert
