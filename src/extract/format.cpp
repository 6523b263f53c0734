#include "extract/format.hpp"

#include <array>
#include <unordered_map>

#include "extract/markup/asciidoc.hpp"
#include "extract/markup/latex.hpp"
#include "extract/markup/markdown.hpp"
#include "extract/markup/org.hpp"
#include "extract/markup/plain_text.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

constexpr std::array k_formats{
    Format{"source", "", FormatCategory::code},
    Format{"text", "txt text", FormatCategory::prose, analyse_plain_text},
    Format{"AsciiDoc", "adoc asciidoc", FormatCategory::prose, analyse_asciidoc},
    Format{"Org", "org", FormatCategory::prose, analyse_org},
    Format{"LaTeX", "tex ltx latex", FormatCategory::prose, analyse_latex},
    Format{"Markdown", "md markdown mdown mkd mdx qmd rmd", FormatCategory::prose, analyse_markdown},
    Format{"reStructuredText", "rst rest", FormatCategory::prose, analyse_rst},
    // readers.cpp picks a document's reader by its content.
    Format{"document",
           "pdf doc docx docm dotx ppt pptx pptm ppsx xls xlsx xlsm xlsb odt ott odp ods odg fodt fodp fods "
           "epub fb2 rtf html htm xhtml ipynb canvas eml emlx mbox mbx mht mhtml",
           FormatCategory::document},
    Format{"data", "csv tsv jsonl ndjson geojson map svg eps ps", FormatCategory::data},

    Format{"image", "png jpg jpeg jp2 webp gif bmp tif tiff", FormatCategory::image},
    Format{"recording", "mp3 wav m4a aac flac ogg opus wma mp4 mkv avi mov webm m4v mpg mpeg",
           FormatCategory::recording},
    Format{"archive", "zip tar gz tgz bz2 xz zst 7z rar jar war whl deb rpm dmg iso", FormatCategory::binary},
    Format{"binary",
           "o a so dylib dll exe lib class pyc pyo wasm rlib mo bin db sqlite sqlite3 parquet npy npz pkl pt onnx "
           "safetensors gguf h5 ttf otf woff woff2 eot ico icns psd avif heic",
           FormatCategory::binary},
};

constexpr const Format& k_source = k_formats[0];
constexpr const Format& k_text = k_formats[1];

}  // namespace

const Format& format_of(std::string_view path) {
  static const auto* const by_extension = [] {
    auto* table = new std::unordered_map<std::string_view, const Format*>;
    for (const Format& format : k_formats) {
      for (const std::string_view extension : split(format.extensions, ' ')) table->emplace(extension, &format);
    }
    return table;
  }();
  const std::string extension = extension_of(path);
  if (extension.empty()) {
    if (file_name(path) == ".DS_Store") return k_formats.back();
    constexpr std::string_view k_prose_names =
        "readme license licence copying notice authors contributors contributing changelog changes history news todo";
    return has_word(k_prose_names, ascii_lower(file_name(path))) ? k_text : k_source;
  }
  // In these files `#` begins a comment, not a heading.
  if (extension == "txt" && (file_name(path) == "CMakeLists.txt" || file_name(path).starts_with("requirements-") ||
                             file_name(path) == "requirements.txt")) {
    return k_source;
  }
  // A template is source: what matters in it is the markup that extraction would drop.
  const auto holds_templates = [](std::string_view name) {
    return has_word("templates _templates _layouts _includes partials", name);
  };
  if (extension == "html" &&
      (path.ends_with(".component.html") || std::ranges::any_of(split(parent_path(path), '/'), holds_templates)))
    return k_source;
  const auto found = by_extension->find(extension);
  return found == by_extension->end() ? k_source : *found->second;
}

bool is_markdown(std::string_view path) {
  return format_of(path).analyse == analyse_markdown;
}

std::string size_rejection(const Format& format, uint64_t size, const workspace::Limits& limits) {
  const auto check = [&](uint64_t limit, std::string_view key) {
    return size > limit * k_mebibyte ? workspace::over_limit("larger than", limit, key) : std::string();
  };
  if (!format.is_text()) return check(limits.document_mib, "document_mib");
  return format.category == FormatCategory::prose ? check(limits.prose_mib, "prose_mib")
                                                  : check(limits.source_mib, "source_mib");
}

}  // namespace silica::extract
